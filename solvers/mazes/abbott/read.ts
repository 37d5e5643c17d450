import { quote, Scanner } from '../../scanner.js';
import { HEADING_NAMES } from '../compass.js';
import { noteEnding } from '../tidying.js';
import { cellAt, cellOf, emptyMaze, firstState, HEADING_LETTERS, isOnGrid, MAX_SIZE, type Maze } from './maze.js';
import { LOWER_CASE_NOTE, readSigns, skipSigns } from './read-signs.js';

export const TERMINATOR = 'END';
const MAX_NAME_LENGTH = 100;
const HEADING_WORDS = [...HEADING_LETTERS, ...HEADING_LETTERS.toLowerCase()];

/** Yields each maze of an input. It is the same object every time, refilled. */
export function* readMazes(input: string, notes?: Set<string>): Generator<Maze> {
  const scanner = new Scanner(input);
  const maze = emptyMaze();
  if (!scanner.skipSpace() || scanner.peekLine() === TERMINATOR) throw scanner.unexpected('at least one maze');
  for (let first = true; scanner.skipSpace(); first = false) {
    maze.name = readName(scanner);
    const more = scanner.skipSpace();
    // In lower case it could be a name, unless nothing follows it.
    if (maze.name === TERMINATOR || (!more && !first && maze.name.toUpperCase() === TERMINATOR)) {
      return noteEnding(scanner, TERMINATOR, true, notes);
    }
    readEnds(scanner, maze, notes);
    readSigns(scanner, maze, notes);
    yield maze;
  }
  noteEnding(scanner, TERMINATOR, false, notes);
}

export function readFirstMaze(input: string): Maze {
  const [maze] = readMazes(input);
  return maze!;
}

export function* cutMazes(input: string): Generator<string> {
  const scanner = new Scanner(input);
  while (scanner.skipSpace()) {
    const start = scanner.position;
    scanner.skipLine();
    scanner.skipLine();
    skipSigns(scanner);
    yield input.slice(start, scanner.position);
  }
}

function readName(scanner: Scanner): string {
  const line = scanner.peekLine();
  const name = line.replace(/\s+/g, ' ');
  if (name.length > MAX_NAME_LENGTH) {
    throw scanner.unexpected(`a maze name of at most ${MAX_NAME_LENGTH} characters`, quote(line));
  }
  scanner.position += line.length;
  return name;
}

function readEnds(scanner: Scanner, maze: Maze, notes?: Set<string>): void {
  const row = scanner.takeInteger("the entrance's row (the line after a maze's name starts with it)", 1, MAX_SIZE);
  const column = scanner.takeInteger("the entrance's column", 1, MAX_SIZE);
  maze.entrance = cellAt(row, column);
  scanner.skipBlanks();
  const word = HEADING_WORDS.indexOf(scanner.peekWord());
  if (word < 0) throw scanner.unexpected('the heading of the first step, one of N, E, S, W');
  maze.heading = word % HEADING_LETTERS.length;
  if (word !== maze.heading) notes?.add(LOWER_CASE_NOTE);
  if (!isOnGrid(cellOf(firstState(maze)))) {
    const step = `a first step ${HEADING_NAMES[maze.heading]} from (${row},${column})`;
    throw scanner.unexpected(`one that stays on the ${MAX_SIZE}×${MAX_SIZE} grid`, step);
  }
  scanner.position++;
  const goalRow = scanner.takeInteger("the goal's row", 1, MAX_SIZE);
  maze.goal = cellAt(goalRow, scanner.takeInteger("the goal's column", 1, MAX_SIZE));
  scanner.expectLineEnd('the goal');
}

import { HEADING_NAMES } from '../compass.js';
import { codeAt, endsWord, quote, Scanner } from '../scanner.js';
import { noteEnding } from '../tidying.js';
import {
  addSign,
  cellAt,
  cellOf,
  clearSigns,
  emptyMaze,
  firstState,
  HEADING_LETTERS,
  isOnGrid,
  MAX_SIZE,
  type Maze,
  NO_SIGN,
  stateAt,
  TURN_LETTERS,
  TURNS,
  withTurn,
} from './maze.js';

export const TERMINATOR = 'END';
const MAX_NAME_LENGTH = 100;
const STAR = '*'.charCodeAt(0);
const LOWER_CASE_BIT = 32;
const LOWER_CASE_NOTE = 'Lower-case headings and signs were put in upper case.';
const SIGN_WANTED =
  'a sign such as NLF (one of N, E, S, W, then up to three different ones of L, F, R) or the closing *';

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
    readIntersections(scanner, maze, notes);
    yield maze;
  }
  noteEnding(scanner, TERMINATOR, false, notes);
}

export function readFirstMaze(input: string): Maze {
  const [maze] = readMazes(input);
  return maze!;
}

function readName(scanner: Scanner): string {
  const line = scanner.peekLine();
  const words = new Scanner(line);
  let name = words.takeWord();
  while (name.length <= MAX_NAME_LENGTH && words.skipSpace()) name += ` ${words.takeWord()}`;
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
  const letter = scanner.skipBlanks();
  maze.heading = lookUp(HEADING_OF_LETTER, letter);
  if (maze.heading < 0 || !endsWord(codeAt(scanner.text, scanner.position + 1))) {
    throw scanner.unexpected('the heading of the first step, one of N, E, S, W');
  }
  if (letter & LOWER_CASE_BIT) notes?.add(LOWER_CASE_NOTE);
  if (!isOnGrid(cellOf(firstState(maze)))) {
    const step = `a first step ${HEADING_NAMES[maze.heading]} from (${row},${column})`;
    throw scanner.unexpected(`one that stays on the ${MAX_SIZE}×${MAX_SIZE} grid`, step);
  }
  scanner.position++;
  const goalRow = scanner.takeInteger("the goal's row", 1, MAX_SIZE);
  maze.goal = cellAt(goalRow, scanner.takeInteger("the goal's column", 1, MAX_SIZE));
  scanner.expectLineEnd('the goal');
}

function readIntersections(scanner: Scanner, maze: Maze, notes?: Set<string>): void {
  clearSigns(maze);
  const given = notes && new Set<number>();
  for (;;) {
    scanner.skipSpace();
    const row = scanner.takeInteger("an intersection's row or the maze's closing 0", 0, MAX_SIZE);
    if (row === 0) break;
    const cell = cellAt(row, scanner.takeInteger("the intersection's column", 1, MAX_SIZE));
    if (given?.has(cell)) notes?.add('Lines for the same intersection were joined.');
    given?.add(cell);
    if (notes && scanner.skipBlanks() === STAR) notes.add('Lines with no sign were dropped.');
    while (scanner.skipBlanks() !== STAR) {
      if (readSign(scanner, maze, cell) & LOWER_CASE_BIT) notes?.add(LOWER_CASE_NOTE);
    }
    scanner.position++;
    scanner.expectLineEnd('the *');
  }
  scanner.expectLineEnd("the maze's closing 0 (rows count from 1)");
}

/** Gives the codes of the sign's letters, or-ed together. */
function readSign(scanner: Scanner, maze: Maze, cell: number): number {
  const { text } = scanner;
  let end = scanner.position;
  let letters = codeAt(text, end);
  const heading = lookUp(HEADING_OF_LETTER, letters);
  let sign = NO_SIGN;
  let code = codeAt(text, ++end);
  for (let turn = lookUp(TURN_OF_LETTER, code); turn >= 0; turn = lookUp(TURN_OF_LETTER, code)) {
    if (withTurn(sign, turn) === sign) break;
    sign = withTurn(sign, turn);
    letters |= code;
    code = codeAt(text, ++end);
  }
  if (heading < 0 || sign === NO_SIGN || !(endsWord(code) || code === STAR)) throw scanner.unexpected(SIGN_WANTED);
  addSign(maze, stateAt(cell, heading), sign);
  scanner.position = end;
  return letters;
}

const ASCII = 128;
const HEADING_OF_LETTER = letterTable([...HEADING_LETTERS].map((letter, heading) => [letter, heading]));
const TURN_OF_LETTER = letterTable(TURNS.map((turn) => [TURN_LETTERS[turn]!, turn]));

function letterTable(values: [string, number][]): Int8Array {
  const table = new Int8Array(ASCII).fill(-1);
  for (const [letter, value] of values) {
    table[letter.charCodeAt(0)] = value;
    table[letter.charCodeAt(0) | LOWER_CASE_BIT] = value;
  }
  return table;
}

function lookUp(table: Int8Array, code: number): number {
  return code >= 0 && code < ASCII ? table[code]! : -1;
}

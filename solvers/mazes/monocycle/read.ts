import { codeAt, endsLine, quote, Scanner, SPACE } from '../../scanner.js';
import type { InputError } from '../../solver.js';
import { counted } from '../../wording.js';
import { noteEnding } from '../tidying.js';
import { BLOCKED, type Grid, MAX_SIZE, type Place } from './grid.js';

export const TERMINATOR = '0 0';
const BLOCKED_CODE = BLOCKED.charCodeAt(0);
const START_CODE = 'S'.charCodeAt(0);
const TARGET_CODE = 'T'.charCodeAt(0);
const LAST_VISIBLE_CODE = '~'.charCodeAt(0);

export function* readGrids(input: string, notes?: Set<string>): Generator<Grid> {
  const scanner = new Scanner(input);
  if (!scanner.skipSpace() || scanner.seesPhrase(TERMINATOR)) throw scanner.unexpected('at least one grid');
  while (scanner.skipSpace()) {
    if (scanner.text[scanner.position] === '0' && scanner.takePhrase(TERMINATOR)) {
      return noteEnding(scanner, TERMINATOR, true, notes);
    }
    yield readGrid(scanner);
  }
  noteEnding(scanner, TERMINATOR, false, notes);
}

export function readFirstGrid(input: string): Grid {
  const [grid] = readGrids(input);
  return grid!;
}

export function* cutGrids(input: string): Generator<string> {
  const scanner = new Scanner(input);
  while (scanner.skipSpace()) {
    const start = scanner.position;
    const { rows, columns } = readSize(scanner);
    for (let row = 0; row < rows; row++) {
      scanner.skipSpace();
      scanner.position += columns;
    }
    yield input.slice(start, scanner.position);
  }
}

function readSize(scanner: Scanner): { rows: number; columns: number } {
  const rows = scanner.takeInteger("a grid's number of rows", 1, MAX_SIZE);
  const columns = scanner.takeInteger("the grid's number of columns", 1, MAX_SIZE);
  scanner.expectLineEnd("the grid's size");
  return { rows, columns };
}

function readGrid(scanner: Scanner): Grid {
  const { text, position: sizePosition } = scanner;
  const { rows, columns } = readSize(scanner);
  const lines = new Array<string>(rows);
  const free = new Array<number>(rows);
  let start: Place | undefined;
  let target: Place | undefined;

  for (let row = 0; row < rows; row++) {
    scanner.skipSpace();
    const first = scanner.position;
    let blocked = 0;
    for (let column = 0; column < columns; column++) {
      const code = codeAt(text, first + column);
      // Walls fall at random, so a branch on them would be mispredicted all the time.
      blocked |= Number(code === BLOCKED_CODE) << column;
      if (code <= SPACE || code > LAST_VISIBLE_CODE) throw badRow(scanner, first, row, columns);
      if (code === START_CODE) {
        if (start) throw scanner.unexpected('exactly one in each grid', 'a second S');
        start = { row, column };
      } else if (code === TARGET_CODE) {
        if (target) throw scanner.unexpected('exactly one in each grid', 'a second T');
        target = { row, column };
      }
    }
    scanner.position += columns;
    if (!endsLine(scanner.skipBlanks())) throw badRow(scanner, first, row, columns);
    lines[row] = text.slice(first, first + columns);
    free[row] = ~blocked & ((1 << columns) - 1);
  }
  if (start && target) return { rows, columns, lines, free, start, target };
  scanner.position = sizePosition;
  throw scanner.unexpected('exactly one', `a grid with no ${start ? 'T' : 'S'}`);
}

function badRow(scanner: Scanner, first: number, row: number, columns: number): InputError {
  scanner.position = first;
  const wanted = `row ${row + 1} of the grid, ${counted(columns, 'visible ASCII character')}`;
  const line = scanner.peekLine();
  if (line === '') return scanner.unexpected(wanted);
  const stranger = /[^!-~]/u.exec(line)?.[0];
  return scanner.unexpected(wanted, `${quote(line)} (${stranger ? `with ${quote(stranger)}` : `${line.length} long`})`);
}

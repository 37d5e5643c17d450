// Reads the lines `row col SIGN… *` and the closing `0`, which are nearly all of an input. Signs vary in length at
// random, so code that branches on each letter mispredicts all the time; this is a table-driven automaton instead.
import { codeAt, endsLine, endsWord, isSpace, LINE_FEED, type Scanner, SPACE } from '../scanner.js';
import type { InputError } from '../solver.js';
import {
  addSign,
  CELLS,
  cellAt,
  clearSigns,
  HEADING_LETTERS,
  MAX_SIZE,
  type Maze,
  NO_SIGN,
  SIGNS,
  stateAt,
  TURN_LETTERS,
  TURNS,
  withTurn,
} from './maze.js';

export const LOWER_CASE_NOTE = 'Lower-case headings and signs were put in upper case.';

const ASCII = 128;
const BLANKS = ' \t\v\f';
const LINE_ENDS = '\r\n';

// An entry of the table holds the next stage in its low 16 bits, as the offset of that stage's row. A character that
// completes a cell or a sign also has EMITS and a token: the cell, or FIRST_SIGN + 16 * heading + sign.
const STAGE_MASK = 0xffff;
const TOKEN_SHIFT = 16;
const EMITS_SHIFT = 24;
const LOWER_CASE = 1 << 25;
const FIRST_SIGN = 128;

const FAILED = 0;
const DONE = ASCII;
/** For each stage, what is wanted when the next character has no entry. */
const wanted: string[] = ['', ''];
const table = new Int32Array(256 * ASCII);

function addStage(what: string): number {
  return (wanted.push(what) - 1) * ASCII;
}

function on(stage: number, characters: string, next: number, token?: number): void {
  const entry = token === undefined ? next : next | (token << TOKEN_SHIFT) | (1 << EMITS_SHIFT);
  for (const character of characters) {
    table[stage + character.toLowerCase().charCodeAt(0)] = entry | LOWER_CASE;
    table[stage + character.charCodeAt(0)] = entry;
  }
}

/** A stage that passes over blanks. */
function addGap(what: string): number {
  const gap = addStage(what);
  on(gap, BLANKS, gap);
  return gap;
}

const ROW = `an intersection's row, a number from 1 to ${MAX_SIZE}, or the maze's closing 0`;
const COLUMN = `the intersection's column, a number from 1 to ${MAX_SIZE}`;
const SIGN = 'a sign such as NLF (one of N, E, S, W, then one to three different ones of L, F, R) or the closing *';
const LINE_START = addGap(ROW);
const BEFORE_SIGN = addGap(SIGN);
const AFTER_STAR = addGap('the end of the line after the *');

function addLineStages(): void {
  const zero = addStage(ROW);
  const afterZero = addGap("the end of the line after the maze's closing 0 (rows count from 1)");
  const afterColumn = addStage(COLUMN);
  on(LINE_START, LINE_ENDS, LINE_START);
  on(LINE_START, '0', zero);
  on(zero, BLANKS, afterZero);
  on(zero, LINE_ENDS, DONE);
  on(afterZero, LINE_ENDS, DONE);
  for (let row = 1; row <= MAX_SIZE; row++) {
    const afterRow = addStage(ROW);
    const beforeColumn = addGap(COLUMN);
    on(LINE_START, `${row}`, afterRow);
    on(afterRow, BLANKS, beforeColumn);
    for (let column = 1; column <= MAX_SIZE; column++) on(beforeColumn, `${column}`, afterColumn, cellAt(row, column));
  }
  on(afterColumn, BLANKS, BEFORE_SIGN);
  on(BEFORE_SIGN, '*', AFTER_STAR);
  on(AFTER_STAR, LINE_ENDS, LINE_START);
}

function addSignStages(heading: number): void {
  const stages = SIGNS.map(() => addStage(SIGN));
  on(BEFORE_SIGN, HEADING_LETTERS[heading]!, stages[NO_SIGN]!);
  for (const [sign, stage] of stages.entries()) {
    for (const turn of TURNS) {
      if (withTurn(sign, turn) !== sign) on(stage, TURN_LETTERS[turn]!, stages[withTurn(sign, turn)]!);
    }
    if (sign === NO_SIGN) continue;
    const token = FIRST_SIGN + SIGNS.length * heading + sign;
    on(stage, BLANKS, BEFORE_SIGN, token);
    on(stage, '*', AFTER_STAR, token);
  }
}

addLineStages();
for (let heading = 0; heading < HEADING_LETTERS.length; heading++) addSignStages(heading);

/** The text is taken in stretches of this length, so that the tokens of one stretch always fit. */
const STRETCH = 4096;
const tokens = new Uint8Array(STRETCH + 1);

export function readSigns(scanner: Scanner, maze: Maze, notes?: Set<string>): void {
  const run: Run = { stage: LINE_START, flags: 0, cell: 0 };
  const noteToken = notes && tokenNoter(notes);
  clearSigns(maze);
  while (run.stage !== DONE) {
    const count = takeStretch(scanner, run);
    addTokens(maze, count, run);
    if (noteToken) tokens.subarray(0, count).forEach(noteToken);
  }
  noteToken?.(0);
  if (run.flags & LOWER_CASE) notes?.add(LOWER_CASE_NOTE);
}

/** What carries over from one stretch to the next. */
interface Run {
  stage: number;
  /** All entries so far, or-ed together. */
  flags: number;
  cell: number;
}

/** Runs the automaton over the next stretch, and gives the number of tokens. */
function takeStretch(scanner: Scanner, run: Run): number {
  const { text } = scanner;
  const end = Math.min(scanner.position + STRETCH, text.length) | 0;
  let position = scanner.position | 0;
  let stage = run.stage | 0;
  let flags = 0;
  let count = 0;
  for (; position < end; position++) {
    let code = text.charCodeAt(position);
    if (code >= ASCII) code = isSpace(code) ? SPACE : 0;
    const entry = table[(stage + code) | 0]!;
    if ((entry & STAGE_MASK) <= DONE) break;
    tokens[count] = entry >> TOKEN_SHIFT;
    count = (count + ((entry >> EMITS_SHIFT) & 1)) | 0;
    flags |= entry;
    stage = entry & STAGE_MASK;
  }
  scanner.position = position;
  run.flags |= flags;
  run.stage = stage;
  if (position === end && end < text.length) return count;
  // It has stopped, which is right only at the end of the closing line.
  if (!endsLine(codeAt(text, position)) || table[stage + LINE_FEED] !== DONE) throw errorAt(scanner, position, stage);
  run.stage = DONE;
  return count;
}

function addTokens(maze: Maze, count: number, run: Run): void {
  let { cell } = run;
  for (let index = 0; index < count; index++) {
    const token = tokens[index]!;
    const word = token - FIRST_SIGN;
    if (word < 0) cell = token;
    else addSign(maze, stateAt(cell, word >> 4), word & 15);
  }
  run.cell = cell;
}

/** Watches the tokens of one maze, and a last 0, for lines that the tidied form will not have. */
function tokenNoter(notes: Set<string>): (token: number) => void {
  const given = new Array<boolean>(CELLS);
  let previous = FIRST_SIGN;
  return (token) => {
    if (token < FIRST_SIGN) {
      if (previous < FIRST_SIGN) notes.add('Lines with no sign were dropped.');
      if (given[token]) notes.add('Lines for the same intersection were joined.');
      given[token] = true;
    }
    previous = token;
  };
}

/** Blames the whole word in which the automaton failed, or the end of the line when that word is sound. */
function errorAt(scanner: Scanner, position: number, stage: number): InputError {
  const { text } = scanner;
  const afterBlank = table[stage + SPACE]! & STAGE_MASK;
  const isWordSound = afterBlank !== FAILED && (position === text.length || isSpace(text.charCodeAt(position)));
  scanner.position = position;
  if (isWordSound || afterBlank === stage) return scanner.unexpected(wanted[afterBlank / ASCII]!);
  while (!endsWord(text.charCodeAt(scanner.position - 1))) scanner.position--;
  return scanner.unexpected(wanted[stage / ASCII]!);
}

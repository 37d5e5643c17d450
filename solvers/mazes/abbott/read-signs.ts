// Reads the lines `row col SIGN… *` and the closing `0`, which are nearly all of an input. Signs vary in length at
// random, so code that branches on each letter mispredicts all the time; this is a table-driven automaton instead.
import { codeAt, endsLine, endsWord, isSpace, LINE_FEED, type Scanner, SPACE } from '../../scanner.js';
import type { InputError } from '../../solver.js';
import {
  CELLS,
  cellAt,
  clearSigns,
  HEADING_LETTERS,
  joinSigns,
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
const CLOSING = '0';

// A stage and a character make a slot of both tables. The action of a character that completes a cell or a sign has
// EMITS and, in its low byte, a token: the cell, or FIRST_SIGN + 16 * heading + sign.
const EMITS_SHIFT = 8;
const LOWER_CASE = 1 << 9;
const FIRST_SIGN = 128;
const STAGE_BITS = 7;
const nextStages = new Uint8Array(ASCII << STAGE_BITS);
const actions = new Uint16Array(ASCII << STAGE_BITS);

const FAILED = 0;
const DONE = 1;
/** For each stage, what is wanted when the next character leads to FAILED. */
const wanted: string[] = ['', ''];

function slotOf(stage: number, code: number): number {
  return (code << STAGE_BITS) | stage;
}

function addStage(what: string): number {
  return wanted.push(what) - 1;
}

function on(stage: number, characters: string, next: number, token?: number): void {
  const action = token === undefined ? 0 : token | (1 << EMITS_SHIFT);
  for (let index = 0; index < characters.length; index++) {
    const lower = slotOf(stage, characters.toLowerCase().charCodeAt(index));
    const upper = slotOf(stage, characters.charCodeAt(index));
    nextStages[lower] = next;
    nextStages[upper] = next;
    actions[lower] = action | LOWER_CASE;
    actions[upper] = action;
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
  on(LINE_START, CLOSING, zero);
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

/** The text is copied out in stretches of at most this length, since V8 reads an array much faster than a string. */
const STRETCH = 4096;
const codes = new Uint16Array(STRETCH);
const codeBytes = Buffer.from(codes.buffer);
const tokens = new Uint8Array(STRETCH + 1);

/** What carries over from one stretch to the next. */
interface Run {
  stage: number;
  /** All actions so far, or-ed together. */
  flags: number;
  cell: number;
  /** How many tokens the stretch has given. */
  count: number;
}

export function readSigns(scanner: Scanner, maze: Maze, notes?: Set<string>): void {
  const run: Run = { stage: LINE_START, flags: 0, cell: 0, count: 0 };
  const noteToken = notes && tokenNoter(notes);
  clearSigns(maze);
  while (run.stage !== DONE) {
    takeStretch(scanner, run);
    addTokens(maze, run);
    if (noteToken) tokens.subarray(0, run.count).forEach(noteToken);
  }
  noteToken?.(0);
  if (run.flags & LOWER_CASE) notes?.add(LOWER_CASE_NOTE);
}

/** Moves past signs that are known to be valid, in which the only 0 is the closing one. */
export function skipSigns(scanner: Scanner): void {
  scanner.position = scanner.text.indexOf(CLOSING, scanner.position) + 1;
}

function takeStretch(scanner: Scanner, run: Run): void {
  const { text, position } = scanner;
  const ahead = text.slice(position, position + STRETCH);
  const closing = ahead.indexOf(CLOSING);
  const length = codeBytes.write(closing < 0 ? ahead : ahead.slice(0, closing + 2), 'utf16le') >> 1;
  run.count = 0;
  let taken = runAutomaton(run, 0, length);
  while (taken < length && codes[taken]! >= ASCII && isSpace(codes[taken]!)) {
    codes[taken] = SPACE;
    taken = runAutomaton(run, taken, length);
  }
  scanner.position += taken;
  if (taken === length && scanner.position < text.length) return;
  // It has stopped, which is right only at the end of the closing line.
  const isClosed = endsLine(codeAt(text, scanner.position)) && nextStages[slotOf(run.stage, LINE_FEED)] === DONE;
  if (!isClosed) throw errorAt(scanner, run.stage);
  run.stage = DONE;
}

/** Gives the index of the first code that is not ASCII or would end the run. Any real call here would slow the loop. */
function runAutomaton(run: Run, start: number, end: number): number {
  let stage = run.stage | 0;
  let count = run.count | 0;
  let flags = 0;
  let index = start | 0;
  for (; index < end; index++) {
    const code = codes[index]!;
    if (code >= ASCII) break;
    const slot = slotOf(stage, code);
    const next = nextStages[slot]!;
    if (next <= DONE) break;
    const action = actions[slot]!;
    tokens[count] = action;
    count = (count + ((action >> EMITS_SHIFT) & 1)) | 0;
    flags |= action;
    stage = next;
  }
  run.stage = stage;
  run.count = count;
  run.flags |= flags;
  return index;
}

function addTokens(maze: Maze, run: Run): void {
  const { signs, signed } = maze;
  const { count } = run;
  let { signCount } = maze;
  let { cell } = run;
  for (let index = 0; index < count; index++) {
    const token = tokens[index]!;
    if (token < FIRST_SIGN) {
      cell = token;
      continue;
    }
    const state = stateAt(cell, (token - FIRST_SIGN) >> 4);
    const old = signs[state]!;
    if (old === NO_SIGN) signed[signCount++] = state;
    signs[state] = old === NO_SIGN ? token & 15 : joinSigns(old, token & 15);
  }
  maze.signCount = signCount;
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
function errorAt(scanner: Scanner, stage: number): InputError {
  const { text, position } = scanner;
  const afterBlank = nextStages[slotOf(stage, SPACE)]!;
  const isWordSound = afterBlank !== FAILED && (position === text.length || isSpace(text.charCodeAt(position)));
  if (isWordSound || afterBlank === stage) return scanner.unexpected(wanted[afterBlank]!);
  while (!endsWord(text.charCodeAt(scanner.position - 1))) scanner.position--;
  return scanner.unexpected(wanted[stage]!);
}

import { COLUMN_STEP, FORWARD, HEADINGS, LEFT, RIGHT, ROW_STEP, turned } from '../compass.js';

// A cell is 10 * row + column, so (3,1) is 31 and a step off the grid lands on a number that is no intersection.
// A state is 4 * cell + the heading on arrival.
export const MAX_SIZE = 9;
const STRIDE = MAX_SIZE + 1;
export const CELLS = STRIDE * (MAX_SIZE + 2);
export const STATES = 4 * CELLS;
const CELL_STEP = Int8Array.from(HEADINGS, (heading) => ROW_STEP[heading]! * STRIDE + COLUMN_STEP[heading]!);

export const HEADING_LETTERS = 'NESW';
/** The letter of each turn. No sign allows turning back. */
export const TURN_LETTERS = 'FR-L';
/** The turns in the order in which the solver tries them. */
export const TURNS: readonly number[] = [FORWARD, LEFT, RIGHT];

/** Every way to spell the turns of a sign. A sign is an index into this list, so it is written back as it was read. */
export const SIGNS: readonly string[] = ' F L R FL FR LF LR RF RL FLR FRL LFR LRF RFL RLF'.split(' ');
export const NO_SIGN = 0;
const SIGN_TURN_LISTS = SIGNS.map((letters) => Array.from(letters, (letter) => TURN_LETTERS.indexOf(letter)));
const SIGN_TURNS = Uint8Array.from(SIGN_TURN_LISTS, (turns) => turns.reduce((bits, turn) => bits | (1 << turn), 0));
const SIGN_WITH_TURN = Uint8Array.from({ length: 4 * SIGNS.length }, (_, index) => {
  const longer = SIGNS.indexOf(SIGNS[index >> 2]! + TURN_LETTERS[index & 3]!);
  return longer < 0 ? index >> 2 : longer;
});

export interface Maze {
  name: string;
  entrance: number;
  /** The heading of the first step. */
  heading: number;
  goal: number;
  /** The sign of each state. Its arrows may point off the grid. */
  signs: Uint8Array;
  /** The first `signCount` entries are the states that have a sign, in the order of the input. */
  signed: Uint16Array;
  signCount: number;
}

export function emptyMaze(): Maze {
  const signs = new Uint8Array(STATES);
  return { name: '', entrance: 0, heading: 0, goal: 0, signs, signed: new Uint16Array(STATES), signCount: 0 };
}

export function clearSigns(maze: Maze): void {
  maze.signs.fill(NO_SIGN);
  maze.signCount = 0;
}

/** Adds the turns of `sign` to those that the state has already. */
export function addSign(maze: Maze, state: number, sign: number): void {
  const old = maze.signs[state]!;
  if (old === NO_SIGN) maze.signed[maze.signCount++] = state;
  maze.signs[state] = joinSigns(old, sign);
}

export function joinSigns(first: number, second: number): number {
  return turnsOf(second).reduce(withTurn, first);
}

/** The sign with one more turn at its end, or the same sign if it has the turn already. */
export function withTurn(sign: number, turn: number): number {
  return SIGN_WITH_TURN[4 * sign + turn]!;
}

export function turnsOf(sign: number): readonly number[] {
  return SIGN_TURN_LISTS[sign]!;
}

export function signAllows(sign: number, turn: number): boolean {
  return (SIGN_TURNS[sign]! & (1 << turn)) !== 0;
}

export function cellAt(row: number, column: number): number {
  return row * STRIDE + column;
}

export function rowOf(cell: number): number {
  return Math.floor(cell / STRIDE);
}

export function columnOf(cell: number): number {
  return cell % STRIDE;
}

export function isOnGrid(cell: number): boolean {
  return cell > STRIDE && cell < STRIDE * STRIDE && cell % STRIDE !== 0;
}

export function neighbour(cell: number, heading: number): number {
  return cell + CELL_STEP[heading]!;
}

/** The heading of the step between two cells, or -1 if they are not adjacent. */
export function headingBetween(from: number, to: number): number {
  for (let heading = 0; heading < CELL_STEP.length; heading++) if (neighbour(from, heading) === to) return heading;
  return -1;
}

export function stateAt(cell: number, heading: number): number {
  return 4 * cell + heading;
}

export function cellOf(state: number): number {
  return state >> 2;
}

export function headingOf(state: number): number {
  return state & 3;
}

/** Where a turn and the step after it lead. */
export function stateAfter(state: number, turn: number): number {
  const heading = turned(headingOf(state), turn);
  return stateAt(neighbour(cellOf(state), heading), heading);
}

/** The state after the first step, which no sign governs. */
export function firstState(maze: Maze): number {
  return stateAfter(stateAt(maze.entrance, maze.heading), FORWARD);
}

/** The rows and columns, counted from (1,1), that hold the entrance, the first step, the goal and every sign. */
export function extentOf(maze: Maze): { rows: number; columns: number } {
  const signedCells = Array.from(maze.signed.subarray(0, maze.signCount), cellOf);
  const cells = [maze.entrance, cellOf(firstState(maze)), maze.goal, ...signedCells];
  return { rows: Math.max(...cells.map(rowOf)), columns: Math.max(...cells.map(columnOf)) };
}

// An exact breadth-first search that advances a whole row of the grid with each word operation.
//
// Layer t is the set of states in which the rider can be after exactly t seconds. Every move changes either the
// cell's colour on a chessboard (a step) or the axis of the heading (a turn). So within one layer the cells of one
// chessboard colour all face north or south, those of the other east or west, and two headings can share a word:
// for each row and wheel colour there is one word for north-or-east and one for south-or-west, with bit `column`.
//
// Turning left and then right wastes two seconds, so layer t + 2 contains layer t. No visited set is needed: two
// buffers take turns, each only grows, and a row is worked out again only when new states can have come into it.
//
// That makes O(rows) word operations for each second of the ride. A corridor is cheap when it lies within a row, so a
// grid whose corridors mostly run north and south is rotated first.
import { COLOURS, GREEN, type Grid, MAX_SIZE, type Place } from './grid.js';
import { writeOutput } from './write.js';

const NORTH_OR_EAST = 0;
const SOUTH_OR_WEST = 1;
const COLOUR_WORDS = 2;
const ROW_WORDS = COLOURS * COLOUR_WORDS;
/** A row of one layer lies beside the same row of the other. There is an empty row above the grid, and one below it. */
const ROW_STRIDE = 2 * ROW_WORDS;
const EVEN_COLUMNS = 0x55555555;

/** What the search needs of a grid. The rider starts facing east where it has been rotated. */
interface Floor extends Pick<Grid, 'rows' | 'free' | 'start' | 'target'> {
  rotated?: true;
}

const layers = new Int32Array((MAX_SIZE + 2) * ROW_STRIDE);

export function solve(input: string): string {
  return writeOutput(input, leastTime);
}

export function leastTime(grid: Grid): number | undefined {
  return search(runsNorthAndSouth(grid) ? rotatedClockwise(grid) : grid);
}

/** Whether far more free cells have a free one below them than beside them. */
function runsNorthAndSouth({ rows, free }: Grid): boolean {
  let balance = 0;
  for (let row = 1; row < rows; row++) {
    balance += countBits(free[row]! & free[row - 1]!) - 2 * countBits(free[row]! & (free[row]! >> 1));
  }
  return balance > MAX_SIZE;
}

function countBits(word: number): number {
  let count = 0;
  for (let left = word; left !== 0; left &= left - 1) count++;
  return count;
}

function rotatedClockwise({ rows, columns, free, start, target }: Grid): Floor {
  const moved = ({ row, column }: Place): Place => ({ row: column, column: rows - 1 - row });
  const words: number[] = [];
  for (let column = 0; column < columns; column++) {
    words.push(free.reduce((word, cells) => (word << 1) | ((cells >> column) & 1), 0));
  }
  return { rows: columns, free: words, start: moved(start), target: moved(target), rotated: true };
}

function search(grid: Floor): number | undefined {
  const { start, target } = grid;
  layers.fill(0, 0, rowAt(0, grid.rows + 1));
  layers[rowAt(0, start.row) + GREEN * COLOUR_WORDS + NORTH_OR_EAST] = 1 << start.column;

  for (let time = 1, rows = rowsReached(grid, start.row, 1 << start.column); rows !== 0; time++) {
    rows = advance(grid, time, rows);
    const onGreen = rowAt(time, target.row) + GREEN * COLOUR_WORDS;
    if (((layers[onGreen + NORTH_OR_EAST]! | layers[onGreen + SOUTH_OR_WEST]!) >> target.column) & 1) return time;
  }
  return undefined;
}

function rowAt(time: number, row: number): number {
  return (row + 1) * ROW_STRIDE + (time & 1) * ROW_WORDS;
}

/** Works out some rows of layer `time` from the layer before. Takes and gives a set of rows to work out, one bit each. */
function advance(grid: Floor, time: number, rows: number): number {
  const startParity = grid.start.row + grid.start.column + (grid.rotated ? 1 : 0);
  let next = 0;
  for (let left = rows; left !== 0; left &= left - 1) {
    const row = 31 - Math.clz32(left & -left);
    const vertical = EVEN_COLUMNS << ((startParity + row + time) & 1);
    const freeVertical = grid.free[row]! & vertical;
    const freeHorizontal = grid.free[row]! & ~vertical;
    const from = rowAt(time - 1, row);
    const to = rowAt(time, row);
    let growth = 0;
    // A step leads from the wheel colour before the one at `word`. Then `rolled` moves on to `word`, where turns start.
    // Each `| 0` spares V8 a check for overflow.
    let rolled = from + ROW_WORDS - COLOUR_WORDS;
    let eastward = layers[rolled + NORTH_OR_EAST]!;
    let westward = layers[rolled + SOUTH_OR_WEST]!;
    for (let word = 0; word < ROW_WORDS; word += COLOUR_WORDS) {
      const north = layers[(rolled + ROW_STRIDE + NORTH_OR_EAST) | 0]! & freeVertical;
      const south = layers[(rolled - ROW_STRIDE + SOUTH_OR_WEST) | 0]! & freeVertical;
      const east = (eastward << 1) & freeHorizontal;
      const west = (westward >> 1) & freeHorizontal;
      rolled = (from + word) | 0;
      eastward = layers[(rolled + NORTH_OR_EAST) | 0]!;
      westward = layers[(rolled + SOUTH_OR_WEST) | 0]!;
      const turning = eastward | westward;
      growth |= store((to + word + NORTH_OR_EAST) | 0, turning | north | east);
      growth |= store((to + word + SOUTH_OR_WEST) | 0, turning | south | west);
    }
    if (growth !== 0) next |= rowsReached(grid, row, growth);
  }
  return next;
}

/** The rows that one move can lead to from some cells of a row. */
function rowsReached({ rows, free }: Floor, row: number, cells: number): number {
  const above = row > 0 && (free[row - 1]! & cells) !== 0 ? 1 << (row - 1) : 0;
  const below = row + 1 < rows && (free[row + 1]! & cells) !== 0 ? 1 << (row + 1) : 0;
  return above | (1 << row) | below;
}

/** Gives the states that are new. */
function store(index: number, states: number): number {
  const added = states ^ layers[index]!;
  layers[index] = states;
  return added;
}

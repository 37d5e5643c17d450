// An exact breadth-first search that advances a whole row of the grid with each word operation.
//
// Layer t is the set of states in which the rider can be after exactly t seconds. Every move changes either the
// cell's colour on a chessboard (a step) or the axis of the heading (a turn). So within one layer the cells of one
// chessboard colour all face north or south, those of the other east or west, and two headings can share a word:
// for each row and wheel colour there is one word for north-or-east and one for south-or-west, with bit `column`.
//
// Turning left and then right wastes two seconds, so layer t + 2 contains layer t. No visited set is needed: two
// buffers take turns, each only grows, and a row is worked out again only when a row beside it has just grown.
import { COLOURS, GREEN, type Grid, MAX_SIZE } from './grid.js';
import { writeOutput } from './write.js';

const NORTH_OR_EAST = 0;
const SOUTH_OR_WEST = 1;
const COLOUR_WORDS = 2;
const ROW_WORDS = COLOURS * COLOUR_WORDS;
/** A layer has an empty row above the grid and one below it. */
const LAYER_WORDS = (MAX_SIZE + 2) * ROW_WORDS;
const EVEN_COLUMNS = 0x55555555;

const layers = new Int32Array(2 * LAYER_WORDS);

export function solve(input: string): string {
  return writeOutput(input, leastTime);
}

export function leastTime(grid: Grid): number | undefined {
  const { start, target } = grid;
  const allRows = (1 << grid.rows) - 1;
  layers.fill(0);
  layers[rowAt(0, start.row) + GREEN * COLOUR_WORDS + NORTH_OR_EAST] = 1 << start.column;

  for (let time = 1, grown = 1 << start.row; grown !== 0; time++) {
    grown = advance(grid, time, (grown | (grown << 1) | (grown >> 1)) & allRows);
    const onGreen = rowAt(time, target.row) + GREEN * COLOUR_WORDS;
    if (((layers[onGreen + NORTH_OR_EAST]! | layers[onGreen + SOUTH_OR_WEST]!) >> target.column) & 1) return time;
  }
  return undefined;
}

function rowAt(time: number, row: number): number {
  return (time & 1) * LAYER_WORDS + (row + 1) * ROW_WORDS;
}

/** Works out some rows of layer `time` from the layer before. Takes and gives sets of rows: to do, and grown. */
function advance(grid: Grid, time: number, rows: number): number {
  const startParity = grid.start.row + grid.start.column;
  let grown = 0;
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
      const north = layers[(rolled + ROW_WORDS + NORTH_OR_EAST) | 0]! & freeVertical;
      const south = layers[(rolled - ROW_WORDS + SOUTH_OR_WEST) | 0]! & freeVertical;
      const east = (eastward << 1) & freeHorizontal;
      const west = (westward >> 1) & freeHorizontal;
      rolled = (from + word) | 0;
      eastward = layers[(rolled + NORTH_OR_EAST) | 0]!;
      westward = layers[(rolled + SOUTH_OR_WEST) | 0]!;
      const turning = eastward | westward;
      growth |= store((to + word + NORTH_OR_EAST) | 0, turning | north | east);
      growth |= store((to + word + SOUTH_OR_WEST) | 0, turning | south | west);
    }
    if (growth !== 0) grown |= 1 << row;
  }
  return grown;
}

/** Gives the states that are new. */
function store(index: number, states: number): number {
  const added = states ^ layers[index]!;
  layers[index] = states;
  return added;
}

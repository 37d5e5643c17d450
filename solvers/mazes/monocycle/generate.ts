import type { Random } from '../../random.js';
import { COLUMN_STEP, HEADINGS, ROW_STEP } from '../compass.js';
import type { CaseMaker, Generators } from '../tutor.js';
import { BLOCKED, type Grid, MAX_SIZE, type Place } from './grid.js';
import { readFirstGrid } from './read.js';
import { leastTime } from './solve.js';
import { writeGrid } from './write.js';

/** A grid in the making: the character code of each cell, row by row. */
type Cells = number[][];

const WALL = BLOCKED.charCodeAt(0);
const DOT = '.'.charCodeAt(0);
const TRAP_SIZE = 4;
const TRIES_FOR_A_WAY = 8;

function codesOf(characters: string): number[] {
  return Array.from(characters, (character) => character.charCodeAt(0));
}

function scatter(random: Random, [rows, columns]: Shape, walls: number): Cells {
  const cells: Cells = [];
  for (let row = 0; row < rows; row++) {
    const line = new Array<number>(columns);
    for (let column = 0; column < columns; column++) line[column] = random.chance(walls) ? WALL : DOT;
    cells.push(line);
  }
  return cells;
}

type Shape = [rows: number, columns: number];

function shapeOf(random: Random, size: number, shorter = random.between(Math.ceil(size / 2), size)): Shape {
  return random.chance(0.5) ? [size, shorter] : [shorter, size];
}

function anyPlace(random: Random, cells: Cells): Place {
  return { row: random.between(0, cells.length - 1), column: random.between(0, cells[0]!.length - 1) };
}

function twoPlaces(random: Random, cells: Cells): [Place, Place] {
  const first = anyPlace(random, cells);
  for (;;) {
    const second = anyPlace(random, cells);
    if (second.row !== first.row || second.column !== first.column) return [first, second];
  }
}

function gridOf(cells: Cells): Grid {
  return readFirstGrid(writeGrid(cells.map((line) => String.fromCharCode(...line))));
}

function withEnds(cells: Cells, [start, target]: [Place, Place]): Grid {
  cells[start.row]![start.column] = 'S'.charCodeAt(0);
  cells[target.row]![target.column] = 'T'.charCodeAt(0);
  return gridOf(cells);
}

/** Random walls, thinner at each try that leaves no way to the target. */
function scattered(walls: number): CaseMaker<Grid> {
  return (random, size) => {
    for (let tries = TRIES_FOR_A_WAY; ; tries--) {
      const cells = scatter(random, shapeOf(random, size), (walls * tries) / TRIES_FOR_A_WAY);
      const grid = withEnds(cells, twoPlaces(random, cells));
      if (leastTime(grid) !== undefined) return grid;
    }
  };
}

/** Corridors one cell wide, carved by a random depth-first walk over the cells with even coordinates. */
function winding(random: Random, size: number): Grid {
  const cells = scatter(random, shapeOf(random, size), 1);
  const path: Place[] = [{ row: 0, column: 0 }];
  let deepest = { place: twoPlaces(random, cells).find(({ row, column }) => row + column > 0)!, depth: 1 };
  cells[0]![0] = DOT;
  for (let here = path.at(-1); here; here = path.at(-1)) {
    const { row, column } = here;
    const ways = HEADINGS.filter((way) => cells[row + 2 * ROW_STEP[way]!]?.[column + 2 * COLUMN_STEP[way]!] === WALL);
    if (ways.length === 0) {
      path.pop();
      continue;
    }
    const way = random.pick(ways);
    const place = { row: row + 2 * ROW_STEP[way]!, column: column + 2 * COLUMN_STEP[way]! };
    cells[row + ROW_STEP[way]!]![column + COLUMN_STEP[way]!] = DOT;
    cells[place.row]![place.column] = DOT;
    if (path.push(place) > deepest.depth) deepest = { place, depth: path.length };
  }
  return withEnds(cells, random.shuffle([{ row: 0, column: 0 }, deepest.place]) as [Place, Place]);
}

function walledTarget(random: Random, size: number): Grid {
  const cells = scatter(random, shapeOf(random, size), 0.15);
  const [start, target] = twoPlaces(random, cells);
  for (const way of HEADINGS) {
    const line = cells[target.row + ROW_STEP[way]!];
    const column = target.column + COLUMN_STEP[way]!;
    if (line?.[column] !== undefined) line[column] = WALL;
  }
  return withEnds(cells, [start, target]);
}

function narrow(width: number, walls: number): CaseMaker<Grid> {
  return (random, size) => {
    const cells = scatter(random, shapeOf(random, size, Math.min(width, size)), walls);
    return withEnds(cells, twoPlaces(random, cells));
  };
}

function cornerToCorner(random: Random, size: number): Grid {
  const [row, column] = [random.pick([0, size - 1]), random.pick([0, size - 1])];
  const opposite = { row: size - 1 - row, column: size - 1 - column };
  return withEnds(scatter(random, [size, size], 0.05), [{ row, column }, opposite]);
}

function trapCandidate(random: Random, size: number): Grid {
  const cells = scatter(random, shapeOf(random, Math.min(size, TRAP_SIZE)), 0.1);
  return withEnds(cells, twoPlaces(random, cells));
}

/** Sets a grid somewhere in a larger one, behind a wall that keeps the rider from the rest. */
function enlarge(random: Random, size: number, grid: Grid): Grid {
  const side = Math.max(size, grid.rows, grid.columns);
  const cells = scatter(random, [side, side], 0.3);
  const top = random.between(0, side - grid.rows);
  const left = random.between(0, side - grid.columns);
  for (let row = Math.max(top - 1, 0); row <= Math.min(top + grid.rows, side - 1); row++) {
    cells[row]!.fill(WALL, Math.max(left - 1, 0), left + grid.columns + 1);
  }
  for (const [row, line] of grid.lines.entries()) cells[top + row]!.splice(left, grid.columns, ...codesOf(line));
  return gridOf(cells);
}

export const generators: Generators<Grid> = {
  sizes: { min: 2, max: MAX_SIZE, lab: 6 },
  sizeOf: (grid) => Math.max(grid.rows, grid.columns),
  makers: {
    random: [...[0.25, 0.1, 0.3, 0.2, 0.35, 0.15, 0.25].map((walls) => scattered(walls)), winding, walledTarget],
    corners: [
      narrow(1, 0),
      narrow(1, 0.05),
      narrow(2, 0.1),
      cornerToCorner,
      scattered(0),
      scattered(0.45),
      scattered(0.2),
      winding,
      walledTarget,
    ],
  },
  trapCandidate,
  enlarge,
};

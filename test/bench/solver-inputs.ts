import { COLUMN_STEP, HEADINGS, ROW_STEP } from '../../solvers/mazes/compass.js';
import { writeGrid } from '../../solvers/mazes/monocycle/write.js';
import type { Random } from '../../solvers/random.js';

const CASES = 20_000;
const SIDE = 25;
const TURNS = ['F', 'L', 'R'];

export interface Shape {
  problem: 'abbott' | 'monocycle';
  title: string;
  make(random: Random): string;
}

function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

function grids(count: number, make: () => string[][]): string {
  return `${times(count, () => writeGrid(make().map((row) => row.join('')))).join('')}0 0\n`;
}

/** Puts S and T on two random cells; `wallIn` surrounds T with walls. */
function randomGrid(random: Random, side: number, walls: number, wallIn = false): string[][] {
  const cells = times(side, () => times<string>(side, () => (random.chance(walls) ? '#' : '.')));
  const start = random.between(0, side * side - 1);
  const target = (start + random.between(1, side * side - 1)) % (side * side);
  const [row, column] = [Math.floor(target / side), target % side];
  if (wallIn)
    for (const line of cells.slice(Math.max(row - 1, 0), row + 2)) line.fill('#', Math.max(column - 1, 0), column + 2);
  cells[row]![column] = 'T';
  cells[Math.floor(start / side)]![start % side] = 'S';
  return cells;
}

/** One corridor that runs to and fro through the whole grid, along the rows or along the columns. */
function serpentine(random: Random): string[][] {
  const upright = random.chance(0.5);
  const at = (lane: number, along: number): string => {
    if (lane === 0 && along === 0) return 'S';
    if (lane === SIDE - 1 && along === SIDE - 1) return 'T';
    return lane % 2 === 0 || along === (lane % 4 === 1 ? SIDE - 1 : 0) ? '.' : '#';
  };
  return times(SIDE, (row) => times(SIDE, (column) => (upright ? at(column, row) : at(row, column))));
}

/** Corridors that branch and bend at random, as in a printed maze. */
function carved(random: Random): string[][] {
  const cells = times(SIDE, () => times(SIDE, () => '#'));
  const carve = (row: number, column: number): void => {
    cells[row]![column] = '.';
    for (const heading of random.shuffle([...HEADINGS])) {
      const [down, right] = [ROW_STEP[heading]!, COLUMN_STEP[heading]!];
      if (cells[row + 2 * down]?.[column + 2 * right] !== '#') continue;
      cells[row + down]![column + right] = '.';
      carve(row + 2 * down, column + 2 * right);
    }
  };
  carve(0, 0);
  cells[0]![0] = 'S';
  cells[SIDE - 1]![SIDE - 1] = 'T';
  return cells;
}

function mazes(count: number, make: () => string): string {
  return `${times(count, (index) => `Maze${index}\n${make()}0\n`).join('')}END\n`;
}

function intersections(side: number, signsAt: (row: number, column: number) => string): string {
  return times(side * side, (cell) => {
    const [row, column] = [Math.floor(cell / side) + 1, (cell % side) + 1];
    return `${row} ${column} ${signsAt(row, column)} *\n`;
  }).join('');
}

function denseSigns(random: Random): string {
  const turns = (): string => TURNS.filter(() => random.chance(0.6)).join('') || random.pick(TURNS);
  return Array.from('NESW', (heading) => heading + turns()).join(' ');
}

function denseMaze(random: Random, signed: number, goal: string): string {
  const entrance = `${random.between(2, signed)} ${random.between(1, signed)} N`;
  return `${entrance} ${goal}\n${intersections(signed, () => denseSigns(random))}`;
}

function serpentineSigns(row: number, column: number): string {
  if (column === 9) return row % 2 === 1 ? 'ER' : 'SR';
  if (column === 1) return row % 2 === 1 ? 'SL' : 'WL';
  return 'EF WF';
}

const monocycle = (title: string, make: Shape['make']): Shape => ({
  problem: 'monocycle',
  title,
  make,
});
const abbott = (title: string, make: Shape['make']): Shape => ({
  problem: 'abbott',
  title,
  make,
});

/** The first shape of each problem is its main one; the others fill a file of about the same size. */
export const SHAPES: Shape[] = [
  monocycle('20,000 grids of 25×25, 0 to 38% walls', (random) =>
    grids(CASES, () => randomGrid(random, SIDE, random.between(0, 38) / 100)),
  ),
  monocycle('one long corridor', (random) => grids(CASES, () => serpentine(random))),
  monocycle('branching corridors', (random) => grids(CASES, () => carved(random))),
  monocycle('unreachable targets', (random) => grids(CASES, () => randomGrid(random, SIDE, 0.1, true))),
  monocycle('tiny grids', (random) => grids(40 * CASES, () => randomGrid(random, 3, 0.2))),
  abbott('20,000 dense 9×9 mazes', (random) =>
    mazes(CASES, () => denseMaze(random, 9, `${random.between(1, 9)} ${random.between(1, 9)}`)),
  ),
  abbott('one long corridor', () => mazes(1.5 * CASES, () => `1 1 E 9 9\n${intersections(9, serpentineSigns)}`)),
  abbott('unreachable goals', (random) => mazes(CASES, () => denseMaze(random, 8, '9 9'))),
  abbott('tiny mazes', (random) => mazes(16 * CASES, () => denseMaze(random, 2, `1 ${random.between(1, 2)}`))),
];

import { counted } from '../../wording.js';
import { HEADING_NAMES } from '../compass.js';
import { axes, drawing, group, type Point, type Pose, path, range, text } from '../svg.js';
import { arrows, HALF_TILE, PITCH, type SignShape, signShape, tile, tileNames } from './marks.js';
import { cellAt, cellOf, columnOf, extentOf, headingOf, type Maze, rowOf, SIGNS, turnsOf } from './maze.js';
import { writePoint } from './write.js';

const RIM = HALF_TILE + 6;
const AXIS = RIM + 8;
const MARGIN = AXIS + 10;
/** Maps up to this many intersections a side are enlarged. */
const SMALL = 4;
const SMALL_ZOOM = 1.2;

export interface Overlay {
  /** What is drawn on the map, in words. */
  description: string;
  /** Intersections that must be on the map even if the maze does not mention them. */
  cells: number[];
  belowSigns: string;
  aboveSigns: string;
}

export function centreOf(cell: number): Point {
  return { x: (columnOf(cell) - 1) * PITCH, y: (rowOf(cell) - 1) * PITCH };
}

export function poseOf(state: number): Pose {
  return { ...centreOf(cellOf(state)), heading: headingOf(state) };
}

/** There are only some 5,000 ways to place a sign, so each is worked out once. */
const signShapes = new Map<number, SignShape>();

function shapeOf(state: number, sign: number): SignShape {
  return signShapes.getOrInsertComputed(state * SIGNS.length + sign, () => signShape(poseOf(state), turnsOf(sign)));
}

/** The maze from above: a tile for each intersection, with each sign at the side from which it is met. */
export function drawMap(maze: Maze, overlay: Overlay): string {
  const extent = extentOf(maze);
  const rows = Math.max(extent.rows, ...overlay.cells.map(rowOf));
  const columns = Math.max(extent.columns, ...overlay.cells.map(columnOf));
  const span = (count: number): number => (count - 1) * PITCH + MARGIN + RIM;
  const zoom = Math.max(rows, columns) <= SMALL ? SMALL_ZOOM : 1;
  const signs = Array.from(maze.signed.subarray(0, maze.signCount), (state) => shapeOf(state, maze.signs[state]!));
  const description =
    `A maze of ${counted(rows, 'row')} and ${counted(columns, 'column')} with ${counted(maze.signCount, 'sign')}. ` +
    `The entrance is ${writePoint(maze.entrance)}, heading ${HEADING_NAMES[maze.heading]}, ` +
    `and the goal is ${writePoint(maze.goal)}. ${overlay.description}`;

  return drawing(
    { left: -MARGIN, top: -MARGIN, width: span(columns), height: span(rows), zoom },
    description.trimEnd(),
    axes(rows, columns, PITCH, AXIS),
    intersections(maze, rows, columns),
    ends(maze),
    overlay.belowSigns,
    arrows(signs),
    overlay.aboveSigns,
  );
}

function intersections(maze: Maze, rows: number, columns: number): string {
  const cells = range(1, rows).flatMap((row) => range(1, columns).map((column) => cellAt(row, column)));
  const plain = cells.filter((cell) => cell !== maze.entrance && cell !== maze.goal);
  const points = plain.map((cell) => text(centreOf(cell), `${rowOf(cell)},${columnOf(cell)}`));
  return path('plate', plain.map(centreOf).map(tile).join('')) + group('key', ...points);
}

function ends({ entrance, goal }: Maze): string {
  const end = (cell: number, tone: string, ...names: string[]): string =>
    group(tone, path('place', tile(centreOf(cell))), tileNames(centreOf(cell), names));
  if (entrance === goal) return end(goal, 'goal', 'Start', 'Goal');
  return end(entrance, 'start', 'Start') + end(goal, 'goal', 'Goal');
}

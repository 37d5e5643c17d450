import { codeAt, DIGIT_ZERO, endsWord, Scanner } from '../../scanner.js';
import type { Fault } from '../checking.js';
import { HEADING_NAMES, turnBetween } from '../compass.js';
import {
  cellAt,
  cellOf,
  firstState,
  HEADING_LETTERS,
  headingBetween,
  MAX_SIZE,
  type Maze,
  NO_SIGN,
  SIGNS,
  signAllows,
  stateAt,
} from './maze.js';
import { writePoint } from './write.js';

/** The cell of a well-formed point that lies outside the grid, such as (0,3). */
export const OFF_GRID = 0;
export const OPEN = '('.charCodeAt(0);
const COMMA = ','.charCodeAt(0);
const CLOSE = ')'.charCodeAt(0);
const POINT_LENGTH = '(1,1)'.length;
const ANY_POINT = /^\((?:0|-?[1-9]\d{0,8}),(?:0|-?[1-9]\d{0,8})\)$/;
const TURN_NAMES = ['Going straight on', 'Turning right', 'Turning back', 'Turning left'];

/** Moves past the point that starts here and gives its cell. Stays, and gives undefined, at any other word. */
export function takePoint(scanner: Scanner): number | undefined {
  const { text, position } = scanner;
  if (codeAt(text, position) !== OPEN) return undefined;
  const row = codeAt(text, position + 1) - DIGIT_ZERO;
  const column = codeAt(text, position + 3) - DIGIT_ZERO;
  const framed = codeAt(text, position + 2) === COMMA && codeAt(text, position + 4) === CLOSE;
  const onGrid = Math.min(row, column) >= 1 && Math.max(row, column) <= MAX_SIZE;
  if (framed && onGrid && endsWord(codeAt(text, position + POINT_LENGTH))) {
    scanner.position += POINT_LENGTH;
    return cellAt(row, column);
  }
  if (!ANY_POINT.test(scanner.peekWord())) return undefined;
  scanner.takeWord();
  return OFF_GRID;
}

/** Follows a route point by point, in constant memory. */
export class Walk {
  /** How many points have been legal so far. */
  points = 0;
  private cell = OFF_GRID;
  private heading = 0;

  constructor(private readonly maze: Maze) {}

  /** Goes on to `cell`, or stays and says why it cannot. */
  stepTo(cell: number): Fault | undefined {
    const heading = headingBetween(this.cell, cell);
    const fault = this.points < 2 ? this.startFault(cell) : this.stepFault(cell, heading);
    if (fault) return fault;
    this.points++;
    this.cell = cell;
    this.heading = heading;
    return undefined;
  }

  /** What is wrong with stopping here, length aside. */
  stop(): Fault | undefined {
    const { goal } = this.maze;
    if (this.cell !== goal) {
      const message = `The route ends at ${writePoint(this.cell)}, not at the goal ${writePoint(goal)}.`;
      return { reason: 'not-at-goal', message };
    }
    if (this.points > 1) return undefined;
    return { reason: 'wrong-first-step', message: 'The route has no first step: it must leave the entrance.' };
  }

  private startFault(cell: number): Fault | undefined {
    const { entrance, heading } = this.maze;
    if (cell === (this.points === 0 ? entrance : cellOf(firstState(this.maze)))) return undefined;
    const place = cell === OFF_GRID ? 'a point off the grid' : writePoint(cell);
    if (this.points === 0) {
      const message = `The route starts at ${place}, not at the entrance ${writePoint(entrance)}.`;
      return { reason: 'wrong-start', message };
    }
    const message = `The first step goes to ${place}, but it must go ${HEADING_NAMES[heading]} from the entrance.`;
    return { reason: 'wrong-first-step', message };
  }

  private stepFault(cell: number, heading: number): Fault | undefined {
    const here = writePoint(this.cell);
    if (cell === OFF_GRID) return { reason: 'off-grid', message: `The route leaves the grid after ${here}.` };
    if (heading < 0) return { reason: 'not-adjacent', message: `${here} and ${writePoint(cell)} are not adjacent.` };
    const turn = turnBetween(this.heading, heading);
    const sign = this.maze.signs[stateAt(this.cell, this.heading)]!;
    if (signAllows(sign, turn)) return undefined;
    const why = sign === NO_SIGN ? 'there is no sign' : `the sign is ${HEADING_LETTERS[this.heading]}${SIGNS[sign]}`;
    const message = `${TURN_NAMES[turn]} at ${here} is forbidden: heading ${HEADING_NAMES[this.heading]}, ${why}.`;
    return { reason: 'forbidden-turn', message };
  }
}

export interface FollowedRoute {
  /** The cells of the user's points, up to and including the first illegal one, which may be `OFF_GRID`. */
  cells: number[];
  /** How many of them are legal. */
  legal: number;
  /** Why the next point is illegal or, when all are legal, why the route cannot stop there. */
  fault: Fault | undefined;
}

/** Follows the first run of points in the `found` text of a wrong answer. */
export function followRoute(maze: Maze, found: string): FollowedRoute {
  const scanner = new Scanner(found);
  const walk = new Walk(maze);
  const cells: number[] = [];
  scanner.takePhrase(maze.name);
  while (scanner.skipSpace()) {
    const cell = takePoint(scanner);
    if (cell === undefined) {
      if (cells.length > 0) break;
      scanner.takeWord();
      continue;
    }
    cells.push(cell);
    const fault = walk.stepTo(cell);
    if (fault) return { cells, legal: walk.points, fault };
  }
  return { cells, legal: walk.points, fault: cells.length > 0 ? walk.stop() : undefined };
}

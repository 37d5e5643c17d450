import type { Random } from '../../random.js';
import { FORWARD, HEADINGS, turned } from '../compass.js';
import type { CaseMaker, Generators } from '../tutor.js';
import {
  addSign,
  CELLS,
  cellAt,
  cellOf,
  clearSigns,
  emptyMaze,
  extentOf,
  firstState,
  MAX_SIZE,
  type Maze,
  NO_SIGN,
  neighbour,
  SIGNS,
  signAllows,
  stateAfter,
  stateAt,
  TURNS,
  withTurn,
} from './maze.js';
import { reachableCells } from './solve.js';

const NAME_CHARACTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
const DIGITS = NAME_CHARACTERS.slice(-10);
const ENTRANCE_TRIES = 8;

/** How many turns a sign has, drawn evenly from these. Few turns make long routes; many make ties. */
const SPARSE = [1, 1, 1, 1, 2];
const MIXED = [0, 1, 1, 1, 1, 1, 2, 2, 2, 3];
const DENSE = [1, 2, 2, 3];

/** For each set of open turns (one bit each) and each length, the signs that use only those, as long as they can be. */
let fittingSigns: number[][][] | undefined;

function signsWithin(openTurns: number, length: number): number[] {
  fittingSigns ??= Array.from({ length: 16 }, (_, open) => {
    const fitting = [...SIGNS.keys()].filter((sign) =>
      TURNS.every((turn) => !signAllows(sign, turn) || (open >> turn) & 1),
    );
    const longest = SIGNS[fitting.at(-1)!]!.length;
    return [0, 1, 2, 3].map((wanted) => fitting.filter((sign) => SIGNS[sign]!.length === Math.min(wanted, longest)));
  });
  return fittingSigns[openTurns]![length]!;
}

/** Each maze is written before the next is made, so one object serves them all. */
const maze = emptyMaze();
const inside = new Uint8Array(CELLS);

/** Fills a rectangle with signs, none of whose arrows leads out of it. Gives its cells. */
function fillSigns(random: Random, size: number, lengths: number[]): number[] {
  const shorter = random.between(Math.max(2, size - 2), size);
  const [rows, columns] = random.chance(0.5) ? [size, shorter] : [shorter, size];
  const cells: number[] = [];
  inside.fill(0);
  for (let row = 1; row <= rows; row++)
    for (let column = 1; column <= columns; column++) cells.push(cellAt(row, column));
  for (const cell of cells) inside[cell] = 1;

  clearSigns(maze);
  for (const cell of cells) {
    let exits = 0;
    for (const heading of HEADINGS) exits |= inside[neighbour(cell, heading)]! << heading;
    const firstHeading = random.pick(HEADINGS);
    for (const offset of HEADINGS) {
      const heading = turned(firstHeading, offset);
      // Rotating the set of open headings by the heading on arrival gives the set of open turns.
      const sign = random.pick(signsWithin(((exits | (exits << 4)) >> heading) & 15, random.pick(lengths)));
      if (sign !== NO_SIGN) addSign(maze, stateAt(cell, heading), sign);
    }
  }
  return cells;
}

/** Chooses an entrance from which much can be reached. Gives the cells reached, nearest first. */
function placeEntrance(random: Random, cells: number[]): number[] {
  for (let tries = 1; ; tries++) {
    maze.entrance = random.pick(cells);
    maze.heading = random.pick(HEADINGS.filter((heading) => inside[neighbour(maze.entrance, heading)]));
    const reached = reachableCells(maze);
    if (2 * reached.length > cells.length || tries === ENTRANCE_TRIES) return reached;
  }
}

function nameOf(random: Random, length: number, characters: string): string {
  let name = '';
  while (name.length < length) name += random.pick(characters);
  return name;
}

/** `aim` sets the goal, and may change the signs to suit it. */
function mazeMaker(lengths: number[], aim: (random: Random, reached: number[]) => void): CaseMaker<Maze> {
  return (random, size) => {
    aim(random, placeEntrance(random, fillSigns(random, size, lengths)));
    maze.name = `Maze${nameOf(random, 4, DIGITS)}`;
    return maze;
  };
}

function named(make: CaseMaker<Maze>, length: number, characters = NAME_CHARACTERS): CaseMaker<Maze> {
  return (random, size) => ({ ...make(random, size), name: nameOf(random, length, characters) });
}

function farGoal(random: Random, reached: number[]): void {
  maze.goal = random.pick(reached.slice(-3));
}

function roundTrip(): void {
  maze.goal = maze.entrance;
}

function oneStep(): void {
  maze.goal = cellOf(firstState(maze));
}

/** Takes away the arrows that lead to the goal, but for those from the state `spared`. */
function cutOffGoal(spared?: number): void {
  for (const side of HEADINGS) {
    for (const heading of HEADINGS) {
      const state = stateAt(neighbour(maze.goal, side), heading);
      const sign = maze.signs[state]!;
      const kept = TURNS.filter((turn) => signAllows(sign, turn) && cellOf(stateAfter(state, turn)) !== maze.goal);
      if (state !== spared) maze.signs[state] = kept.reduce(withTurn, NO_SIGN);
    }
  }
}

function unreachableGoal(random: Random, reached: number[]): void {
  farGoal(random, reached);
  cutOffGoal();
}

/** The only arrow to the goal is on the entrance's own sign for the start heading. */
function goalBesideEntrance(random: Random): void {
  const start = stateAt(maze.entrance, maze.heading);
  const sideways = TURNS.filter((turn) => turn !== FORWARD && inside[cellOf(stateAfter(start, turn))]);
  const turn = random.pick(sideways);
  maze.goal = cellOf(stateAfter(start, turn));
  addSign(maze, start, withTurn(NO_SIGN, turn));
  cutOffGoal(start);
}

const ordinary = mazeMaker(MIXED, farGoal);
const long = mazeMaker(SPARSE, farGoal);
const dense = mazeMaker(DENSE, farGoal);
const unsolvable = mazeMaker(MIXED, unreachableGoal);
const backToEntrance = mazeMaker(MIXED, roundTrip);
const singleStep = mazeMaker(MIXED, oneStep);
const throughEntrance = mazeMaker(DENSE, goalBesideEntrance);

const TRAP_MAKERS: Record<string, CaseMaker<Maze>> = {
  'entrance-marked-visited': throughEntrance,
  'first-state-unmarked': throughEntrance,
  'misses-one-step-goal': singleStep,
  'empty-round-trip': backToEntrance,
  'depth-first': dense,
  'entrance-sign-too': throughEntrance,
  'trace-back-stops-early': throughEntrance,
  'misses-round-trips': backToEntrance,
};

export const generators: Generators<Maze> = {
  sizes: { min: 2, max: MAX_SIZE, lab: 4 },
  sizeOf: (oneMaze) => Math.max(...Object.values(extentOf(oneMaze))),
  makers: {
    random: [ordinary, long, ordinary, dense, long, ordinary, long, unsolvable],
    corners: [
      named(long, 20),
      named(ordinary, 1),
      named(dense, 3, DIGITS),
      backToEntrance,
      mazeMaker(SPARSE, roundTrip),
      singleStep,
      throughEntrance,
      unsolvable,
    ],
  },
  trapCandidate: (random, size, id) => (TRAP_MAKERS[id] ?? long)(random, size),
  enlarge: (_random, _size, trap) => trap,
};

import { LINE_FEED, SPACE } from '../../scanner.js';
import { TextBuilder } from '../../text-builder.js';
import type { InputFormat } from '../tidying.js';
import {
  CELLS,
  cellOf,
  columnOf,
  HEADING_LETTERS,
  headingOf,
  isOnGrid,
  type Maze,
  NO_SIGN,
  rowOf,
  SIGNS,
  STATES,
  stateAfter,
  turnsOf,
  withTurn,
} from './maze.js';
import { cutMazes, readFirstMaze, readMazes, TERMINATOR } from './read.js';

export const NO_SOLUTION = 'No Solution Possible';
const POINTS_TO_A_LINE = 10;
const TIDY_NAME_LENGTH = 20;
const POINTS = Array.from({ length: CELLS }, (_, cell) => `(${rowOf(cell)},${columnOf(cell)})`);
// A route is put together as bytes, which is much faster than joining a string for each point.
const POINT_LENGTH = ' (1,1)'.length;
const POINT_BYTES = Buffer.from(POINTS.map((point) => ` ${point}`.slice(0, POINT_LENGTH)).join(''));
const routeBytes = Buffer.alloc(STATES * (POINT_LENGTH + 1));
const PLACES = Array.from({ length: CELLS }, (_, cell) => `${rowOf(cell)} ${columnOf(cell)}`);
const SIGN_WORDS = Array.from(HEADING_LETTERS, (heading) => SIGNS.map((turns) => ` ${heading}${turns}`));
/** For each state and sign, the sign less its arrows off the grid. Filled as needed. */
const trimmedSigns = new Int8Array(STATES * SIGNS.length).fill(-1);

export const inputFormat: InputFormat<Maze> = {
  read: readMazes,
  readFirst: readFirstMaze,
  cut: cutMazes,
  write: writeMaze,
  plain: withPlainName,
  terminator: TERMINATOR,
};

export function writePoint(cell: number): string {
  return POINTS[cell]!;
}

/** What a program gives for a maze on which it never finishes. */
export const HANGS = Symbol('hangs');

/** The output of a program that finds each maze's route with `routeOf`. */
export function writeOutput(input: string, routeOf: (maze: Maze) => number[] | undefined | typeof HANGS): string {
  const output = new TextBuilder();
  for (const maze of readMazes(input)) {
    const route = routeOf(maze);
    if (route === HANGS) break;
    output.add(writeAnswer(maze.name, route));
  }
  return output.toString();
}

/** One case of an output. `route` lists cells, entrance first; undefined when there is none. */
function writeAnswer(name: string, route: readonly number[] | undefined): string {
  if (!route) return `${name}\n  ${NO_SOLUTION}\n`;
  let end = 0;
  for (let index = 0; index < route.length; index++) {
    if (index % POINTS_TO_A_LINE === 0) {
      routeBytes[end++] = LINE_FEED;
      routeBytes[end++] = SPACE;
    }
    const point = POINT_LENGTH * route[index]!;
    for (let at = 0; at < POINT_LENGTH; at++) routeBytes[end++] = POINT_BYTES[point + at]!;
  }
  routeBytes[end++] = LINE_FEED;
  return name + routeBytes.toString('latin1', 0, end);
}

/** One case of a tidy input. Intersections, signs and turns keep the order in which they first came. */
function writeMaze(maze: Maze, notes?: Set<string>): string {
  const cells: number[] = [];
  const words = new Array<string | undefined>(CELLS);
  for (let index = 0; index < maze.signCount; index++) {
    const state = maze.signed[index]!;
    const word = writeSign(state, maze.signs[state]!, notes);
    if (word === '') continue;
    const cell = cellOf(state);
    if (words[cell] === undefined) cells.push(cell);
    words[cell] = (words[cell] ?? PLACES[cell]!) + word;
  }
  let text = `${maze.name}\n`;
  text += `${PLACES[maze.entrance]} ${HEADING_LETTERS[maze.heading]} ${PLACES[maze.goal]}\n`;
  for (const cell of cells) text += `${words[cell]} *\n`;
  return `${text}0\n`;
}

function writeSign(state: number, sign: number, notes?: Set<string>): string {
  const index = state * SIGNS.length + sign;
  if (trimmedSigns[index]! < 0) {
    const staying = turnsOf(sign).filter((turn) => isOnGrid(cellOf(stateAfter(state, turn))));
    trimmedSigns[index] = staying.reduce(withTurn, NO_SIGN);
  }
  const trimmed = trimmedSigns[index]!;
  if (trimmed !== sign) notes?.add('Arrows that leave the grid were dropped.');
  return trimmed === NO_SIGN ? '' : SIGN_WORDS[headingOf(state)]![trimmed]!;
}

function withPlainName(maze: Maze, number: number, notes: Set<string>): Maze {
  const cut = maze.name.replace(/[^A-Za-z0-9]/g, '').slice(0, TIDY_NAME_LENGTH);
  if (cut !== maze.name) notes.add(`Maze names were cut down to at most ${TIDY_NAME_LENGTH} letters and digits.`);
  return { ...maze, name: cut === '' || cut === TERMINATOR ? `Maze${number}` : cut };
}

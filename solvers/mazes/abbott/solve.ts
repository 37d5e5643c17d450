// Breadth-first search over (intersection, heading on arrival), trying F, L, R in that order.
// It takes O(intersections) time and space: there are four states to an intersection, and three ways on from each.
import {
  CELLS,
  cellOf,
  firstState,
  isOnGrid,
  type Maze,
  SIGNS,
  STATES,
  signAllows,
  stateAfter,
  TURNS,
} from './maze.js';
import { writeOutput } from './write.js';

/** Where every arrow that is missing or leaves the grid leads: a state that always counts as seen. */
const NOWHERE = 0;
const TURN_COUNT = 3;

// Whether a sign has an arrow is as good as random, so the search masks and counts where it could branch.
const successors = new Uint16Array(STATES * TURN_COUNT);
const arrowMasks = new Int16Array(SIGNS.length * TURN_COUNT);
for (const [index, turn] of TURNS.entries()) {
  for (let state = 0; state < STATES; state++) {
    const next = stateAfter(state, turn);
    successors[state * TURN_COUNT + index] = isOnGrid(cellOf(next)) ? next : NOWHERE;
  }
  for (const sign of SIGNS.keys()) arrowMasks[sign * TURN_COUNT + index] = signAllows(sign, turn) ? ~0 : 0;
}

const unseen = new Uint8Array(STATES);
const queue = new Uint16Array(STATES);
/** For each place in the queue, the place of the state that it was reached from. */
const parents = new Uint16Array(STATES);

export function solve(input: string): string {
  return writeOutput(input, shortestRoute);
}

/** The cells of a shortest route, entrance first. */
export function shortestRoute(maze: Maze): number[] | undefined {
  const last = fillQueue(maze, maze.goal) - 1;
  return cellOf(queue[last]!) === maze.goal ? routeTo(last, maze) : undefined;
}

/** The cells that a route can end at, nearest first. */
export function reachableCells(maze: Maze): number[] {
  const length = fillQueue(maze, cellOf(NOWHERE));
  const isListed = new Array<boolean>(CELLS);
  const cells: number[] = [];
  for (let place = 0; place < length; place++) {
    const cell = cellOf(queue[place]!);
    if (!isListed[cell]) cells.push(cell);
    isListed[cell] = true;
  }
  return cells;
}

/** Searches until it takes a state at `goal` from the queue, or the queue is empty. Gives how many it has taken. */
function fillQueue(maze: Maze, goal: number): number {
  const { signs } = maze;
  const first = firstState(maze);
  unseen.fill(1);
  unseen[NOWHERE] = 0;
  unseen[first] = 0;
  queue[0] = first;
  let tail = 1;
  for (let head = 0; head < tail; head++) {
    const state = queue[head]!;
    if (cellOf(state) === goal) return head + 1;
    const sign = signs[state]!;
    for (let index = 0; index < TURN_COUNT; index++) {
      const next = successors[state * TURN_COUNT + index]! & arrowMasks[sign * TURN_COUNT + index]!;
      queue[tail] = next;
      parents[tail] = head;
      tail += unseen[next]!;
      unseen[next] = 0;
    }
  }
  return tail;
}

function routeTo(last: number, maze: Maze): number[] {
  const route: number[] = [];
  for (let place = last; place > 0; place = parents[place]!) route.push(cellOf(queue[place]!));
  route.push(cellOf(queue[0]!), maze.entrance);
  return route.reverse();
}

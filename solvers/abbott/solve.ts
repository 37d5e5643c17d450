// Breadth-first search over (intersection, heading on arrival), trying F, L, R in that order. Linear in the maze.
import { cellOf, firstState, type Maze, STATES, signAllows, stateAfter, TURNS } from './maze.js';
import { writeOutput } from './write.js';

/** No state has this number, since cell 0 is beyond the reach of any arrow. */
const UNSEEN = 0;
const parents = new Uint16Array(STATES);
const queue = new Uint16Array(STATES);

export function solve(input: string): string {
  return writeOutput(input, shortestRoute);
}

/** The cells of a shortest route, entrance first. */
export function shortestRoute(maze: Maze): number[] | undefined {
  const { signs, goal } = maze;
  const first = firstState(maze);
  parents.fill(UNSEEN);
  parents[first] = first;
  queue[0] = first;
  for (let head = 0, tail = 1; head < tail; head++) {
    const state = queue[head]!;
    if (cellOf(state) === goal) return routeTo(state, maze);
    const sign = signs[state]!;
    for (let index = 0; index < TURNS.length; index++) {
      const turn = TURNS[index]!;
      if (!signAllows(sign, turn)) continue;
      // A state off the grid has no sign and is not the goal, so it ends there without a test of its own.
      const next = stateAfter(state, turn);
      if (parents[next] !== UNSEEN) continue;
      parents[next] = state;
      queue[tail++] = next;
    }
  }
  return undefined;
}

function routeTo(last: number, maze: Maze): number[] {
  const route = [cellOf(last)];
  for (let state = last; parents[state] !== state; state = parents[state]!) route.push(cellOf(parents[state]!));
  route.push(maze.entrance);
  return route.reverse();
}

import { emptyMaze, type Maze, STATES } from './maze.js';

/** Mazes that have been read, as far as a walk needs them. */
export interface Shelf {
  /** Does nothing once the shelf is full. */
  add(maze: Maze): void;
  /** Numbers count from 1. It is the same object every time, refilled. */
  get(number: number): Maze | undefined;
}

// A record is the signs, the entrance, the heading and the goal. An object for each maze would cost as much as reading it again.
const ENTRANCE = STATES;
const HEADING = STATES + 1;
const GOAL = STATES + 2;
const RECORD = STATES + 3;

export function createShelf(bytes: number): Shelf {
  const records = new Uint8Array(bytes);
  const maze = emptyMaze();
  let end = 0;
  return {
    add({ signs, entrance, heading, goal }) {
      if (end + RECORD > bytes) return;
      records.set(signs, end);
      records[end + ENTRANCE] = entrance;
      records[end + HEADING] = heading;
      records[end + GOAL] = goal;
      end += RECORD;
    },
    get(number) {
      const start = (number - 1) * RECORD;
      if (start >= end) return undefined;
      maze.signs = records.subarray(start, start + STATES);
      maze.entrance = records[start + ENTRANCE]!;
      maze.heading = records[start + HEADING]!;
      maze.goal = records[start + GOAL]!;
      return maze;
    },
  };
}

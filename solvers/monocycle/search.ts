// The plain search: slower than solve.ts, but it shows its states, and each mistake is a small change to its rules.
import { COLUMN_STEP, FORWARD, HEADINGS, LEFT, NORTH, RIGHT, ROW_STEP, turned } from '../compass.js';
import { BLOCKED, COLOURS, GREEN, type Grid, type Place } from './grid.js';

/** A turn, then perhaps a step. */
export interface Move {
  turn: number;
  steps: 0 | 1;
  /** How many segments the wheel rolls on. */
  roll: 0 | 1;
  seconds: number;
}

export interface Rules {
  /** For each heading, the moves in the order in which they are tried. */
  moves: readonly (readonly Move[])[];
  startHeadings: readonly number[];
  isFree(character: string): boolean;
  mayStop(heading: number, colour: number): boolean;
  visitsByColour: boolean;
  /** By `moves` it is a plain queue that keeps the first time found, which is right only while all moves take equally long. */
  layersBy: 'seconds' | 'moves';
}

export const STEP: Move = { turn: FORWARD, steps: 1, roll: 1, seconds: 1 };
export const TURN_LEFT: Move = { turn: LEFT, steps: 0, roll: 0, seconds: 1 };
export const TURN_RIGHT: Move = { ...TURN_LEFT, turn: RIGHT };

export const RULES: Rules = {
  moves: HEADINGS.map(() => [STEP, TURN_LEFT, TURN_RIGHT]),
  startHeadings: [NORTH],
  isFree: (character) => character !== BLOCKED,
  mayStop: (_heading, colour) => colour === GREEN,
  visitsByColour: true,
  layersBy: 'seconds',
};

/** One state of the rider, and the way there. */
export interface Visit extends Place {
  heading: number;
  colour: number;
  time: number;
  parent: Visit | undefined;
}

export interface Search {
  /** The states first reached in each second, up to the layer that holds `last`. */
  layers: Visit[][];
  /** The end of a best ride; follow `parent` back to the start. */
  last: Visit | undefined;
}

const UNSEEN = 0x7fff;
/** For each state, the layer that it waits in. */
let layerOf = new Int16Array(0);

export function search(grid: Grid, rules: Rules = RULES): Search {
  const { rows, columns, start, target } = grid;
  const indexOf = (row: number, column: number, heading: number, colour: number): number =>
    ((row * columns + column) * HEADINGS.length + heading) * COLOURS + (rules.visitsByColour ? colour : GREEN);
  const states = indexOf(rows, 0, NORTH, GREEN);
  if (layerOf.length < states) layerOf = new Int16Array(states);
  const waiting = layerOf.fill(UNSEEN, 0, states);

  const layers: Visit[][] = [
    rules.startHeadings.map((heading) => {
      waiting[indexOf(start.row, start.column, heading, GREEN)] = 0;
      return { row: start.row, column: start.column, heading, colour: GREEN, time: 0, parent: undefined };
    }),
  ];
  for (let layer = 0; layer < layers.length; layer++) {
    for (const visit of layers[layer]!) {
      if (visit.row === target.row && visit.column === target.column && rules.mayStop(visit.heading, visit.colour)) {
        return { layers: layers.slice(0, layer + 1), last: visit };
      }
      for (const move of rules.moves[visit.heading]!) {
        const heading = turned(visit.heading, move.turn);
        const row = visit.row + move.steps * ROW_STEP[heading]!;
        const column = visit.column + move.steps * COLUMN_STEP[heading]!;
        if (row < 0 || row >= rows || column < 0 || column >= columns) continue;
        const colour = (visit.colour + move.roll) % COLOURS;
        const index = indexOf(row, column, heading, colour);
        const nextLayer = layer + (rules.layersBy === 'seconds' ? move.seconds : 1);
        if (waiting[index]! <= nextLayer || !rules.isFree(grid.lines[row]![column]!)) continue;
        waiting[index] = nextLayer;
        while (layers.length <= nextLayer) layers.push([]);
        layers[nextLayer]!.push({ row, column, heading, colour, time: visit.time + move.seconds, parent: visit });
      }
    }
  }
  return { layers, last: undefined };
}

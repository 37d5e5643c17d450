// The plain search: slower than solve.ts, but it shows its states, and each mistake is a small change to its rules.
import { COLUMN_STEP, FORWARD, HEADINGS, LEFT, NORTH, RIGHT, ROW_STEP, turned } from '../compass.js';
import { BLOCKED, COLOURS, GREEN, type Grid, MAX_SIZE, type Place } from './grid.js';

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

// A state is 32 * cell + pose, and a pose is 5 * heading + colour. The cells have a border of blocked ones round them.
const POSE_BITS = 5;
const POSE_MASK = (1 << POSE_BITS) - 1;
const POSES = HEADINGS.length * COLOURS;
const STRIDE = MAX_SIZE + 1;
const CELLS = (MAX_SIZE + 2) * STRIDE + 1;
const STATES = CELLS << POSE_BITS;
const UNSEEN = 0x7fff;
const NO_STATE = 0;

const isOpen = new Uint8Array(CELLS);
const layerOf = new Int16Array(STATES);
const times = new Int16Array(STATES);
const parents = new Int16Array(STATES);

/** A move as it acts on the number of a state. */
interface Edge {
  toState: number;
  /** To the state that stands for the new one in the visited set. */
  toMark: number;
  seconds: number;
  layers: number;
}

const edgeTables = new WeakMap<Rules, Edge[][]>();

export function search(grid: Grid, rules: Rules = RULES): Search {
  const { layers, last } = explore(grid, rules);
  const visits = new Map<number, Visit>();
  const visitOf = (state: number): Visit => {
    const visit = visits.get(state) ?? { ...describe(state), time: times[state]!, parent: visits.get(parents[state]!) };
    visits.set(state, visit);
    return visit;
  };
  return { layers: layers.map((layer) => layer.map(visitOf)), last: visits.get(last) };
}

/** The time that `search` finds, without the cost of an object for each state. */
export function searchTime(grid: Grid, rules: Rules): number | undefined {
  const { last } = explore(grid, rules);
  return last === NO_STATE ? undefined : times[last];
}

function explore(grid: Grid, rules: Rules): { layers: number[][]; last: number } {
  const edges = edgesOf(rules);
  const target = cellAt(grid.target.row, grid.target.column);
  openCells(grid);
  layerOf.fill(UNSEEN, 0, cellAt(grid.rows, 0) << POSE_BITS);
  const start = cellAt(grid.start.row, grid.start.column) << POSE_BITS;
  const layers = [rules.startHeadings.map((heading) => start + poseOf(heading, GREEN))];
  for (const state of layers[0]!) {
    layerOf[state] = 0;
    times[state] = 0;
    parents[state] = NO_STATE;
  }

  for (let layer = 0; layer < layers.length; layer++) {
    for (const state of layers[layer]!) {
      if (state >> POSE_BITS === target) {
        const { heading, colour } = describe(state);
        if (rules.mayStop(heading, colour)) return { layers: layers.slice(0, layer + 1), last: state };
      }
      for (const edge of edges[state & POSE_MASK]!) {
        const next = state + edge.toState;
        const nextLayer = layer + edge.layers;
        if (isOpen[next >> POSE_BITS] === 0 || layerOf[state + edge.toMark]! <= nextLayer) continue;
        layerOf[state + edge.toMark] = nextLayer;
        times[next] = times[state]! + edge.seconds;
        parents[next] = state;
        while (layers.length <= nextLayer) layers.push([]);
        layers[nextLayer]!.push(next);
      }
    }
  }
  return { layers, last: NO_STATE };
}

function openCells(grid: Grid): void {
  isOpen.fill(0);
  for (const [row, line] of grid.lines.entries()) {
    for (let column = 0; column < line.length; column++) isOpen[cellAt(row, column)] = Number(line[column] !== BLOCKED);
  }
}

/** For each pose, its moves. */
function edgesOf(rules: Rules): Edge[][] {
  const edges =
    edgeTables.get(rules) ??
    Array.from({ length: POSES }, (_, pose) => {
      const from = describe(pose);
      return rules.moves[from.heading]!.map(({ turn, steps, roll, seconds }) => {
        const heading = turned(from.heading, turn);
        const colour = (from.colour + roll) % COLOURS;
        const toCell = ((steps * (ROW_STEP[heading]! * STRIDE + COLUMN_STEP[heading]!)) << POSE_BITS) - pose;
        return {
          toState: toCell + poseOf(heading, colour),
          toMark: toCell + poseOf(heading, rules.visitsByColour ? colour : GREEN),
          seconds,
          layers: rules.layersBy === 'seconds' ? seconds : 1,
        };
      });
    });
  edgeTables.set(rules, edges);
  return edges;
}

function cellAt(row: number, column: number): number {
  return (row + 1) * STRIDE + column + 1;
}

function poseOf(heading: number, colour: number): number {
  return heading * COLOURS + colour;
}

function describe(state: number): Omit<Visit, 'time' | 'parent'> {
  const cell = state >> POSE_BITS;
  const pose = state & POSE_MASK;
  return {
    row: Math.floor(cell / STRIDE) - 1,
    column: (cell % STRIDE) - 1,
    heading: Math.floor(pose / COLOURS),
    colour: pose % COLOURS,
  };
}

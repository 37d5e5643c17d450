import type { Artist, Picture } from '../../solver.js';
import { counted } from '../../wording.js';
import { HEADING_NAMES, NORTH, turnBetween } from '../compass.js';
import { group, lasting, transient } from '../svg.js';
import { centreOf, drawMap, poseOf } from './map.js';
import { arrivalArrow, badge, ribbon, startArrow, wrongExit, wrongJump, wrongPlace, wrongTurn } from './marks.js';
import { cellOf, headingBetween, headingOf, type Maze, stateAt } from './maze.js';
import { readFirstMaze } from './read.js';
import { followRoute, OFF_GRID } from './route.js';
import { search, type Visit } from './search.js';
import { writePoint } from './write.js';

export const artist: Artist = { drawCase, drawSolution, drawAttempt, drawSearch };

const MOVES = ['go forward', 'turn right', 'turn back', 'turn left'];

/** One step of a replay. */
interface Frame {
  caption: string;
  /** Ribbons and marks stay for the rest of the replay. */
  ribbons?: string;
  marks?: string;
  /** What shows at this step only. */
  pointer: string;
}

function drawCase(input: string): Picture {
  return still(readFirstMaze(input), '');
}

function drawSolution(input: string): Picture {
  const maze = readFirstMaze(input);
  const { route } = search(maze);
  if (!route) return still(maze, 'No route reaches the goal.');
  const frames = routeFrames(maze, statesAlong(maze, route));
  return replay(maze, route, frames, `A shortest route is ${route.map(writePoint).join(' ')}.`);
}

function drawAttempt(input: string, found: string): Picture {
  const maze = readFirstMaze(input);
  const { cells, legal, fault } = followRoute(maze, found);
  if (cells.length === 0) return still(maze, '');
  const states = statesAlong(maze, cells.slice(0, legal));
  const frames = routeFrames(maze, states);
  if (fault) {
    const marks = group('fault', faultMark(states, cells[legal]));
    frames.push({ caption: fault.message, marks, pointer: legal < 2 ? departure(maze) : '' });
  }
  const description = `Your route is drawn for ${counted(Math.max(legal - 1, 0), 'step')}. ${fault?.message ?? ''}`;
  return replay(maze, cells, frames, description);
}

function drawSearch(input: string): Picture {
  const maze = readFirstMaze(input);
  const { visits, route } = search(maze);
  const layers: Visit[][] = [];
  for (const visit of visits) {
    layers[visit.steps] ??= [];
    layers[visit.steps]!.push(visit);
  }
  const frames = layers.map((layer, steps) => (steps === 0 ? startFrame(maze) : layerFrame(layer, steps)));
  const outcome = route
    ? `The search reaches the goal in ${counted(route.length - 1, 'step')}.`
    : 'The search ends without reaching the goal.';
  frames.at(-1)!.caption += ` ${outcome}`;
  const cells = visits.map((visit) => cellOf(visit.state));
  return replay(maze, cells, frames, outcome);
}

function still(maze: Maze, description: string): Picture {
  return { svg: drawMap(maze, { description, cells: [], belowSigns: '', aboveSigns: departure(maze) }), steps: [] };
}

function replay(maze: Maze, cells: number[], frames: Frame[], description: string): Picture {
  const all = (part: keyof Frame): string[] => frames.map((frame) => frame[part] ?? '');
  const belowSigns = lasting(all('ribbons')) + transient(all('pointer'));
  const aboveSigns = lasting(all('marks'));
  return { svg: drawMap(maze, { description, cells, belowSigns, aboveSigns }), steps: all('caption') };
}

function departure(maze: Maze): string {
  return startArrow(poseOf(stateAt(maze.entrance, maze.heading)));
}

function startFrame(maze: Maze): Frame {
  const caption = `Start at ${writePoint(maze.entrance)}, heading ${HEADING_NAMES[maze.heading]}.`;
  return { caption, pointer: departure(maze) };
}

/** The entrance with its heading, then each arrival of a legal route. */
function statesAlong(maze: Maze, route: number[]): number[] {
  return route.map((cell, step) => stateAt(cell, step === 0 ? maze.heading : headingBetween(route[step - 1]!, cell)));
}

function routeFrames(maze: Maze, states: number[]): Frame[] {
  const frames = states.slice(1).map((to, before): Frame => {
    const from = states[before]!;
    const step = before + 1;
    const move = step === 1 ? 'leave' : `${MOVES[turnBetween(headingOf(from), headingOf(to))]} at`;
    const reached = `${cellOf(to) === maze.goal ? 'the goal ' : ''}${writePoint(cellOf(to))}`;
    return {
      caption: `Step ${step}: ${move} ${writePoint(cellOf(from))} and reach ${reached}, heading ${HEADING_NAMES[headingOf(to)]}.`,
      ribbons: stepRibbon(from, to, step),
      marks: badge(poseOf(to), step, states.indexOf(to, 1) < step),
      pointer: arrivalArrow(poseOf(to)),
    };
  });
  return [startFrame(maze), ...frames];
}

function layerFrame(layer: Visit[], steps: number): Frame {
  return {
    caption: `Step ${steps}: ${counted(layer.length, 'new state')} (an intersection and a heading).`,
    ribbons: layer.map(({ parent, state }) => stepRibbon(parent!.state, state, steps)).join(''),
    marks: layer.map(({ state }) => badge(poseOf(state), steps, false)).join(''),
    pointer: layer.map(({ state }) => arrivalArrow(poseOf(state))).join(''),
  };
}

function stepRibbon(from: number, to: number, step: number): string {
  return ribbon(poseOf(from), step === 1 ? undefined : turnBetween(headingOf(from), headingOf(to)));
}

/** Marks where a route goes wrong after its legal `states`. With no `illegal` cell, it is wrong to stop there. */
function faultMark(states: number[], illegal: number | undefined): string {
  const last = states.at(-1);
  if (illegal === undefined || illegal === OFF_GRID) return last === undefined ? '' : wrongPlace(poseOf(last));
  if (last === undefined) return wrongPlace(poseOf(stateAt(illegal, NORTH)));
  const heading = headingBetween(cellOf(last), illegal);
  if (heading < 0) return wrongJump(poseOf(last), centreOf(illegal));
  if (states.length === 1) return wrongExit({ ...poseOf(last), heading });
  return wrongTurn(poseOf(last), turnBetween(headingOf(last), heading));
}

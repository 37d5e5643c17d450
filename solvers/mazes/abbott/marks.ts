// The marks on a maze's map. Traffic keeps right, so each way of arriving at an intersection has a lane of its own.
// Shapes are drawn for someone heading up into the intersection at the origin, along x = 17. A step runs from
// y = 24 before one intersection to the same place before the next, and passes under the sign that stands there.

import { turned } from '../compass.js';
import { line, offset, type Point, type Pose, path, pill, place, text } from '../svg.js';

export const PITCH = 96;
export const HALF_TILE = 44;
const LANE = 17;

// These lists are indexed by turn. No sign allows turning back, but a wrong route may try.
const BRANCHES = [
  { stem: 'M17,44l0,-23', head: 'M17,12l5,10 -10,0z' },
  { stem: 'M17,44l0,-6q0,-7 8,-7', head: 'M33,31l-8,5 0,-10z' },
  undefined,
  { stem: 'M17,44l0,-6q0,-7 -8,-7', head: 'M1,31l8,5 0,-10z' },
];
const RIBBONS = ['M17,24l0,-96', 'M17,24c0,-4 3,-7 7,-7l48,0', undefined, 'M17,24q0,-41 -41,-41l-48,0'];
const WRONG_TURNS = ['M17,9l0,-50', 'M35,17l8,0', 'M17,9c0,-20 -34,-20 -34,0l0,32', 'M17,9q0,-26 -26,-26l-32,0'];

const FIRST_RIBBON = 'M17,-30l0,-42';
const SIGN_FRAME = 'M-1,15q0,-6 6,-6l24,0q6,0 6,6l0,26q0,6 -6,6l-24,0q-6,0 -6,-6z';
const START_ARROW = 'M17,-49l9,13 -5.5,0 0,18 -7,0 0,-18 -5.5,0z';
const ARRIVAL_ARROW = 'M17,6l14,18 -28,0z';
const CROSS = 'M-4,-4l8,8m0,-8l-8,8';
const BADGE = 19;
const BADGE_DISTANCE = 54;
const DIGIT_WIDTH = 7;

/** The path data of one sign's arrows. */
export interface SignShape {
  stems: string;
  heads: string;
}

export function signShape(arrival: Pose, turns: readonly number[]): SignShape {
  const outline = (part: 'stem' | 'head'): string =>
    turns.map((turn) => place(BRANCHES[turn]![part], arrival)).join('');
  return { stems: outline('stem'), heads: outline('head') };
}

export function arrows(signs: SignShape[]): string {
  return (
    path('sign', signs.map(({ stems }) => stems).join('')) + path(undefined, signs.map(({ heads }) => heads).join(''))
  );
}

/** The outline of an intersection: a square with round corners. */
export function tile({ x, y }: Point): string {
  return `M${x - HALF_TILE},${y - 32}q0-12 12-12h64q12 0 12 12v64q0 12-12 12h-64q-12 0-12-12z`;
}

export function tileNames({ x, y }: Point, names: string[]): string {
  return names.map((name, index) => text({ x, y: y + 13 * (index - (names.length - 1) / 2) }, name, 'toned')).join('');
}

export function startArrow(entrance: Pose): string {
  return path('toned', place(START_ARROW, entrance));
}

export function arrivalArrow(arrival: Pose): string {
  return path('ribbon-head', place(ARRIVAL_ARROW, arrival));
}

/** The way through an intersection and along the next lane. With no turn, it is the first step of a route. */
export function ribbon(from: Pose, turn: number | undefined): string {
  return path('ribbon', place(turn === undefined ? FIRST_RIBBON : RIBBONS[turn]!, from));
}

/** A step's number, where it crosses from tile to tile. A later pass along the same lane is numbered beside it. */
export function badge(arrival: Pose, step: number, isRepeat: boolean): string {
  const centre = offset(arrival, isRepeat ? LANE + BADGE + 2 : LANE, BADGE_DISTANCE);
  const width = Math.max(BADGE, DIGIT_WIDTH * String(step).length + 7);
  return pill(centre, width, BADGE, 'toned') + text(centre, step, 'reverse');
}

function cross(centre: Point): string {
  return pill(centre, 18, 18, 'toned') + path('cross', place(CROSS, { ...centre, heading: 0 }));
}

/** Frames the sign, or the empty place where one would be, and crosses out the turn that it does not allow. */
export function wrongTurn(arrival: Pose, turn: number): string {
  return (
    path('trail', place(SIGN_FRAME, arrival)) +
    path('trail dashed', place(WRONG_TURNS[turn]!, arrival)) +
    wrongExit({ ...arrival, heading: turned(arrival.heading, turn) })
  );
}

export function wrongExit(departure: Pose): string {
  return cross(offset(departure, LANE, -PITCH / 2));
}

/** Crosses out the place just past a sign, where the route cannot start or end. */
export function wrongPlace(arrival: Pose): string {
  return cross(offset(arrival, LANE, 2));
}

export function wrongJump(from: Point, to: Point): string {
  return path('trail dashed', line(from, to)) + cross(to);
}

import type { Artist, Picture } from '../../solver.js';
import { counted } from '../../wording.js';
import { HEADING_NAMES, LEFT, turnBetween } from '../compass.js';
import { lasting, line, type Point, path, pill, place, text, transient } from '../svg.js';
import { COLOUR_LETTERS, centreOf, drawFloor, painted, writePlace } from './floor.js';
import { COLOUR_NAMES, type Place } from './grid.js';
import { readFirstGrid } from './read.js';
import { search, type Visit } from './search.js';

// An answer is only a time, so an attempt has no ride to draw.
export const artist: Artist = { drawCase, drawSolution, drawAttempt: drawCase, drawSearch };

const UNREACHABLE = 'No ride ends on the target on green.';
const CHEVRON = 'M-4,2l4,-4 4,4';
const RIDER_POINTER = 'M0,-27l9,12 -18,0z';
const RIDER = 36;

/**
 * Where the stops on one tile go, by their number. A best ride never comes back to a tile on the same colour, since
 * turning there would have been quicker, so five is the most.
 */
const SLOTS = [
  [[0, 0]],
  [
    [-10, -11],
    [10, 11],
  ],
  [
    [-11, -15],
    [11, 0],
    [-11, 15],
  ],
  [
    [-12, -9],
    [12, 15],
    [12, -6],
    [-12, 12],
  ],
  [
    [-12, -15],
    [12, 15],
    [0, 0],
    [-12, 15],
    [12, -15],
  ],
] as const;

/** An arrival on a tile, or the start. */
interface Stop extends Point {
  sharesTile: boolean;
}

function drawCase(input: string): Picture {
  return { svg: drawFloor(readFirstGrid(input), ''), steps: [] };
}

function drawSolution(input: string): Picture {
  const grid = readFirstGrid(input);
  const ride: Visit[] = [];
  for (let visit = search(grid).last; visit; visit = visit.parent) ride.push(visit);
  if (ride.length === 0) return { svg: drawFloor(grid, UNREACHABLE), steps: [] };
  ride.reverse();

  const stops = placeStops(ride);
  const trails: string[] = [];
  let from = stops.get(ride[0]!)!;
  for (const visit of ride) {
    const to = stops.get(visit) ?? from;
    trails.push(to === from ? '' : trail(from, to, visit.heading));
    from = to;
  }
  const labels = ride.map((visit) => (stops.has(visit) ? stopLabel(visit, stops.get(visit)!) : ''));
  // The last step has no rider, which would hide part of the finished ride.
  const riders = ride.map((visit) => (visit === ride.at(-1) ? '' : rider(visit)));
  const description = `A best ride takes ${counted(ride.length - 1, 'second')}.`;
  const overlay = {
    marks: lasting(trails) + lasting(labels),
    pointers: transient(riders),
    hint: 'Labels: second of arrival, then colour',
  };
  return { svg: drawFloor(grid, description, overlay), steps: ride.map(rideCaption) };
}

function drawSearch(input: string): Picture {
  const grid = readFirstGrid(input);
  const { layers, last } = search(grid);
  const seen = new Set<string>();
  const marks = layers.map((layer) => {
    const fresh = layer.filter((visit) => {
      const tileAndColour = `${visit.row} ${visit.column} ${visit.colour}`;
      return !seen.has(tileAndColour) && seen.add(tileAndColour);
    });
    return COLOUR_NAMES.map((_, colour) => reachedOn(colour, fresh)).join('');
  });
  const outcome = last ? `The target is reached on green after ${counted(last.time, 'second')}.` : UNREACHABLE;
  const steps = layers.map(
    (layer, time) => `${time} s: ${counted(layer.length, 'new state')} (a tile, a heading and a colour).`,
  );
  steps.push(`${steps.pop()} ${outcome}`);
  const description = `Each tile shows the colours on which the search has reached it. ${outcome}`;
  const hint = 'Colours reached, clockwise from the top';
  const overlay = { marks: transient(layers.map(frontier)) + lasting(marks), pointers: '', hint };
  return { svg: drawFloor(grid, description, overlay), steps };
}

function isSameTile(one: Place, other: Place): boolean {
  return one.row === other.row && one.column === other.column;
}

function placeStops(ride: Visit[]): Map<Visit, Stop> {
  const arrivals = ride.filter((visit) => !visit.parent || !isSameTile(visit, visit.parent));
  return new Map(
    arrivals.map((visit) => {
      const here = arrivals.filter((other) => isSameTile(visit, other));
      const [right, down] = SLOTS[here.length - 1]![here.indexOf(visit)]!;
      const { x, y } = centreOf(visit);
      return [visit, { x: x + right, y: y + down, sharesTile: here.length > 1 }];
    }),
  );
}

function trail(from: Point, to: Point, heading: number): string {
  const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, heading };
  return path('trail', line(from, to) + place(CHEVRON, middle));
}

/** The clock and the colour on arrival. */
function stopLabel({ time, colour }: Visit, stop: Stop): string {
  const label = `${time}${COLOUR_LETTERS[colour]}`;
  const [scale, lettering] = stop.sharesTile ? [0.7, 'lettering small'] : [1, 'lettering'];
  const width = 8 * label.length + 10;
  return painted(colour, pill(stop, scale * width, scale * 22, 'painted'), text(stop, label, lettering));
}

function rider(visit: Visit): string {
  const { x, y } = centreOf(visit);
  return painted(
    visit.colour,
    path(undefined, place(RIDER_POINTER, { x, y, heading: visit.heading })),
    pill({ x, y }, RIDER, RIDER, 'painted'),
    text({ x, y }, `${visit.time}${COLOUR_LETTERS[visit.colour]}`, 'lettering'),
  );
}

function rideCaption(visit: Visit): string {
  const { parent, time, heading, colour } = visit;
  const facing = HEADING_NAMES[heading];
  const wheel = `on ${COLOUR_NAMES[colour]}`;
  if (!parent) return `0 s: start in ${writePlace(visit)}, facing ${facing}, ${wheel}.`;
  if (!isSameTile(visit, parent)) return `${time} s: roll ${facing} to ${writePlace(visit)}, now ${wheel}.`;
  const side = turnBetween(parent.heading, heading) === LEFT ? 'left' : 'right';
  return `${time} s: turn ${side} to face ${facing}, still ${wheel}.`;
}

/** Each colour has its own segment of a small wheel on the tile, clockwise from green at the top. */
const SEGMENTS = COLOUR_NAMES.map((_, colour) => {
  const radius = 13;
  const [first, second] = [colour - 0.5, colour + 0.5].map((edge) => {
    const angle = (2 * Math.PI * edge) / COLOUR_NAMES.length;
    return { x: Math.round(radius * Math.sin(angle)), y: Math.round(-radius * Math.cos(angle)) };
  }) as [Point, Point];
  return `l${first.x},${first.y}a${radius},${radius} 0 0 1 ${second.x - first.x},${second.y - first.y}z`;
});

function reachedOn(colour: number, visits: Visit[]): string {
  const centres = visits.filter((visit) => visit.colour === colour).map(centreOf);
  return path(`painted ${COLOUR_NAMES[colour]}`, centres.map(({ x, y }) => `M${x},${y}${SEGMENTS[colour]}`).join(''));
}

/** A line of no length with square ends is the shortest way to write a square. */
function frontier(layer: Visit[]): string {
  const squares = layer.map(centreOf).map(({ x, y }) => `M${x},${y}h0`);
  return path('reached', [...new Set(squares)].join(''));
}

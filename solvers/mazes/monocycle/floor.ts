import { counted } from '../../wording.js';
import { NORTH } from '../compass.js';
import { axes, drawing, element, group, type Point, path, pill, place, square, text } from '../svg.js';
import { BLOCKED, COLOUR_NAMES, type Grid, type Place } from './grid.js';

const TILE = 48;
const HALF_TILE = TILE / 2;
const AXIS = HALF_TILE + 18;
const MARGIN = AXIS + 12;
const KEY_HEIGHT = 64;
const KEY_PITCH = 44;
const START_ARROW = 'M0,-20l7,9 -14,0z';
/** Black is K, as in printing, since B is blue. */
export const COLOUR_LETTERS = 'GKRBW';
/** Grids up to this many tiles a side are enlarged. */
const SMALL = 8;
const SMALL_ZOOM = 1.4;

/** What the case editor offers, and where the first row stands in a tidy case. */
const TOOLS = JSON.stringify([
  { label: 'Wall or free', cycle: `.${BLOCKED}` },
  { label: 'Start', move: 'S' },
  { label: 'Target', move: 'T' },
]);
const FIRST_ROW_LINE = 2;

export interface Overlay {
  marks: string;
  /** Drawn over everything else. */
  pointers: string;
  /** A few words under the key on how to read the marks. */
  hint: string;
}

export function centreOf({ row, column }: Place): Point {
  return { x: column * TILE, y: row * TILE };
}

export function writePlace({ row, column }: Place): string {
  return `row ${row + 1}, column ${column + 1}`;
}

/** Shapes in one of the wheel's colours. */
export function painted(colour: number, ...parts: string[]): string {
  return group(COLOUR_NAMES[colour]!, ...parts);
}

/** The grid under an `overlay`, which `description` puts in words. An overlay brings a key to the colours. */
export function drawFloor(grid: Grid, description: string, overlay?: Overlay): string {
  const { rows, columns, start, target } = grid;
  const middle = ((columns - 1) * TILE) / 2;
  const bottom = rows * TILE - HALF_TILE;
  const width = Math.max(2 * (middle + MARGIN), overlay ? COLOUR_NAMES.length * KEY_PITCH : 0);
  const height = MARGIN + bottom + (overlay ? KEY_HEIGHT : 2);
  const zoom = Math.max(rows, columns) <= SMALL ? SMALL_ZOOM : 1;
  const blocked = [...grid.lines.join('')].filter((character) => character === BLOCKED).length;
  const about =
    `A grid of ${counted(rows, 'row')} and ${counted(columns, 'column')} with ${counted(blocked, 'blocked tile')}. ` +
    `The start is in ${writePlace(start)}, and the target in ${writePlace(target)}. ${description}`;

  return drawing(
    { left: middle - width / 2, top: -MARGIN, width, height, zoom },
    about.trimEnd(),
    axes(rows, columns, TILE, AXIS),
    tiles(grid),
    path('start trail', square(centreOf(start), TILE - 2)),
    path('goal trail', square(centreOf(target), TILE - 2)),
    overlay ? overlay.marks + cornerNames(grid) + overlay.pointers + key(middle, bottom, overlay.hint) : names(grid),
  );
}

function tiles({ lines }: Grid): string {
  const classes: Record<string, string> = { [BLOCKED]: 'wall', S: 'start tinted', T: 'goal tinted' };
  const rows = lines.map((line, row) => {
    const cells = Array.from(line, (character, column) =>
      element('path', {
        'data-column': column + 1,
        class: classes[character],
        d: square(centreOf({ row: 0, column }), TILE),
      }),
    );
    const transform = `translate(0 ${row * TILE})`;
    return element('g', { 'data-line': FIRST_ROW_LINE + row, transform }, ...cells);
  });
  return element('g', { class: 'tile', 'data-tools': TOOLS }, ...rows);
}

function names({ start, target }: Grid): string {
  const arrow = path('toned', place(START_ARROW, { ...centreOf(start), heading: NORTH }));
  return (
    group('start', arrow, text(centreOf(start), 'S', 'toned large')) +
    group('goal', text(centreOf(target), 'T', 'toned large'))
  );
}

/** The names move to a corner to leave the tiles free for the overlay. */
function cornerNames({ start, target }: Grid): string {
  const tag = (tile: Place, tone: string, name: string): string => {
    const { x, y } = centreOf(tile);
    const corner = { x: x + HALF_TILE - 2, y: y - HALF_TILE + 2 };
    return group(tone, pill(corner, 16, 16, 'place'), text(corner, name, 'toned'));
  };
  return tag(start, 'start', 'S') + tag(target, 'goal', 'T');
}

function key(middle: number, top: number, hint: string): string {
  const entries = COLOUR_NAMES.map((name, colour) => {
    const x = middle + (colour - (COLOUR_NAMES.length - 1) / 2) * KEY_PITCH;
    const chip = { x, y: top + 22 };
    const letter = text(chip, COLOUR_LETTERS[colour]!, 'lettering');
    return painted(colour, pill(chip, 26, 18, 'painted'), letter, text({ x, y: top + 40 }, name, 'key'));
  });
  return entries.join('') + text({ x: middle, y: top + 55 }, hint, 'key');
}

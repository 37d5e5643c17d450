/** Headings run clockwise, so a turn is a number of quarters added modulo 4. */
export const NORTH = 0;
export const EAST = 1;
export const SOUTH = 2;
export const WEST = 3;
export const HEADINGS: readonly number[] = [NORTH, EAST, SOUTH, WEST];
export const HEADING_NAMES: readonly string[] = ['north', 'east', 'south', 'west'];
export const ROW_STEP: readonly number[] = [-1, 0, 1, 0];
export const COLUMN_STEP: readonly number[] = [0, 1, 0, -1];

export const FORWARD = 0;
export const RIGHT = 1;
export const BACK = 2;
export const LEFT = 3;

export function turned(heading: number, turn: number): number {
  return (heading + turn) & 3;
}

export function turnBetween(from: number, to: number): number {
  return (to - from) & 3;
}

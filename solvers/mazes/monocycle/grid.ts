export const MAX_SIZE = 25;
export const BLOCKED = '#';
/** The wheel's segments in the order in which they touch the ground. A colour is an index into this list. */
export const COLOUR_NAMES: readonly string[] = ['green', 'black', 'red', 'blue', 'white'];
export const COLOURS = 5;
export const GREEN = 0;

/** Rows and columns count from 0. */
export interface Place {
  row: number;
  column: number;
}

export interface Grid {
  rows: number;
  columns: number;
  /** The rows as they were written. */
  lines: string[];
  /** For each row, a word in which bit `column` is set where the cell is free. */
  free: number[];
  start: Place;
  target: Place;
}

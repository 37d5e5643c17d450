import { TextBuilder } from '../../text-builder.js';
import type { InputFormat } from '../tidying.js';
import type { Grid } from './grid.js';
import { cutGrids, readFirstGrid, readGrids, TERMINATOR } from './read.js';

export const NOT_REACHABLE = 'destination not reachable';
export const BEFORE_TIME = 'minimum time =';
export const AFTER_TIME = 'sec';

export const inputFormat: InputFormat<Grid> = {
  read: readGrids,
  readFirst: readFirstGrid,
  cut: cutGrids,
  write: (grid) => writeGrid(grid.lines),
  plain: withDots,
  terminator: TERMINATOR,
};

export function writeGrid(lines: readonly string[]): string {
  return `${lines.length} ${lines[0]!.length}\n${lines.join('\n')}\n`;
}

/** Many right programs know no free cell but a dot, so a tidy input has no other. */
function withDots(grid: Grid, _number: number, notes: Set<string>): Grid {
  const lines = grid.lines.map((line) => line.replace(/[^.#ST]/g, '.'));
  if (lines.some((line, row) => line !== grid.lines[row]))
    notes.add('Free cells that were not "." were changed to ".".');
  return { ...grid, lines };
}

/** The output of a program that finds each grid's time with `timeOf`. */
export function writeOutput(input: string, timeOf: (grid: Grid) => number | undefined): string {
  const output = new TextBuilder();
  let number = 0;
  for (const grid of readGrids(input)) {
    const time = timeOf(grid);
    const answer = time === undefined ? NOT_REACHABLE : `${BEFORE_TIME} ${time} ${AFTER_TIME}`;
    output.add(`${number === 0 ? '' : '\n'}Case #${++number}\n${answer}\n`);
  }
  return output.toString();
}

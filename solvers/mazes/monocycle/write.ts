import { TextBuilder } from '../../text-builder.js';
import type { InputFormat } from '../tidying.js';
import type { Grid } from './grid.js';
import { readGrids, TERMINATOR } from './read.js';

export const NOT_REACHABLE = 'destination not reachable';
export const BEFORE_TIME = 'minimum time =';
export const AFTER_TIME = 'sec';

export const inputFormat: InputFormat<Grid> = {
  read: readGrids,
  write: (grid) => writeGrid(grid.lines),
  terminator: TERMINATOR,
};

export function writeGrid(lines: readonly string[]): string {
  return `${lines.length} ${lines[0]!.length}\n${lines.join('\n')}\n`;
}

/** Many right programs know no free cell but a dot, so a tidy input has no other. */
export function writeWithDots({ lines }: Grid, _number: number, notes?: Set<string>): string {
  const dotted = lines.map((line) => line.replace(/[^.#ST]/g, '.'));
  if (dotted.some((line, row) => line !== lines[row])) notes?.add('Free cells that were not "." were changed to ".".');
  return writeGrid(dotted);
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

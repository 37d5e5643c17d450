import type { Scanner } from '../scanner.js';
import type { Tidied } from '../solver.js';
import { TextBuilder } from '../text-builder.js';

/** How one problem's inputs are read and written. */
export interface InputFormat<Case> {
  /** May yield one object again and again, refilled. Adds a sentence to `notes` for each liberty that it takes. */
  read(input: string, notes?: Set<string>): Iterable<Case>;
  readFirst(input: string): Case;
  /** The text of each case of a valid input, found without reading the cases. Ask for no more than there are. */
  cut(input: string): IterableIterator<string>;
  /** One case in the statement's form. */
  write(oneCase: Case, notes?: Set<string>): string;
  /** The case without what right programs may be unable to read. `number` counts from 1. */
  plain(oneCase: Case, number: number, notes: Set<string>): Case;
  terminator: string;
}

const SPACING_NOTES: readonly [RegExp, string][] = [
  [/\r/, 'Line ends were changed to LF.'],
  [/[^\S \r\n]| {2}|^ | $/m, 'Indentation, tabs and extra or no-break spaces were removed.'],
  [/^\r?\n|\n\r?\n/, 'Blank lines were removed.'],
];

export function tidy<Case>(format: InputFormat<Case>, input: string): Tidied {
  const notes = new Set<string>();
  const text = new TextBuilder();
  let cases = 0;
  for (const oneCase of format.read(input, notes)) text.add(format.write(format.plain(oneCase, ++cases, notes), notes));
  text.add(`${format.terminator}\n`);
  const tidied = text.toString();
  if (tidied === input) return { input, cases, notes: [] };

  for (const [pattern, note] of SPACING_NOTES) if (pattern.test(input)) notes.add(note);
  if (!/[\r\n]/.test(input.at(-1)!)) notes.add('A final newline was added.');
  if (notes.size === 0) notes.add('Numbers and spacing were written as in the statement.');
  return { input: tidied, cases, notes: [...notes] };
}

/** For a reader that has no more cases: `terminated` says whether it has just passed the terminator. */
export function noteEnding(scanner: Scanner, terminator: string, terminated: boolean, notes?: Set<string>): void {
  if (!terminated) notes?.add(`The closing line "${terminator}" was missing and was added.`);
  else if (scanner.skipSpace()) notes?.add(`Text after "${terminator}", from line ${scanner.line()}, was dropped.`);
}

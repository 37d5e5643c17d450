import { Scanner } from '../scanner.js';
import { InputError, type Solver, type Tidied } from '../solver.js';
import { TextBuilder } from '../text-builder.js';
import { check } from './check.js';
import { withLineFeeds } from './line-ends.js';

/** Fewer words, such as a lone "YES", are right for many inputs. */
const FINGERPRINT_MIN_WORDS = 8;

/** Judges any problem that comes with answer files, by comparing words. It knows nothing of what they mean. */
export const words: Solver = { tidy, solve, check, fingerprint };

function tidy(input: string): Tidied {
  const notes: string[] = [];
  if (input.includes('\r')) notes.push('Line ends were changed to LF.');
  if (/[^\r\n]/.test(input.slice(-1))) notes.push('A final newline was added.');
  return { input: withLineFeeds(input), cases: 1, notes };
}

function solve(_input: string, answer?: string): string {
  if (answer === undefined) throw new InputError(1, 'found no answer file, but this problem needs one with each input');
  return withLineFeeds(answer);
}

/** The words of a text, each followed by one space. */
export function joinedWords(text: string): { text: string; count: number } {
  const output = new Scanner(text);
  const joined = new TextBuilder();
  let count = 0;
  for (; output.skipSpace(); count++) joined.add(`${output.takeWord()} `);
  return { text: joined.toString(), count };
}

/** Numbers count as they are spelt, so outputs that are right only within a tolerance do not share it. */
function fingerprint(output: string): string | undefined {
  const { text, count } = joinedWords(output);
  return count < FINGERPRINT_MIN_WORDS ? undefined : text.toLowerCase();
}

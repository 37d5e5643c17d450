import { findLayoutDifference, isSameText } from '../layout.js';
import { countLineBreaks, quote, Scanner } from '../scanner.js';
import type { Attempt, Check, WrongAnswer } from '../solver.js';
import { type Flags, readFlags, readFloat } from './flags.js';
import { withLineFeeds } from './line-ends.js';

/** How much of a line is shown on each side of a wrong word. */
const EXCERPT_REACH = 200;
const CAPITAL_A = 65;
const CAPITAL_Z = 90;
const TO_LOWER = 32;
const LAYOUT_DIFFERS = 'The words are right, but not their spacing, line breaks or letter case.';
const SPACING_DIFFERS = 'The words are right, but the white space here is not, and in this problem it counts.';

/** The ICPC default checker. Line ends and the final newline never count, whatever the flags. */
export function check(attempt: Attempt): Check {
  const flags = readFlags(attempt.flags);
  if (typeof flags === 'string') throw new Error(flags);
  if (attempt.output === attempt.expected) return { verdict: 'accepted' };
  const expected = withLineFeeds(attempt.expected);
  const output = withLineFeeds(attempt.output);
  if (!flags.spaceChangeSensitive && isSameText(expected, output)) return { verdict: 'accepted' };
  const wrong = findWrongWord(new Scanner(expected), new Scanner(output), flags);
  if (wrong) return wrong;

  const spacing = flags.spaceChangeSensitive && findWrongSpacing(new Scanner(expected), new Scanner(output));
  if (spacing)
    return attempt.strict ? { verdict: 'presentation-error', line: spacing.line!, message: SPACING_DIFFERS } : spacing;

  // Blank lines at the end are no fault where the answer file has them too.
  const endsBlank = countLineBreaks(expected, expected.trimEnd().length, expected.length) > 1;
  const line = findLayoutDifference(expected, endsBlank ? output.trimEnd() : output)?.line;
  if (line === undefined) return { verdict: 'accepted' };
  if (attempt.strict) return { verdict: 'presentation-error', line, message: LAYOUT_DIFFERS };
  return { verdict: 'accepted', layoutNote: `Line ${line}: ${LAYOUT_DIFFERS}` };
}

function findWrongWord(expected: Scanner, output: Scanner, flags: Flags): WrongAnswer | undefined {
  for (;;) {
    const wantsMore = expected.skipSpace();
    if (!output.skipSpace()) {
      const message = output.text.trim() === '' ? 'The output is empty.' : 'The output ends before the answer does.';
      return wantsMore ? wrongAnswer(expected, output, 'ends-early', message) : undefined;
    }
    const word = output.peekWord();
    if (!wantsMore)
      return wrongAnswer(expected, output, 'extra-text', `${quote(word)} is extra text after the answer.`);
    const wanted = expected.peekWord();
    if (!fits(word, wanted, flags)) return wrongAnswer(expected, output, 'wrong-word', `${quote(word)} is not right.`);
    expected.position += wanted.length;
    output.position += word.length;
  }
}

function fits(word: string, wanted: string, { caseSensitive, absolute, relative }: Flags): boolean {
  if (word === wanted) return true;
  const answer = absolute === undefined && relative === undefined ? undefined : readFloat(wanted);
  if (answer === undefined) return !caseSensitive && sameButForAsciiCase(word, wanted);
  const given = readFloat(word);
  return given !== undefined && Math.abs(given - answer) <= Math.max(absolute ?? 0, (relative ?? 0) * Math.abs(answer));
}

function sameButForAsciiCase(a: string, b: string): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (lowerCodeAt(a, at) !== lowerCodeAt(b, at)) return false;
  return true;
}

function lowerCodeAt(text: string, at: number): number {
  const code = text.charCodeAt(at);
  return code >= CAPITAL_A && code <= CAPITAL_Z ? code + TO_LOWER : code;
}

/** The two texts have equally many words. */
function findWrongSpacing(expected: Scanner, output: Scanner): WrongAnswer | undefined {
  for (;;) {
    const [wantedStart, start] = [expected.position, output.position];
    expected.skipSpace();
    const more = output.skipSpace();
    const wantedGap = expected.text.slice(wantedStart, expected.position);
    const gap = output.text.slice(start, output.position);
    if (gap !== wantedGap) {
      let same = 0;
      while (gap[same] === wantedGap[same]) same++;
      expected.position = wantedStart + same;
      output.position = start + same;
      return wrongAnswer(expected, output, 'wrong-spacing', SPACING_DIFFERS);
    }
    if (!more) return undefined;
    expected.takeWord();
    output.takeWord();
  }
}

function wrongAnswer(expected: Scanner, output: Scanner, reason: string, message: string): WrongAnswer {
  const line = output.line();
  return { verdict: 'wrong-answer', line, reason, message, found: lineAround(output), expected: lineAround(expected) };
}

function lineAround({ text, position }: Scanner): string {
  const before = text.slice(Math.max(0, position - EXCERPT_REACH), position);
  const after = text.slice(position, position + EXCERPT_REACH);
  return before.slice(before.lastIndexOf('\n') + 1) + after.replace(/\n.*/s, '');
}

// Sets an output beside the expected one, case by case, so that one extra or missing line does not shift all the rest.
import { type ComparedCase, MAX_COMPARED_CASES } from '../findings.js';
import { Scanner } from '../scanner.js';
import type { Attempt } from '../solver.js';
import type { Catalogue } from './catalogue.js';
import { expectedCases } from './checking.js';

/** As much as suits a page. */
const MAX_OUTPUT_LENGTH = 100_000;
const MAX_SHOWN_LENGTH = 2000;

/** Where a title next stands in the output, or undefined. Moves past it. */
function findTitle(output: Scanner, title: string): number | undefined {
  const from = output.position;
  for (; output.skipSpace(); output.takeWord()) {
    const start = output.position;
    if (output.takePhrase(title)) return start;
  }
  output.position = from;
  return undefined;
}

/** A case's part of the output runs from its title to the next. What comes before the first goes to case 1. */
export function compareCases<Case, Answer>(catalogue: Catalogue<Case, Answer>, attempt: Attempt): ComparedCase[] {
  const output = new Scanner(attempt.output.slice(0, MAX_OUTPUT_LENGTH));
  const inputs = catalogue.input.cut(attempt.input);
  const parts: { expected: string; start: number | undefined }[] = [];
  for (const { title, answer } of expectedCases(catalogue.output, attempt.expected)) {
    const start = findTitle(output, title);
    if (parts.push({ expected: `${title}\n${answer}\n`, start: parts.length === 0 ? 0 : start }) > MAX_COMPARED_CASES)
      break;
  }
  return parts.slice(0, MAX_COMPARED_CASES).map(({ expected, start }, index) => {
    const end = parts.slice(index + 1).find((later) => later.start !== undefined)?.start;
    const input = inputs.next().value;
    const isRight = (text: string): boolean =>
      catalogue.check({ input, expected, output: text, strict: false, flags: '' }).verdict === 'accepted';
    let found = start === undefined ? '' : output.text.slice(start, end);
    // Where the next title is misspelt, whatever follows a right answer belongs to the next case.
    const next = parts[index + 1];
    const ownLines = found.split('\n', expected.split('\n').length - 1).join('\n');
    if (start !== undefined && next && next.start === undefined && isRight(ownLines)) {
      found = ownLines;
      next.start = start + ownLines.length + 1;
    }
    return {
      number: index + 1,
      found: found.slice(0, MAX_SHOWN_LENGTH).trimEnd(),
      expected: expected.trimEnd(),
      right: isRight(found),
    };
  });
}

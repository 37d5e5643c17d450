// A wrong output, case by case. Nothing here reads a maze or runs a search: the expected output says enough.

import type { FailingCase } from '../findings.js';
import { countLineBreaks, Scanner } from '../scanner.js';
import type { Attempt, WrongAnswer } from '../solver.js';
import type { Catalogue } from './catalogue.js';
import { ENDS_EARLY, type ExpectedCase, findWrongAnswer } from './checking.js';

/** What a program answered to one case. */
export interface Reply<Answer> {
  /** The case's lines of the input. */
  input: string;
  expected: ExpectedCase;
  answer: Answer;
  /** Where the case's title starts in the output, and where its answer ends. */
  start: number;
  end: number;
  /** It differs in length from the right answer, or the checker found it wrong. Others may be wrong unnoticed. */
  wrong: boolean;
  /** It says that there is no way. */
  givesUp: boolean;
  /** The size of the case times the length of its right answer: how hard it is to follow, by hand or by search. */
  effort: number;
}

export interface Replies<Answer> {
  /** By rising effort. */
  replies: Reply<Answer>[];
  /** Where the output stops being a list of answers, if it does. */
  broken: WrongAnswer | undefined;
}

/** Later cases are left out, which bounds the memory that a diagnosis takes. */
const MAX_CASES = 4000;
const ENOUGH = { reason: 'enough', message: '' };
const NO_ANSWER = { reason: 'wrong-wording', message: '' };
/** What a case with no way counts as in `effort`: the search has to go everywhere. */
const LENGTH_OF_NO_WAY = 1000;

export function readReplies<Case, Answer>(
  catalogue: Catalogue<Case, Answer>,
  attempt: Attempt,
  firstWrong: WrongAnswer,
): Replies<Answer> {
  const replies: Reply<Answer>[] = [];
  let cases: Iterator<string> | undefined;
  const stop = findWrongAnswer(catalogue.output, attempt, (output, expected, start) => {
    if (replies.length === MAX_CASES) return ENOUGH;
    const answer = catalogue.takeAnswer(output);
    if (answer === undefined) return NO_ANSWER;
    cases ??= catalogue.input.cut(attempt.input);
    const input: string = cases.next().value;
    const length = catalogue.lengthOf(answer);
    const rightLength = catalogue.lengthOf(catalogue.takeAnswer(new Scanner(expected.answer))!);
    replies.push({
      input,
      expected,
      answer,
      start,
      end: output.position,
      wrong: length !== rightLength || expected.number === firstWrong.case,
      givesUp: length === Infinity,
      effort: input.length * Math.min(rightLength, LENGTH_OF_NO_WAY),
    });
    return undefined;
  });
  const broken = stop?.reason === ENOUGH.reason ? undefined : stop;
  // The answer before a break may itself be incomplete.
  if (broken?.case !== undefined) replies.pop();
  return { replies: replies.sort((a, b) => a.effort - b.effort), broken };
}

export function isCut(broken: WrongAnswer | undefined): broken is WrongAnswer {
  return broken?.reason === ENDS_EARLY.reason;
}

/** What the checker says of one reply, as if it were the first wrong one. */
export function faultOf<Case, Answer>(
  { check }: Catalogue<Case, Answer>,
  { output }: Attempt,
  { input, expected: { number, title, answer }, start, end }: Reply<Answer>,
): FailingCase | undefined {
  const ownLines = `${output.slice(start, end)}\n`;
  const alone = check({ input, expected: `${title}\n${answer}\n`, output: ownLines, strict: false, flags: '' });
  if (alone.verdict !== 'wrong-answer') return undefined;
  const line = countLineBreaks(output, 0, start) + alone.line!;
  return { case: number, line, message: alone.message, found: alone.found };
}

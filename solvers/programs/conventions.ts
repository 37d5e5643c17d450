// How each kind of checker is called, and how its answer is read. docs/programs.md has the same as a table.
import type { Attempt, Check } from '../solver.js';
import { checkerArguments, MAX_SCORE, partsOf, readFloat } from '../words/flags.js';
import { withLineFeeds } from '../words/line-ends.js';
import { textOf } from './messages.js';
import type { Convention, Ending, Job } from './program.js';

/** A string says how the checker broke the convention, to follow its name in a sentence. */
type Reading = Check | string;

interface Rules {
  call(attempt: Attempt): Job;
  read(ending: Ending, attempt: Attempt): Reading;
}

interface Messages {
  message?: string;
  staffMessage?: string;
}

const ICPC = { right: 42, wrong: 43 };
const TESTLIB = { right: 0, wrong: 1, badFormat: 2, points: 7 };

function wrong({ message, staffMessage }: Messages): Check {
  return {
    verdict: 'wrong-answer',
    reason: 'checker',
    message: message || 'The checker does not accept this output.',
    found: '',
    expected: '',
    staffMessage: staffMessage || undefined,
  };
}

function right({ message, staffMessage }: Messages, score?: number): Check {
  return { verdict: 'accepted', score, message: message || undefined, staffMessage: staffMessage || undefined };
}

function scored(messages: Messages, text: string, outOf: number): Reading {
  const points = readFloat(text);
  if (points === undefined || points < 0)
    return `gave the score "${text.slice(0, 40)}", which is no number of 0 or more`;
  // Without the rounding, 0.7 out of 10 would be 0.06999999999999999.
  return right(messages, points >= outOf ? 1 : Number((points / outOf).toPrecision(15)));
}

function maxScoreIn(flags: string): number | undefined {
  const word = partsOf(flags)[1].at(-1);
  return word === undefined ? 1 : readFloat(word.slice(MAX_SCORE.length));
}

export function maxScoreFault(flags: string): string | undefined {
  return (maxScoreIn(flags) ?? 0) > 0 ? undefined : `${MAX_SCORE} needs a number above 0 right after it, such as 10.`;
}

/** Checkers are written for LF and a final newline, and neither may count against a student. */
function withOutputFile(attempt: Attempt, ...order: string[]): Job {
  const files = { input: attempt.input, answer: attempt.expected, output: withLineFeeds(attempt.output) };
  return { args: order.map((name) => `../${name}`), stdin: '', files };
}

const icpc: Rules = {
  call: ({ input, expected, output, flags }) => ({
    args: ['../input', '../answer', './', ...checkerArguments(flags)],
    stdin: withLineFeeds(output),
    files: { input, answer: expected },
  }),
  read({ exitCode, summary, scratch, stdout, stderr }, attempt) {
    const messages = {
      message: textOf(scratch.get('teammessage.txt')),
      staffMessage: textOf(scratch.get('judgemessage.txt')) || textOf(stderr) || textOf(stdout),
    };
    if (exitCode === ICPC.wrong) return wrong(messages);
    if (exitCode !== ICPC.right) return `${summary}, but by the ICPC convention it must end with 42 or 43`;
    const [points, multiplier] = [scratch.get('score.txt'), scratch.get('score_multiplier.txt')];
    if (points && multiplier) return 'wrote both score.txt and score_multiplier.txt';
    if (points) return scored(messages, textOf(points), maxScoreIn(attempt.flags) ?? 1);
    return multiplier ? scored(messages, textOf(multiplier), 1) : right(messages);
  },
};

const testlib: Rules = {
  call: (attempt) => withOutputFile(attempt, 'input', 'output', 'answer'),
  read({ exitCode, summary, stderr }, attempt) {
    const said = textOf(stderr);
    const messages = attempt.sample ? { message: said } : { staffMessage: said };
    // Both of these can end with an exit code that would pass for a verdict.
    if (said.startsWith('partially correct')) return 'used _pc, which each judge reads in its own way. Use quitp';
    if (/^Traceback \(most recent call last\)|^Node\.js v\d/m.test(said)) return 'crashed';
    if (exitCode === TESTLIB.right) return right(messages);
    if (exitCode === TESTLIB.wrong || exitCode === TESTLIB.badFormat) return wrong(messages);
    if (exitCode === TESTLIB.points)
      return scored(messages, /^points (\S+)/m.exec(said)?.[1] ?? '', maxScoreIn(attempt.flags) ?? 1);
    return `${summary}, but by the testlib convention it must end with 0, 1, 2 or 7`;
  },
};

const cms: Rules = {
  call: (attempt) => withOutputFile(attempt, 'input', 'answer', 'output'),
  read({ exitCode, summary, stdout, stderr }) {
    if (exitCode !== 0) return `${summary}, but by the CMS convention it must end with 0`;
    const [first = '', ...rest] = textOf(stderr).split('\n');
    // The IOI's testlib reports bad jury data with this message and a score of 0.
    if (first.startsWith('Judge Failure')) return 'found a fault in the input or the answer';
    // CMS replaces these three by a translation of the verdict, which the receipt shows anyway.
    const message = /^translate:(?:success|partial|wrong)$/.test(first) ? '' : first;
    const messages = { message, staffMessage: rest.join('\n') };
    const [score = ''] = textOf(stdout).split(/\s/);
    return readFloat(score) === 0 ? wrong(messages) : scored(messages, score, 1);
  },
};

export const CHECKER_RULES: Record<Convention, Rules> = { icpc, testlib, cms };

/** The exit code by which a validator accepts an input. */
export const VALID_INPUT: Record<Convention, number> = { icpc: ICPC.right, testlib: 0, cms: 0 };

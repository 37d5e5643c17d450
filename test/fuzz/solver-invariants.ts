import assert from 'node:assert/strict';
import type { Random } from '../../solvers/random.js';
import { InputError, type Solver } from '../../solvers/solver.js';
import { attemptOf, mutate } from '../solvers/attempts.js';

const MAX_MESSAGE_LENGTH = 500;

function smallInput(solver: Solver, random: Random): string {
  const style = random.pick(['random', 'corners'] as const);
  const recipe = { cases: random.between(1, 9), minSize: 2, maxSize: random.between(2, 9), style };
  return solver.tutor!.generate(`${random.between(0, 2 ** 30)}`, recipe);
}

function mutateSome(random: Random, text: string): string {
  const mutated = mutate(random, text);
  return random.chance(0.4) ? mutateSome(random, mutated) : mutated;
}

function assertPlace(text: string, line: number, message: string): void {
  assert(line >= 1 && line <= text.split(/\r\n|\r|\n/).length, `line ${line} is not in the text`);
  assert(message.length <= MAX_MESSAGE_LENGTH && !/\p{Cc}/u.test(message), `bad message: ${message}`);
  assert.doesNotMatch(message.replace(/"[^"]*"/g, ''), /undefined|NaN/);
}

/** Any text gives an error with a line, or a tidied form that is stable and has the same answers. */
export function assertReaderInvariants(solver: Solver, text: string): void {
  let tidied: ReturnType<Solver['tidy']>;
  try {
    tidied = solver.tidy(text);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    assertPlace(text, error.line!, error.message);
    assert.throws(() => solver.solve(text), { message: error.message });
    return;
  }
  assert.equal(tidied.notes.length === 0, tidied.input === text);
  assert.deepEqual(solver.tidy(tidied.input), { ...tidied, notes: [] });
  const answers = (input: string): unknown => solver.solve(input).match(/^(?: {2}|minimum |destination ).*/gm);
  assert.deepEqual(answers(text), answers(tidied.input));
  const attempt = attemptOf(solver, text, solver.solve(text).replace(/\s+/g, ' '));
  assert.equal(solver.check(attempt).verdict, 'accepted');
}

/** The verdict agrees with a naive comparison of words and lines, except that another route may be right too. */
export function assertCheckerInvariants(solver: Solver, input: string, output: string): void {
  const attempt = attemptOf(solver, input, output, true);
  const result = solver.check(attempt);
  const words = (text: string): string => text.toLowerCase().trim().replace(/\s+/g, ' ');
  const lines = (text: string): string =>
    text
      .replace(/\r\n?/g, '\n')
      .replace(/[^\S\n]+(?=\n|$)/g, '')
      .replace(/\n$/, '');
  const anyRoute = (text: string): string => text.replace(/\([1-9],[1-9]\)/g, '(,)');
  if (result.verdict !== 'accepted') assertPlace(output, result.line!, result.message);
  if (result.verdict === 'wrong-answer') {
    assert.notEqual(words(output), words(attempt.expected));
    const { smallest } = solver.tutor!.diagnose(attempt, result);
    if (smallest) assertPlace(output, smallest.line, smallest.message);
    if (result.case) solver.artist?.drawAttempt(solver.tutor!.extractCase(input, result.case).input, result.found);
    return;
  }
  assert.equal(anyRoute(words(output)), anyRoute(words(attempt.expected)));
  assert.equal(result.verdict === 'accepted', anyRoute(lines(output)) === anyRoute(lines(attempt.expected)));
}

/** Each tries some mutations of one new input, and names the text on which an invariant fails. */
export const ROUNDS: Record<'reader' | 'checker', (solver: Solver, random: Random) => number> = {
  reader(solver, random) {
    return tryMutations(random, smallInput(solver, random), (text) => assertReaderInvariants(solver, text));
  },
  checker(solver, random) {
    const input = smallInput(solver, random);
    return tryMutations(random, solver.solve(input), (output) => assertCheckerInvariants(solver, input, output));
  },
};

function tryMutations(random: Random, original: string, assertInvariants: (text: string) => void): number {
  const mutations = Array.from({ length: 25 }, () => mutateSome(random, original));
  for (const text of mutations) {
    try {
      assertInvariants(text);
    } catch (cause) {
      throw new Error(`An invariant fails on ${JSON.stringify(text)}`, { cause });
    }
  }
  return mutations.length;
}

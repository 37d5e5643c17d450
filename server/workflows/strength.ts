// Which testcases catch which of a problem's known mistakes.

import { randomUUID } from 'node:crypto';
import type { Diagnosis } from '../../solvers/solver.js';
import type { Prepared } from '../../solvers/tasks/prepare.js';
import { flagsFor } from '../../solvers/words/flags.js';
import { keyOf } from '../files/conventions.js';
import { type Judge, perJudge } from '../judge.js';
import { LIMITS } from '../limits.js';
import { ProgramRefusal } from '../pool.js';
import type { Problem } from '../problems/problems.js';
import { abilitiesOf, runSolver } from '../problems/programs.js';
import { Refusal } from '../refusal.js';
import { blobData } from '../storage/blobs.js';
import { type Draft, draftOf } from '../testcases/drafts.js';
import { DEFAULT_POINTS, generated, generateInput, TRIAL_SEED, tutorOf } from '../testcases/prepare.js';
import { type Testcase, testcasesOf } from '../testcases/testcases.js';
import { sharedVersion } from '../testcases/versions.js';

export interface Strength {
  testcases: Testcase[];
  /** `caughtBy` follows the order of `testcases`. A mistake is `left` if it gets full marks in practice. */
  mistakes: (Diagnosis & { caughtBy: boolean[]; left: boolean; users: number })[];
}

/** The mistakes that an input catches, by the solver, the checker flags and the input's content. */
const knownCatches = perJudge(() => new Map<string, string[]>());

/** Undefined when the problem has neither a catalogue of mistakes nor wrong solutions. */
export function knownMistakes(judge: Judge, problem: Problem): readonly Diagnosis[] | undefined {
  const { tutor, wrongSolutions } = abilitiesOf(judge, problem.solver);
  return (tutor ?? wrongSolutions)?.mistakes;
}

/** The ids of the mistakes that an input catches. `content` is a key that stands for the input and its answer. */
async function catchesOf(
  judge: Judge,
  problem: Problem,
  { content, flags }: { content: string; flags?: string | null },
  load: () => Promise<{ input: Uint8Array; expected: Uint8Array }>,
): Promise<string[]> {
  const known = knownCatches(judge);
  const rules = { flags: flagsFor({ flags }, problem) };
  const key = [problem.solver, rules.flags, content].join();
  if (!known.has(key)) {
    // Loading may itself need the pool, so it is not left to a task that holds a thread.
    const job = { ...rules, ...(await load()) };
    known.set(key, await runSolver(judge, problem.solver, 'catches', 'bulk', () => job));
  }
  return known.get(key) ?? [];
}

function dataOf({ input, expected }: Prepared): { input: Uint8Array; expected: Uint8Array } {
  return { input: input.data, expected: expected.data };
}

function testcaseCatches(judge: Judge, problem: Problem, testcase: Testcase): Promise<string[]> {
  const { recipe, flags } = testcase;
  if (recipe) {
    const trial = (): Promise<Prepared> => generateInput(judge, problem, TRIAL_SEED, JSON.parse(recipe));
    // A recipe that gives no input catches nothing. The Programs tab says why.
    return catchesOf(judge, problem, { content: recipe, flags }, () => trial().then(dataOf)).catch((error) =>
      error instanceof ProgramRefusal ? [] : Promise.reject(error),
    );
  }
  const { inputKey, inputId, expectedId } = sharedVersion(judge, testcase);
  return catchesOf(judge, problem, { content: `${inputKey} ${expectedId}`, flags }, async () => ({
    input: blobData(judge.db, inputId),
    expected: blobData(judge.db, expectedId),
  }));
}

export async function strengthOf(judge: Judge, problem: Problem): Promise<Strength> {
  const mistakes = knownMistakes(judge, problem);
  if (!mistakes) throw new Refusal('This problem has no wrong solutions and no list of mistakes.', { status: 404 });
  const testcases = testcasesOf(judge, problem).filter(({ retired }) => !retired);
  const catches = await judge.pool.map(testcases, (testcase) => testcaseCatches(judge, problem, testcase));
  const counts = judge.db.all<{ mistake: string; users: number }>(
    `SELECT mistake, count(DISTINCT userId) AS users FROM mistakesMade
     WHERE problemId = ? AND userId NOT IN (SELECT id FROM users WHERE admin) GROUP BY mistake`,
    problem.id,
  );
  return {
    testcases,
    mistakes: mistakes.map((mistake) => {
      const caughtBy = catches.map((ids) => ids.includes(mistake.id));
      const left = !testcases.some(({ use, points }, index) => caughtBy[index] && use === 'practice' && points > 0);
      return { ...mistake, caughtBy, left, users: counts.find((count) => count.mistake === mistake.id)?.users ?? 0 };
    }),
  };
}

async function mistakesLeft(judge: Judge, problem: Problem): Promise<string[]> {
  return (await strengthOf(judge, problem)).mistakes.filter(({ left }) => left).map(({ id }) => id);
}

/** For each testcase of a draft: the mistakes that it catches, and which of them no stored testcase does. */
export async function draftStrength(
  judge: Judge,
  problem: Problem,
  draft: Draft,
): Promise<{ catches: string[]; adds: string[] }[]> {
  const left = await mistakesLeft(judge, problem);
  return judge.pool.map(draft.candidates, async ({ prepared, flags }) => {
    const content = `${prepared.input.hash} ${prepared.expected.hash}`;
    const catches = await catchesOf(judge, problem, { content, flags }, async () => dataOf(prepared));
    return { catches, adds: catches.filter((id) => left.includes(id)) };
  });
}

/** A small testcase that catches the mistakes that are left. */
export async function draftTraps(judge: Judge, problem: Problem): Promise<Draft> {
  tutorOf(judge, problem);
  const mistakes = await mistakesLeft(judge, problem);
  if (mistakes.length === 0) throw new Refusal('The graded testcases already catch every mistake.', { status: 409 });
  const job = { solver: problem.solver, seed: randomUUID(), mistakes, maxBytes: LIMITS.fileBytes };
  const prepared = generated(await judge.pool.run('prepareTraps', 'quick', () => job));
  const taken = testcasesOf(judge, problem).map(({ name }) => keyOf(name));
  let name = 'traps';
  for (let number = 2; taken.includes(name); number++) name = `traps-${number}`;
  return draftOf(judge, problem, [{ name, use: 'practice', points: DEFAULT_POINTS, prepared }]);
}

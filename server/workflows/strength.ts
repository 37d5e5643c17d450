// Which testcases catch which of the catalogue's mistakes.

import { randomUUID } from 'node:crypto';
import type { Mistake } from '../../solvers/solver.js';
import { keyOf } from '../files/conventions.js';
import { type Judge, perJudge } from '../judge.js';
import { LIMITS } from '../limits.js';
import type { Problem } from '../problems/problems.js';
import { Refusal } from '../refusal.js';
import { blobData } from '../storage/blobs.js';
import { type Draft, draftOf } from '../testcases/drafts.js';
import { DEFAULT_POINTS, generated, generateInput, tutorOf } from '../testcases/prepare.js';
import { type Testcase, testcasesOf } from '../testcases/testcases.js';
import { sharedVersion } from '../testcases/versions.js';

export interface Strength {
  testcases: Testcase[];
  /** `caughtBy` follows the order of `testcases`. A mistake is `left` when it would still get full marks in practice. */
  mistakes: (Mistake & { caughtBy: boolean[]; left: boolean; users: number })[];
}

/** By the hash of an input or the id of a version: neither changes. */
const knownCatches = perJudge(() => new Map<string, string[]>());

async function catchesOf(
  judge: Judge,
  { solver }: Problem,
  key: string,
  load: () => Promise<Uint8Array>,
): Promise<string[]> {
  const known = knownCatches(judge);
  const ids =
    known.get(key) ?? (await judge.pool.run('catches', 'bulk', async () => ({ solver, input: await load() })));
  known.set(key, ids);
  return ids;
}

function testcaseCatches(judge: Judge, problem: Problem, testcase: Testcase): Promise<string[]> {
  return catchesOf(judge, problem, `${testcase.id} ${testcase.version}`, async () =>
    testcase.recipe
      ? (await generateInput(judge, problem, 'trial', JSON.parse(testcase.recipe))).input.data
      : blobData(judge.db, sharedVersion(judge, testcase).inputId),
  );
}

export async function strengthOf(judge: Judge, problem: Problem): Promise<Strength> {
  const { mistakes } = tutorOf(problem);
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
  return judge.pool.map(draft.candidates, async ({ prepared: { input } }) => {
    const catches = await catchesOf(judge, problem, `${problem.id} ${input.hash}`, async () => input.data);
    return { catches, adds: catches.filter((id) => left.includes(id)) };
  });
}

/** A small testcase that catches the mistakes that are left. */
export async function draftTraps(judge: Judge, problem: Problem): Promise<Draft> {
  const mistakes = await mistakesLeft(judge, problem);
  if (mistakes.length === 0) throw new Refusal('The graded testcases already catch every mistake.', { status: 409 });
  const job = { solver: problem.solver, seed: randomUUID(), mistakes, maxBytes: LIMITS.fileBytes };
  const prepared = generated(await judge.pool.run('prepareTraps', 'quick', () => job));
  const taken = testcasesOf(judge, problem).map(({ name }) => keyOf(name));
  let name = 'traps';
  for (let number = 2; taken.includes(name); number++) name = `traps-${number}`;
  return draftOf(judge, problem, [{ name, use: 'practice', points: DEFAULT_POINTS, prepared }]);
}

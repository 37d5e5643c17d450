import { cached, type Store } from '../judge.js';
import type { Problem } from '../problems/problems.js';
import { notFound } from '../refusal.js';
import type { Flag } from '../storage/database.js';

/** `rounds` keeps a graded testcase out of practice. */
export type Use = 'sample' | 'practice' | 'rounds';

export interface Testcase {
  id: number;
  problemId: number;
  name: string;
  position: number;
  use: Use;
  points: number;
  /** JSON. Set on personal testcases. */
  recipe: string | null;
  flags: string | null;
  version: number;
  countsFrom: number;
  replacedAt: number | null;
  exposed: Flag;
  retired: Flag;
  /** By a round that may no longer have it. */
  handedOut: Flag;
}

/** Retired ones too, in the admin's order. */
export function testcasesOf(store: Store, problem: Pick<Problem, 'id'>): Testcase[] {
  return cached(store, `testcases ${problem.id}`, () =>
    store.db.all('SELECT * FROM testcases WHERE problemId = ? ORDER BY position', problem.id),
  );
}

export function testcaseNamed(store: Store, problem: Problem, name: string): Testcase {
  const testcase = testcasesOf(store, problem).find((candidate) => candidate.name === name);
  if (!testcase) throw notFound('testcase');
  return testcase;
}

/** A round scores only what nobody could have solved beforehand. */
export function suitsRounds({ use, retired, recipe, exposed }: Testcase): boolean {
  return use !== 'sample' && !retired && (recipe !== null || !exposed);
}

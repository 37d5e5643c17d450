// Once a round has closed, its problems and the testcases that it scored can go into practice.
import type { Actor } from '../audit.js';
import type { Store } from '../judge.js';
import { type Problem, updateProblem } from '../problems/problems.js';
import { Refusal } from '../refusal.js';
import type { Round } from '../rounds/rounds.js';
import { scoredOn, sheetsOf } from '../sheets/sheets.js';
import { updateTestcase } from '../testcases/edit.js';
import { type Testcase, testcasesOf } from '../testcases/testcases.js';
import { changeProblem } from './problems.js';

export interface Opening {
  problem: Problem;
  /** Those of the round's testcases that are kept for rounds. One that has a new input by now stays secret. */
  kept: Testcase[];
}

/** Empty until the round has closed, and once all of it is in practice. */
export function openingsOf(store: Store, round: Round): Opening[] {
  if (store.clock() < round.closesAt) return [];
  return sheetsOf(store, round).flatMap((sheet) => {
    const { problem } = sheet;
    const scored = new Map(scoredOn(sheet).map(({ id, version }) => [id, version]));
    const kept = testcasesOf(store, problem).filter(
      ({ id, version, use, retired }) => scored.get(id) === version && use === 'rounds' && !retired,
    );
    return kept.length > 0 || !problem.published ? { problem, kept } : [];
  });
}

export function openForPractice(store: Store, admin: Actor, round: Round): void {
  const openings = openingsOf(store, round);
  if (openings.length === 0)
    throw new Refusal('The round has not closed, or its problems are in practice already.', { status: 409 });
  store.db.transaction(() => {
    for (const { problem, kept } of openings) {
      changeProblem(store, admin, problem, `Opened ${problem.slug} for practice after "${round.title}"`, () => {
        for (const testcase of kept) updateTestcase(store, problem, testcase, { use: 'practice' });
        updateProblem(store, { ...problem, published: 1 });
      });
    }
  });
}

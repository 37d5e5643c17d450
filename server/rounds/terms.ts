import type { Store } from '../judge.js';
import { problemById } from '../problems/problems.js';
import { currentTerms, sheetOf, type Terms } from '../testcases/sheets.js';
import { suitsRounds, testcasesOf } from '../testcases/testcases.js';
import type { Round } from './rounds.js';

/**
 * The terms that the round would have if they were fixed now.
 * Once it has started, it keeps a testcase that has since been opened for practice.
 */
export function freshTerms(store: Store, round: Round, problemId: number): Terms[] {
  const problem = problemById(store, problemId);
  const started = round.startsAt <= store.clock();
  const held = new Set(started ? sheetOf(store, round.id, problemId).testcases.map(({ id }) => id) : []);
  return testcasesOf(store, problem)
    .filter((testcase) => suitsRounds(held.has(testcase.id) ? { ...testcase, exposed: 0 } : testcase))
    .map((testcase) => currentTerms(problem, testcase));
}

export function storeTerms(store: Store, roundId: number, problemId: number, terms: Terms[]): void {
  store.db.run(
    'DELETE FROM roundTestcases WHERE roundId = ? AND testcaseId IN (SELECT id FROM testcases WHERE problemId = ?)',
    roundId,
    problemId,
  );
  for (const testcase of terms) {
    store.db.run(
      'INSERT INTO roundTestcases VALUES (@roundId, @id, @points, @recipe, @version, @countsFrom, @replacedAt, @strict, @flags)',
      { ...testcase, roundId },
    );
  }
  store.cache.clear();
}

export function fixTerms(store: Store, round: Round, problemId: number): void {
  storeTerms(store, round.id, problemId, freshTerms(store, round, problemId));
}

/** What has been edited since the round fixed its terms for a problem, a line for each testcase. */
export function editsSinceStart(store: Store, round: Round, problemId: number): string[] {
  const fixed = sheetOf(store, round.id, problemId).testcases.filter(({ sample }) => !sample);
  const fresh = freshTerms(store, round, problemId);
  const gone = fixed
    .filter(({ id }) => !fresh.some((terms) => terms.id === id))
    .map(({ name }) => `${name} is no longer graded`);
  const changed = fresh.flatMap((now) => {
    const then = fixed.find(({ id }) => id === now.id);
    if (!then) return `${now.name} is new`;
    return [
      then.version !== now.version && `${now.name} has a new input`,
      then.points !== now.points && `${now.name} is worth ${now.points} points instead of ${then.points}`,
      (then.strict !== now.strict || then.flags !== now.flags) && `${now.name} is checked by other rules`,
    ].filter((line) => line !== false);
  });
  return [...changed, ...gone];
}

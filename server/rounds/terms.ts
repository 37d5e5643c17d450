import type { Store } from '../judge.js';
import { problemById } from '../problems/problems.js';
import { currentTerms, scoredOn, sheetOf, type Terms } from '../testcases/sheets.js';
import { suitsRounds, testcasesOf } from '../testcases/testcases.js';
import type { Round } from './rounds.js';

/** The terms that the round would have if they were fixed now. */
export function freshTerms(store: Store, round: Round, problemId: number): Terms[] {
  const problem = problemById(store, problemId);
  const now = store.clock();
  const fixed = round.startsAt <= now ? scoredOn(sheetOf(store, round.id, problemId)) : [];
  return testcasesOf(store, problem).flatMap((testcase) => {
    const held = fixed.find(({ id }) => id === testcase.id);
    // Once it has started, it keeps a testcase that has since been opened for practice.
    if (!round.testcaseIds.includes(testcase.id) || !suitsRounds(held ? { ...testcase, exposed: 0 } : testcase))
      return [];
    const terms = currentTerms(problem, testcase);
    // Once it has closed, nobody could solve a new input, which may be meant for a later round.
    return held && round.closesAt <= now
      ? { ...held, points: terms.points, strict: terms.strict, flags: terms.flags }
      : terms;
  });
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
  const fixed = scoredOn(sheetOf(store, round.id, problemId));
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

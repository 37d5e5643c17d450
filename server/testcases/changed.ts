import { PRACTICE, type Store } from '../judge.js';
import type { Problem } from '../problems/problems.js';
import { comingRounds } from '../rounds/choices.js';
import { fixTerms } from '../rounds/terms.js';
import { rebuildStandings } from '../standings/standings.js';

/** Brings along all that follows a problem's testcases. Every change to them, or to the problem, ends here. */
export function testcasesChanged(store: Store, problem: Problem): void {
  store.db.run(
    "UPDATE testcases SET exposed = 1 WHERE problemId = ? AND use != 'rounds' AND NOT retired AND (SELECT published FROM problems WHERE id = problemId)",
    problem.id,
  );
  store.cache.clear();
  for (const round of comingRounds(store, problem.id)) fixTerms(store, round, problem.id);
  rebuildStandings(store, PRACTICE, problem.id);
}

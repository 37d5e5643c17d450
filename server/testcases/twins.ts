// One problem may be stored twice, as when its package is imported under another short name.
import type { Store } from '../judge.js';
import type { Problem } from '../problems/problems.js';
import { CORRECTED_ANSWERS } from './versions.js';

/** Unrelated problems share a shorter input and its answer by chance. */
const MIN_BYTES = 100;

/** By the id of each other problem: the keys of the inputs that it shares with this one, answers and all. */
export function twinsOf(store: Store, problem: Pick<Problem, 'id'>): Map<number, Set<string>> {
  return store.db.cached(['testcases', CORRECTED_ANSWERS], `twins ${problem.id}`, () => {
    const rows = store.db.all<{ problemId: number; inputKey: string }>(
      `SELECT other.problemId, own.inputKey FROM testcases
       CROSS JOIN versions AS own ON own.testcaseId = testcases.id AND own.userId IS NULL
       CROSS JOIN blobs ON blobs.id = own.inputId AND size >= ${MIN_BYTES}
       CROSS JOIN versions AS twin ON twin.inputKey = own.inputKey AND +twin.expectedId = own.expectedId
       JOIN testcases AS other ON other.id = twin.testcaseId
       WHERE testcases.problemId = @id AND other.problemId != @id`,
      problem,
    );
    const byProblem = Map.groupBy(rows, ({ problemId }) => problemId);
    return new Map([...byProblem].map(([id, shared]) => [id, new Set(shared.map(({ inputKey }) => inputKey))]));
  });
}

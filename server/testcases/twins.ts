// One problem may be stored twice, as when its package is imported under another short name.
import type { Store } from '../judge.js';
import type { Problem } from '../problems/problems.js';
import { CORRECTED_ANSWERS } from './versions.js';

/** Unrelated problems share a shorter input and its answer by chance. */
const MIN_BYTES = 100;

export const TWIN_TABLES = ['problems', 'testcases', CORRECTED_ANSWERS];

/** By the id of each other problem: the inputs that it shares with this one, if the answer or the title is the same too. */
export function twinsOf(store: Store, problem: Pick<Problem, 'id'>): Map<number, Set<string>> {
  return store.db.cached(TWIN_TABLES, `twins ${problem.id}`, () => {
    const rows = store.db.all<{ problemId: number; inputKey: string }>(
      `SELECT other.problemId, own.inputKey FROM testcases
       CROSS JOIN versions AS own ON own.testcaseId = testcases.id AND own.userId IS NULL
       CROSS JOIN blobs ON blobs.id = own.inputId AND size >= ${MIN_BYTES}
       CROSS JOIN versions AS twin ON twin.inputKey = own.inputKey
       JOIN testcases AS other ON other.id = twin.testcaseId
       WHERE testcases.problemId = @id AND other.problemId != @id AND (
         +twin.expectedId = own.expectedId OR (SELECT count(DISTINCT title) = 1 FROM problems WHERE id IN (@id, other.problemId))
       )`,
      problem,
    );
    const byProblem = Map.groupBy(rows, ({ problemId }) => problemId);
    return new Map([...byProblem].map(([id, shared]) => [id, new Set(shared.map(({ inputKey }) => inputKey))]));
  });
}

// Testcases with the same input. Whatever is public about one is public about the other.
import type { Store } from '../judge.js';
import type { Use } from './testcases.js';

export interface Twin {
  id: number;
  name: string;
  use: Use;
}

/** The problem's testcases that have this input now, and the samples that have ever had it. */
export function twinsOf(store: Store, problemId: number, inputId: number | undefined): Twin[] {
  return store.db.all(
    `SELECT DISTINCT testcases.id, name, use FROM versions JOIN testcases ON testcases.id = testcaseId
     WHERE inputId = ? AND problemId = ? AND (use = 'sample' OR (number = version AND NOT retired))`,
    inputId ?? null,
    problemId,
  );
}

/** Why an input cannot be put to this use beside its twins. */
export function twinFault(twins: Twin[], use: Use): string | undefined {
  const twin = twins.find((candidate) => candidate.use !== use);
  if (!twin) return undefined;
  if (twin.use === 'sample')
    return `it is the input of the sample "${twin.name}", whose answer is public, so it can never be graded.`;
  if (use === 'rounds')
    return `it is the input of "${twin.name}", which is open for practice, so a round cannot score it.`;
  return `it is the input of the graded testcase "${twin.name}", which it would give away.`;
}

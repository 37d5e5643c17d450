import type { Store } from '../judge.js';
import type { Testcase } from './testcases.js';

/** Runs inside `changeProblem`, which brings the sheets and scores along. */
export function setRetired(store: Store, testcases: Testcase[], retired: boolean): void {
  for (const { id } of testcases) store.db.run('UPDATE testcases SET retired = ? WHERE id = ?', Number(retired), id);
}

/** Its versions go with it. Retire it first, which takes it off its sheets. */
export function removeTestcase(store: Store, { id }: Testcase): void {
  store.db.run('DELETE FROM testcases WHERE id = ?', id);
}

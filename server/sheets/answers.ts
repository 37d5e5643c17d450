// A corrected answer must not change verdicts unseen. So a sheet that has outputs for that input "holds" the old
// answer, and goes on judging by it until the sheet is rejudged.
import type { Solved } from '../../solvers/tasks/prepare.js';
import type { Store } from '../judge.js';
import { sharedVersion, storeAnswer, type Version } from '../testcases/versions.js';
import { SHEET_TABLES, type Sheet } from './sheets.js';

interface HeldAnswer extends Pick<Version, 'expectedId' | 'expectedSize'> {
  versionId: number;
  testcase: string;
}

export function heldAnswers(store: Store, sheet: Sheet): HeldAnswer[] {
  return store.db.cached(SHEET_TABLES, `held answers ${sheet.id}`, () =>
    store.db.all(
      `SELECT versionId, heldAnswers.expectedId, size AS expectedSize, name AS testcase
       FROM heldAnswers JOIN blobs ON blobs.id = heldAnswers.expectedId
       JOIN versions ON versions.id = versionId JOIN testcases ON testcases.id = testcaseId
       WHERE heldAnswers.sheetId = ? AND heldAnswers.expectedId != versions.expectedId`,
      sheet.id,
    ),
  );
}

/** The version with the answer that this sheet judges by. */
export function asJudgedOn(store: Store, sheet: Sheet, version: Version): Version {
  const held = heldAnswers(store, sheet).find(({ versionId }) => versionId === version.id);
  return held ? { ...version, expectedId: held.expectedId, expectedSize: held.expectedSize } : version;
}

/** `versionIds` share one input. A sheet that has no output for any of them takes the new answer at once. */
export function correctAnswer(store: Store, versionIds: number[], answer: Solved): void {
  store.db.run(
    `INSERT OR IGNORE INTO heldAnswers SELECT judged.sheetId, versions.id, expectedId
     FROM json_each(@ids) CROSS JOIN versions ON versions.id = value
     JOIN (SELECT DISTINCT sheetId FROM json_each(@ids) CROSS JOIN outputs ON versionId = value) AS judged
     ON versions.sheetId IS NULL OR versions.sheetId = judged.sheetId`,
    { ids: JSON.stringify(versionIds) },
  );
  for (const id of versionIds) storeAnswer(store, id, answer);
}

/** A copy that is dealt while the sheet holds its variant's old answer is judged by that answer too. */
export function holdAsItsVariant(store: Store, sheet: Sheet, copy: Version): void {
  const variant = sharedVersion(store, { id: copy.testcaseId, version: copy.number }, copy.variant);
  const { expectedId } = asJudgedOn(store, sheet, variant);
  if (expectedId !== copy.expectedId)
    store.db.run('INSERT INTO heldAnswers VALUES (?, ?, ?)', sheet.id, copy.id, expectedId);
}

export function releaseAnswers(store: Store, sheet: Sheet): void {
  store.db.run('DELETE FROM heldAnswers WHERE sheetId = ?', sheet.id);
}

// A corrected answer must not change verdicts unseen. So a sheet that has outputs for that input "holds" the old
// answer, and goes on judging by it until the sheet is rejudged.
import type { Solved } from '../../solvers/tasks/prepare.js';
import type { Store } from '../judge.js';
import type { Problem } from '../problems/problems.js';
import { storeAnswer, type Version } from '../testcases/versions.js';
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

/** A sheet that has no output for the version takes the new answer at once. */
export function correctAnswer(store: Store, problem: Problem, version: Version, answer: Solved): void {
  store.db.run(
    `INSERT OR IGNORE INTO heldAnswers SELECT id, @id, @expectedId FROM sheets
     WHERE problemId = @problemId AND EXISTS (
       SELECT 1 FROM outputs WHERE sheetId = sheets.id AND versionId = @id ${version.userId ? 'AND userId = @userId' : ''}
     )`,
    { ...version, problemId: problem.id },
  );
  storeAnswer(store, version.id, answer);
}

export function releaseAnswers(store: Store, sheet: Sheet): void {
  store.db.run('DELETE FROM heldAnswers WHERE sheetId = ?', sheet.id);
}

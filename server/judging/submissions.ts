// Reading stored submissions. What a viewer may see of them is decided in access.ts.
import type { Store } from '../judge.js';
import { type Sheet, sheetById } from '../sheets/sheets.js';
import { blobData } from '../storage/blobs.js';
import type { Flag } from '../storage/database.js';
import { versionById } from '../testcases/versions.js';
import type { LeftOut } from './intake.js';
import type { Judgement, OutputToJudge, Verdict } from './judgement.js';

export interface Output extends Judgement {
  id: number;
  submissionId: number;
  userId: number;
  sheetId: number;
  testcase: string;
  versionId: number;
  sample: Flag;
  counts: Flag;
  blobId: number;
  size: number;
  inputId: number;
  inputSize: number;
  /** The answer that it was judged by. Absent when the viewer may not see that. */
  expectedId?: number;
}

export interface ListedSubmission {
  id: number;
  userId: number;
  user: string;
  sheetId: number;
  arrivedAt: number;
  verdict: Verdict;
  accepted: number;
  outputCount: number;
}

export interface Submission extends ListedSubmission {
  sheet: Sheet;
  outputs: Output[];
  skipped: LeftOut[];
}

export interface SubmissionFilter {
  userId?: number;
  sheetIds?: number[];
  verdict?: Verdict;
}

const LISTED = 'submissions.id, userId, name AS user, sheetId, arrivedAt, verdict, accepted, outputs AS outputCount';

function outputsWhere(store: Store, condition: string, ...values: number[]): Output[] {
  return store.db
    .all<Omit<Output, 'feedback' | 'free'> & { feedback: string; free: Flag }>(
      `SELECT outputs.id, submissionId, outputs.userId, outputs.sheetId, name AS testcase, outputs.versionId, sample, counts,
              verdict, score, free, copiedFrom, feedback, blobId, file.size, inputId, input.size AS inputSize,
              coalesce(held.expectedId, versions.expectedId) AS expectedId
       FROM outputs CROSS JOIN testcases ON testcases.id = outputs.testcaseId JOIN versions ON versions.id = outputs.versionId
       JOIN blobs AS file ON file.id = blobId JOIN blobs AS input ON input.id = inputId
       LEFT JOIN heldAnswers AS held ON held.sheetId = outputs.sheetId AND held.versionId = outputs.versionId
       WHERE ${condition} ORDER BY outputs.id`,
      values,
    )
    .map((output) => ({ ...output, free: output.free === 1, feedback: JSON.parse(output.feedback) }));
}

export function outputById(store: Store, id: number): Output {
  return outputsWhere(store, 'outputs.id = ?', id)[0] as Output;
}

/** The outputs with a judge error that the judge will try again by itself. */
export function unjudgedOutputs(store: Store): Output[] {
  return outputsWhere(store, "verdict = 'judge-error' AND feedback ->> 'stuck' IS NULL");
}

/** Counts the outputs with a judge error that the judge has stopped trying, of one problem or of all. */
export function countStuckOutputs(store: Store, problem?: { id: number }): number {
  const { count } = store.db.get(
    `SELECT count(*) AS count FROM outputs INDEXED BY outputsToRetry CROSS JOIN sheets ON sheets.id = sheetId
     WHERE verdict = 'judge-error' AND feedback ->> 'stuck' AND problemId = coalesce(?, problemId)`,
    problem?.id ?? null,
  ) as { count: number };
  return count;
}

export function outputIdsOn(store: Store, sheet: Sheet, after: number): number[] {
  const rows = store.db.all<{ id: number }>('SELECT id FROM outputs WHERE sheetId = ? AND +id > ?', sheet.id, after);
  return rows.map(({ id }) => id).sort((first, second) => first - second);
}

/** A stored output, ready to be judged again on `sheet` by its version's latest answer. */
export function toJudgeAgain(store: Store, sheet: Sheet, output: Output): OutputToJudge {
  const file = { size: output.size, data: blobData(store.db, output.blobId) };
  return {
    sheet,
    version: versionById(store, output.versionId),
    userId: output.userId,
    sample: output.sample === 1,
    file,
  };
}

export function earlierVerdictsOf(
  store: Store,
  output: Output,
): { replacedAt: number; verdict: Verdict; score: number }[] {
  return store.db.all(
    'SELECT replacedAt, verdict, score FROM earlierVerdicts WHERE outputId = ? ORDER BY rowid',
    output.id,
  );
}

export function findSubmission(store: Store, id: number): Submission | undefined {
  const row = store.db.get<ListedSubmission & { skipped: string }>(
    `SELECT ${LISTED}, skipped FROM submissions JOIN users ON users.id = userId WHERE submissions.id = ?`,
    id,
  );
  if (!row) return undefined;
  const outputs = outputsWhere(store, 'submissionId = ?', id);
  return { ...row, sheet: sheetById(store, row.sheetId), skipped: JSON.parse(row.skipped), outputs };
}

/** Newest first. */
export function listSubmissions(
  store: Store,
  filter: SubmissionFilter,
  before: number,
  count: number,
): ListedSubmission[] {
  const conditions = [
    filter.userId !== undefined && 'userId = @userId',
    filter.sheetIds && 'sheetId IN (SELECT value FROM json_each(@sheetIds))',
    filter.verdict && 'verdict = @verdict',
  ].filter(Boolean);
  // The first condition narrows the search most. A "+" before the others keeps SQLite from using their indexes.
  const where = conditions.map((condition, index) => `AND ${index > 0 ? '+' : ''}${condition}`).join(' ');
  return store.db.all(
    `SELECT ${LISTED} FROM submissions CROSS JOIN users ON users.id = userId
     WHERE submissions.id < @before ${where} ORDER BY submissions.id DESC LIMIT @count`,
    { ...filter, sheetIds: JSON.stringify(filter.sheetIds ?? []), before, count },
  );
}

export interface Copy {
  id: number;
  submissionId: number;
  arrivedAt: number;
  user: string;
  owner: string;
  problem: string;
  testcase: string;
  round: string | null;
}

/** Outputs that were right for someone else's input, newest first. */
export function listCopies(store: Store, before: number, count: number): Copy[] {
  return store.db.all(
    `SELECT outputs.id, submissionId, arrivedAt, sender.name AS user, owner.name AS owner, problems.title AS problem,
            testcases.name AS testcase, rounds.title AS round
     FROM outputs INDEXED BY outputsCopied CROSS JOIN versions ON versions.id = copiedFrom
     JOIN users AS sender ON sender.id = outputs.userId JOIN users AS owner ON owner.id = versions.userId
     JOIN testcases ON testcases.id = outputs.testcaseId JOIN problems ON problems.id = testcases.problemId
     JOIN sheets ON sheets.id = outputs.sheetId LEFT JOIN rounds ON rounds.id = roundId
     WHERE copiedFrom IS NOT NULL AND outputs.id < ? ORDER BY outputs.id DESC LIMIT ?`,
    before,
    count,
  );
}

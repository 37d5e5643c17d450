// Reading stored submissions. What a viewer may see of them is decided in access.ts.
import type { User } from '../accounts/users.js';
import type { Skipped } from '../files/upload.js';
import type { Store } from '../judge.js';
import type { Verdict } from '../standings/scoring.js';
import type { Flag } from '../storage/database.js';
import { type Sheet, sheetOf } from '../testcases/sheets.js';

/** From the best to the worst. A submission is listed under the worst of its outputs' verdicts. */
export const VERDICTS = ['accepted', 'judge-error', 'presentation-error', 'wrong-answer'] as const;

export interface Feedback {
  message?: string;
  case?: number;
  line?: number;
  reason?: string;
  found?: string;
  expected?: string;
  mistakes?: string[];
}

export interface Output {
  id: number;
  testcaseId: number;
  testcase: string;
  sample: Flag;
  counts: Flag;
  verdict: Verdict;
  feedback: Feedback;
  blobId: number;
  inputId: number;
  inputSize: number;
  /** Absent when the viewer may not see the expected output. */
  expectedId?: number;
  copiedFrom: number | null;
}

export interface ListedSubmission {
  id: number;
  userId: number;
  user: string;
  problemId: number;
  roundId: number;
  arrivedAt: number;
  verdict: Verdict;
  accepted: number;
  outputCount: number;
}

export interface Submission extends ListedSubmission {
  sheet: Sheet;
  outputs: Output[];
  skipped: Skipped[];
  sourceName: string | null;
  sourceId: number | null;
}

export interface SubmissionFilter {
  userId?: number;
  problemId?: number;
  roundId?: number;
  verdict?: Verdict;
}

const LISTED =
  'submissions.id, userId, name AS user, problemId, roundId, arrivedAt, verdict, accepted, outputs AS outputCount';

export function findSubmission(store: Store, id: number): Submission | undefined {
  const row = store.db.get<ListedSubmission & Pick<Submission, 'sourceName' | 'sourceId'> & { skipped: string }>(
    `SELECT ${LISTED}, skipped, sourceName, sourceId FROM submissions JOIN users ON users.id = userId WHERE submissions.id = ?`,
    id,
  );
  if (!row) return undefined;
  const outputs = store.db.all<Omit<Output, 'feedback'> & { feedback: string }>(
    `SELECT outputs.id, outputs.testcaseId, name AS testcase, use = 'sample' AS sample, counts, verdict, feedback, blobId,
            inputId, size AS inputSize, expectedId, copiedFrom
     FROM outputs JOIN testcases ON testcases.id = outputs.testcaseId JOIN versions ON versions.id = versionId JOIN blobs ON blobs.id = inputId
     WHERE submissionId = ? ORDER BY outputs.id`,
    id,
  );
  return {
    ...row,
    sheet: sheetOf(store, row.roundId, row.problemId),
    skipped: JSON.parse(row.skipped),
    outputs: outputs.map((output) => ({ ...output, feedback: JSON.parse(output.feedback) })),
  };
}

/** Newest first. An admin gets everyone's; anyone else their own, whatever the filter says. */
export function listSubmissions(
  store: Store,
  viewer: User,
  filter: SubmissionFilter,
  before: number,
  count: number,
): ListedSubmission[] {
  const wanted = { ...filter, userId: viewer.admin ? filter.userId : viewer.id };
  const columns = (['userId', 'roundId', 'problemId', 'verdict'] as const).filter(
    (column) => wanted[column] !== undefined,
  );
  // The first column is the most telling, and a "+" keeps SQLite from taking another's index instead.
  const conditions = columns.map((column, index) => `AND ${index > 0 ? '+' : ''}${column} = @${column}`).join(' ');
  return store.db.all(
    `SELECT ${LISTED} FROM submissions CROSS JOIN users ON users.id = userId
     WHERE submissions.id < @before ${conditions} ORDER BY submissions.id DESC LIMIT @count`,
    { ...wanted, before, count },
  );
}

export function sourcesOfRound(
  store: Store,
  roundId: number,
): { id: number; user: string; slug: string; sourceName: string; sourceId: number }[] {
  return store.db.all(
    `SELECT submissions.id, name AS user, slug, sourceName, sourceId
     FROM submissions JOIN users ON users.id = userId JOIN problems ON problems.id = problemId
     WHERE roundId = ? AND sourceId IS NOT NULL ORDER BY nameKey, slug, submissions.id`,
    roundId,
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
     JOIN testcases ON testcases.id = outputs.testcaseId JOIN problems ON problems.id = problemId
     LEFT JOIN rounds ON rounds.id = outputs.roundId
     WHERE copiedFrom IS NOT NULL AND outputs.id < ? ORDER BY outputs.id DESC LIMIT ?`,
    before,
    count,
  );
}

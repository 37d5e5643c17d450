// Writing verdicts. Every function here runs inside the caller's transaction.
import type { Packed } from '../../solvers/packed.js';
import type { Skipped } from '../files/upload.js';
import type { Store } from '../judge.js';
import { inMiB, LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import type { Verdict } from '../standings/scoring.js';
import { refreshStanding } from '../standings/standings.js';
import { storeBlob } from '../storage/blobs.js';
import { type Sheet, sheetOf } from '../testcases/sheets.js';
import { type ListedSubmission, VERDICTS } from './submissions.js';
import type { Judgement } from './verdict.js';

export interface JudgedOutput extends Judgement {
  testcaseId: number;
  versionId: number;
  counts: boolean;
  file: Packed;
}

export interface NewSubmission {
  sheet: Sheet;
  userId: number;
  arrivedAt: number;
  outputs: JudgedOutput[];
  skipped: Skipped[];
  source: { name: string; file: Packed } | undefined;
  repeatKey: string | null;
}

/** A stored output, as far as changing its verdict needs it. */
export interface StoredOutput {
  id: number;
  submissionId: number;
  problemId: number;
  roundId: number;
  userId: number;
  testcaseId: number;
  versionId: number;
  blobId: number;
  size: number;
  verdict: Verdict;
  feedback: string;
}

export const STORED_OUTPUTS = `
  SELECT outputs.id, submissionId, problemId, roundId, userId, testcaseId, versionId, blobId, size, verdict, feedback
  FROM outputs JOIN testcases ON testcases.id = testcaseId JOIN blobs ON blobs.id = blobId`;

export function overQuota(): Refusal {
  const quota = inMiB(LIMITS.quotaBytes);
  return new Refusal(
    `This would take your stored files past the limit of ${quota}, compressed. Practice and each round have that much.`,
    { status: 413 },
  );
}

function chargeQuota(store: Store, { userId, sheet }: NewSubmission, bytes: number): void {
  const { usedBytes } = store.db.get(
    'INSERT INTO quotas VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET usedBytes = usedBytes + excluded.usedBytes RETURNING usedBytes',
    userId,
    sheet.roundId,
    bytes,
  ) as { usedBytes: number };
  if (usedBytes > LIMITS.quotaBytes) throw overQuota();
}

function summarise(outputs: { verdict: Verdict }[]): [verdict: Verdict | undefined, accepted: number] {
  return [
    VERDICTS.findLast((worst) => outputs.some(({ verdict }) => verdict === worst)),
    outputs.filter(({ verdict }) => verdict === 'accepted').length,
  ];
}

function recordMistakes(
  store: Store,
  outputId: number,
  problemId: number,
  userId: number,
  { feedback }: Judgement,
): void {
  for (const mistake of feedback.mistakes ?? [])
    store.db.run('INSERT INTO mistakesMade VALUES (?, ?, ?, ?)', outputId, mistake, problemId, userId);
}

export function recordSubmission(store: Store, submission: NewSubmission): number {
  const { db } = store;
  const { userId, arrivedAt, outputs, source } = submission;
  const { roundId, problem } = submission.sheet;
  const keep = (file: Packed): number => storeBlob(db, file, (bytes) => chargeQuota(store, submission, bytes));
  const id = db.run(
    `INSERT INTO submissions (userId, problemId, roundId, arrivedAt, verdict, accepted, outputs, skipped, sourceName, sourceId, repeatKey)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    [userId, problem.id, roundId, arrivedAt, ...summarise(outputs), outputs.length, JSON.stringify(submission.skipped)],
    [source?.name ?? null, source ? keep(source.file) : null, submission.repeatKey],
  );
  for (const output of outputs) {
    const outputId = db.run(
      `INSERT INTO outputs (submissionId, userId, roundId, arrivedAt, testcaseId, versionId, blobId, counts, verdict, feedback, copiedFrom)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      [id, userId, roundId, arrivedAt, output.testcaseId, output.versionId, keep(output.file)],
      [Number(output.counts), output.verdict, JSON.stringify(output.feedback), output.copiedFrom],
    );
    recordMistakes(store, outputId, problem.id, userId, output);
  }
  // The sheet is read again: an admin may have changed it while the outputs were being checked.
  if (outputs.some(({ counts, verdict }) => counts && (submission.sheet.round || verdict === 'accepted'))) {
    refreshStanding(store, sheetOf(store, roundId, problem.id), userId);
  }
  return id;
}

/** The id of the submission that a request repeats, if any. It keeps the earlier arrival, whichever was stored first. */
export function joinRepeat(store: Store, repeatKey: string, arrivedAt: number): number | undefined {
  const stored = store.db.get<ListedSubmission>(
    'SELECT id, userId, problemId, roundId, arrivedAt FROM submissions WHERE repeatKey = ?',
    repeatKey,
  );
  if (stored && arrivedAt < stored.arrivedAt) {
    store.db.run('UPDATE submissions SET arrivedAt = ? WHERE id = ?', arrivedAt, stored.id);
    store.db.run('UPDATE outputs SET arrivedAt = ? WHERE submissionId = ?', arrivedAt, stored.id);
    refreshStanding(store, sheetOf(store, stored.roundId, stored.problemId), stored.userId);
  }
  return stored?.id;
}

/** Gives stored outputs new verdicts, with all that follows from them. */
export function reviseVerdicts(store: Store, revisions: { output: StoredOutput; judgement: Judgement }[]): void {
  const { db } = store;
  for (const { output, judgement } of revisions) {
    // What could not be checked on arrival may turn out to be no real attempt. It has a receipt, so it stays, at no cost.
    const excuse = output.verdict === 'judge-error' ? judgement.refusal : undefined;
    const feedback = excuse ? { message: `Not counted: ${excuse}` } : judgement.feedback;
    db.run('UPDATE outputs SET verdict = ?, feedback = ?, copiedFrom = ?, counts = counts AND ? WHERE id = ?', [
      judgement.verdict,
      JSON.stringify(feedback),
      judgement.copiedFrom,
      Number(!excuse),
      output.id,
    ]);
    db.run('DELETE FROM mistakesMade WHERE outputId = ?', output.id);
    recordMistakes(store, output.id, output.problemId, output.userId, { ...judgement, feedback });
  }
  for (const id of new Set(revisions.map(({ output }) => output.submissionId))) {
    const verdicts = db.all<{ verdict: Verdict }>('SELECT verdict FROM outputs WHERE submissionId = ?', id);
    db.run('UPDATE submissions SET verdict = ?, accepted = ? WHERE id = ?', summarise(verdicts), id);
  }
  const affected = new Map(
    revisions.map(({ output }) => [`${output.roundId} ${output.problemId} ${output.userId}`, output]),
  );
  for (const { roundId, problemId, userId } of affected.values())
    refreshStanding(store, sheetOf(store, roundId, problemId), userId);
}

// Writing judgements. Every function here runs inside the caller's transaction, which then refreshes the standings.
import type { Packed } from '../../solvers/packed.js';
import type { Store } from '../judge.js';
import { inMiB, LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import type { Sheet } from '../sheets/sheets.js';
import { storeBlob } from '../storage/blobs.js';
import type { LeftOut } from './intake.js';
import { type Judgement, type OutputToJudge, VERDICTS, type Verdict } from './judgement.js';
import type { NewSourceFile } from './sources.js';
import type { Output } from './submissions.js';

export interface NewOutput extends OutputToJudge {
  file: Packed;
  judgement: Judgement;
}

export interface NewSubmission {
  sheet: Sheet;
  userId: number;
  /** False for staff. */
  counts: boolean;
  arrivedAt: number;
  outputs: NewOutput[];
  skipped: LeftOut[];
  source: NewSourceFile[];
  repeatKey: string | null;
}

export interface Revision {
  output: Output;
  judgement: Judgement;
}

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
    String(sheet.round?.id ?? 'practice'),
    bytes,
  ) as { usedBytes: number };
  if (usedBytes > LIMITS.quotaBytes) throw overQuota();
}

function summarise(judgements: { verdict: Verdict }[]): [verdict: Verdict | undefined, accepted: number] {
  return [
    VERDICTS.findLast((worst) => judgements.some(({ verdict }) => verdict === worst)),
    judgements.filter(({ verdict }) => verdict === 'accepted').length,
  ];
}

const JUDGEMENT_COLUMNS = 'verdict, score, free, copiedFrom, feedback';

function judgementValues({ verdict, score, free, copiedFrom, feedback }: Judgement): unknown[] {
  return [verdict, score, Number(free), copiedFrom, JSON.stringify(feedback)];
}

function recordMistakes(store: Store, outputId: number, sheet: Sheet, userId: number, { feedback }: Judgement): void {
  if (feedback.tentative) return;
  for (const mistake of feedback.mistakes ?? [])
    store.db.run('INSERT OR IGNORE INTO mistakesMade VALUES (?, ?, ?, ?)', outputId, mistake, sheet.problem.id, userId);
}

function recordRightOutput(store: Store, versionId: number, { fingerprint }: Judgement): void {
  if (fingerprint) store.db.run('INSERT OR IGNORE INTO rightOutputs VALUES (?, ?)', fingerprint, versionId);
}

export function recordSubmission(store: Store, submission: NewSubmission): number {
  const { db } = store;
  const { sheet, userId, counts, arrivedAt, outputs, source } = submission;
  const keep = (file: Packed): number => storeBlob(db, file, (bytes) => chargeQuota(store, submission, bytes));
  const id = db.run(
    `INSERT INTO submissions (userId, sheetId, arrivedAt, verdict, accepted, outputs, skipped, repeatKey)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
    [userId, sheet.id, arrivedAt, ...summarise(outputs.map(({ judgement }) => judgement)), outputs.length],
    [JSON.stringify(submission.skipped), submission.repeatKey],
  );
  for (const { name, file } of source) db.run('INSERT INTO sourceFiles VALUES (?, ?, ?)', id, name, keep(file));
  for (const { version, file, sample, judgement } of outputs) {
    const outputId = db.run(
      `INSERT INTO outputs (submissionId, userId, sheetId, arrivedAt, testcaseId, versionId, blobId, sample, counts,
       ${JUDGEMENT_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      [id, userId, sheet.id, arrivedAt, version.testcaseId, version.id, keep(file), +sample, +(counts && !sample)],
      judgementValues(judgement),
    );
    recordMistakes(store, outputId, sheet, userId, judgement);
    recordRightOutput(store, version.id, judgement);
  }
  return id;
}

/** The id of the submission that a request repeats, if any. It is given the earlier of the two arrival times. */
export function joinRepeat(store: Store, repeatKey: string, arrivedAt: number): number | undefined {
  const stored = store.db.get<{ id: number; arrivedAt: number }>(
    'SELECT id, arrivedAt FROM submissions WHERE repeatKey = ?',
    repeatKey,
  );
  if (stored && arrivedAt < stored.arrivedAt) {
    store.db.run('UPDATE submissions SET arrivedAt = ? WHERE id = ?', arrivedAt, stored.id);
    store.db.run('UPDATE outputs SET arrivedAt = ? WHERE submissionId = ?', arrivedAt, stored.id);
  }
  return stored?.id;
}

/** Whether more than the wording changes. */
export function changesResult({ output, judgement }: Revision): boolean {
  return output.verdict !== judgement.verdict || output.score !== judgement.score;
}

/** Gives outputs of one sheet new judgements. The verdicts that they had are kept for admins to see. */
export function reviseJudgements(store: Store, sheet: Sheet, revisions: Revision[]): void {
  const { db } = store;
  for (const { output, judgement } of revisions) {
    if (changesResult({ output, judgement }) && output.verdict !== 'judge-error')
      db.run('INSERT INTO earlierVerdicts VALUES (?, ?, ?, ?)', output.id, store.clock(), output.verdict, output.score);
    db.run(
      `UPDATE outputs SET (${JUDGEMENT_COLUMNS}) = (?, ?, ?, ?, ?) WHERE id = ?`,
      judgementValues(judgement),
      output.id,
    );
    db.run('DELETE FROM mistakesMade WHERE outputId = ?', output.id);
    recordMistakes(store, output.id, sheet, output.userId, judgement);
    recordRightOutput(store, output.versionId, judgement);
  }
  for (const id of new Set(revisions.map(({ output }) => output.submissionId))) {
    const verdicts = db.all<{ verdict: Verdict }>('SELECT verdict FROM outputs WHERE submissionId = ?', id);
    db.run('UPDATE submissions SET verdict = ?, accepted = ? WHERE id = ?', summarise(verdicts), id);
  }
}

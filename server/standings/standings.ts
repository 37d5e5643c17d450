// Keeps the stored standings equal to what the verdicts give.
import type { Store } from '../judge.js';
import { creditAt } from '../rounds/rounds.js';
import { type Sheet, sheetOf } from '../testcases/sheets.js';
import { markStale } from './ranking.js';
import { type Rule, scoreProblem, type Try } from './scoring.js';

/** In practice only accepted outputs matter, and of those only the first for each version. */
const PRACTICE_TRIES = `
  SELECT submissionId, min(arrivedAt) AS arrivedAt, outputs.testcaseId, number AS version, verdict
  FROM testcases CROSS JOIN outputs ON outputs.testcaseId = testcases.id JOIN versions ON versions.id = versionId
  WHERE problemId = ? AND outputs.roundId = ? AND outputs.userId = ? AND verdict = 'accepted' AND counts
  GROUP BY versionId ORDER BY 2`;

const ROUND_TRIES = `
  SELECT submissionId, arrivedAt, outputs.testcaseId, number AS version, verdict
  FROM testcases CROSS JOIN outputs ON outputs.testcaseId = testcases.id JOIN versions ON versions.id = versionId
  WHERE problemId = ? AND outputs.roundId = ? AND outputs.userId = ? AND counts
  ORDER BY arrivedAt, outputs.id`;

const RESULT = 'score, improvedAt, solvedAt, rejected, pending, gains';
const NEW_RESULT = RESULT.replace(/\w+/g, 'excluded.$&');
/** A row that stays the same is not written, which spares the commit a page. */
const STORE = `
  INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET (${RESULT}) = (${NEW_RESULT}) WHERE (${RESULT}) IS NOT (${NEW_RESULT})`;

function storeStanding(store: Store, sheet: Sheet, userId: number, tries: Try[], rule: Rule): void {
  const key = [sheet.roundId, Number(rule.freezeAt !== null), userId, sheet.problem.id];
  const standing = scoreProblem(sheet.testcases, tries, rule);
  if (standing && (sheet.round || standing.score > 0)) {
    const { score, improvedAt, solvedAt, rejected, pending, gains } = standing;
    store.db.run(STORE, key, [score, improvedAt, solvedAt, rejected, pending, JSON.stringify(gains)]);
  } else {
    store.db.run('DELETE FROM standings WHERE roundId = ? AND frozen = ? AND userId = ? AND problemId = ?', key);
  }
}

/** Scores one user's problem afresh. Call it in the transaction that changes their verdicts. */
export function refreshStanding(store: Store, sheet: Sheet, userId: number): void {
  const { round, roundId, problem } = sheet;
  const tries = store.db.all<Try>(round ? ROUND_TRIES : PRACTICE_TRIES, problem.id, roundId, userId);
  const rule: Rule = {
    scoring: round?.scoring ?? 'points',
    credit: (arrivedAt) => (round ? creditAt(round, userId, arrivedAt) : 100),
    freezeAt: null,
  };
  storeStanding(store, sheet, userId, tries, rule);
  if (round && round.freezeAt !== null)
    storeStanding(store, sheet, userId, tries, { ...rule, freezeAt: round.freezeAt });
  markStale(store, roundId, userId);
}

export function rebuildStandings(store: Store, roundId: number, problemId: number): void {
  const sheet = sheetOf(store, roundId, problemId);
  store.db.run('DELETE FROM standings WHERE roundId = ? AND problemId = ?', roundId, problemId);
  const users = store.db.all<{ userId: number }>(
    'SELECT DISTINCT userId FROM testcases CROSS JOIN outputs ON testcaseId = testcases.id WHERE problemId = ? AND roundId = ?',
    problemId,
    roundId,
  );
  for (const { userId } of users) refreshStanding(store, sheet, userId);
}

export function scoreOf(store: Store, sheet: Sheet, userId: number): { score: number; solvedAt: number | null } {
  const standing = store.db.get<{ score: number; solvedAt: number | null }>(
    'SELECT score, solvedAt FROM standings WHERE roundId = ? AND frozen = 0 AND userId = ? AND problemId = ?',
    sheet.roundId,
    userId,
    sheet.problem.id,
  );
  return standing ?? { score: 0, solvedAt: null };
}

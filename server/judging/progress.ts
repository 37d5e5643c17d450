import type { User } from '../accounts/users.js';
import type { Store } from '../judge.js';
import { creditAt } from '../rounds/rounds.js';
import type { Verdict } from '../standings/scoring.js';
import type { Sheet, Terms } from '../testcases/sheets.js';

export interface Progress {
  /** Of the last accepted output that still counts, or else of the last output. */
  verdict?: Verdict;
  submissionId?: number;
  /** Whether even the first accepted output came too late to earn anything. */
  unscored?: boolean;
  /** Set when the input was replaced and the user has no accepted output for the new one. */
  replaced?: { at: number; points: 'stand' | 'lost' | 'none' };
}

interface Last {
  verdict: Verdict;
  submissionId: number;
  version: number;
  arrivedAt: number;
}

const LAST = `
  SELECT verdict, submissionId, arrivedAt, number AS version FROM outputs JOIN versions ON versions.id = versionId
  WHERE outputs.testcaseId = ? AND outputs.roundId = ? AND outputs.userId = ?`;

/** Where a user stands on one testcase. */
export function progressOn(store: Store, sheet: Sheet, terms: Terms, user: User): Progress {
  const key = [terms.id, sheet.roundId, user.id];
  const accepted = store.db.get<Last>(`${LAST} AND verdict = 'accepted' ORDER BY outputs.id DESC LIMIT 1`, key);
  const stands = accepted !== undefined && accepted.version >= terms.countsFrom;
  const last = stands
    ? accepted
    : store.db.get<Last>(`${LAST} AND number = ? ORDER BY outputs.id DESC LIMIT 1`, key, terms.version);
  const progress: Progress = { verdict: last?.verdict, submissionId: last?.submissionId };
  if (sheet.round && stands && !terms.sample && !user.admin) {
    const first = store.db.get(
      `${LAST} AND verdict = 'accepted' AND number >= ? ORDER BY arrivedAt LIMIT 1`,
      key,
      terms.countsFrom,
    ) as Last;
    progress.unscored = creditAt(sheet.round, user.id, first.arrivedAt) === 0;
  }
  if (terms.replacedAt !== null && terms.replacedAt >= user.createdAt && accepted?.version !== terms.version) {
    const earned = stands ? 'stand' : 'lost';
    progress.replaced = { at: terms.replacedAt, points: accepted && !terms.sample ? earned : 'none' };
  }
  return progress;
}

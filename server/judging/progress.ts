import type { User } from '../accounts/users.js';
import { isStaff } from '../courses/assistants.js';
import type { Store } from '../judge.js';
import { ownWindow } from '../rounds/participants.js';
import { creditAt } from '../rounds/windows.js';
import type { Sheet, Terms } from '../sheets/sheets.js';
import type { Verdict } from './judgement.js';

interface Best {
  verdict: Verdict;
  score: number;
  submissionId: number;
  version: number;
  arrivedAt: number;
}

export interface Progress {
  terms: Terms;
  /** The best output that still counts; of equals, the last. */
  best?: Best;
  /** Set when `best` came too late to earn anything, and no output as good came in time. */
  unscored?: boolean;
  /** Set when the user's input was replaced and they have no accepted output for the new one. */
  replaced?: { at: number; points: 'stand' | 'lost' | 'none' };
}

const OUTPUTS = `
  SELECT verdict, score, submissionId, arrivedAt, number AS version FROM outputs JOIN versions ON versions.id = versionId
  WHERE outputs.sheetId = ? AND outputs.userId = ? AND outputs.testcaseId = ? AND sample <= ? AND number >= ?`;
const BEST = `${OUTPUTS} ORDER BY score DESC, outputs.id DESC LIMIT 1`;
const TRIED = 'SELECT json_group_array(DISTINCT testcaseId) AS ids FROM outputs WHERE sheetId = ? AND userId = ?';

/** Where a user stands on each testcase of a sheet. */
export function progressOn(store: Store, sheet: Sheet, user: User): Progress[] {
  const { round } = sheet;
  const window = round && ownWindow(store, round, user.id);
  const staff = isStaff(store, user, round?.courseId);
  const firstSeenAt = Math.max(user.createdAt, window?.startsAt ?? 0);
  const { ids } = store.db.get(TRIED, sheet.id, user.id) as { ids: string };
  const tried = new Set<number>(JSON.parse(ids));
  return sheet.testcases.map((terms) => {
    // An output that was sent for a sample says nothing of a testcase that is graded now.
    const key = [sheet.id, user.id, terms.id, Number(terms.sample)];
    const bestFrom = (version: number): Best | undefined =>
      tried.has(terms.id) ? store.db.get(BEST, key, version) : undefined;
    const counting = bestFrom(terms.countsFrom);
    const best = counting?.score || counting?.version === terms.version ? counting : undefined;
    const progress: Progress = { terms, best };
    if (round && window && best?.score && !terms.sample && !staff && !creditAt(round, window, best.arrivedAt)) {
      const inTime = `${OUTPUTS} AND score = ? AND arrivedAt < ?`;
      progress.unscored = !store.db.get(inTime, key, terms.countsFrom, best.score, window.lateUntil);
    }
    if (terms.replacedAt !== null && terms.replacedAt >= firstSeenAt && !bestFrom(terms.version)?.score) {
      const earned = best?.score ? 'stand' : 'lost';
      progress.replaced = { at: terms.replacedAt, points: bestFrom(1)?.score && !terms.sample ? earned : 'none' };
    }
    return progress;
  });
}

import { type Judge, MINUTE, SECOND } from '../judge.js';
import { LIMITS } from '../limits.js';
import type { OutputToJudge } from './judgement.js';

/**
 * How long an output must still wait, after many wrong ones on its input. Improving an accepted one is no guessing.
 * The wait is never more than a minute, even if the server's clock has been set back.
 */
export function secondsToWait(judge: Judge, { sheet, version, userId }: OutputToJudge, arrivedAt: number): number {
  if (!judge.rateLimits) return 0;
  const earlier = judge.db.all<{ verdict: string; arrivedAt: number }>(
    `SELECT verdict, arrivedAt FROM outputs
     WHERE sheetId = ? AND userId = ? AND testcaseId = ? AND versionId = ? AND counts
       AND verdict IN ('accepted', 'wrong-answer')
     ORDER BY score DESC, id DESC LIMIT ${LIMITS.wrongOutputsBeforeSlowing}`,
    [sheet.id, userId, version.testcaseId, version.id],
  );
  const [last] = earlier;
  if (!last || earlier.length < LIMITS.wrongOutputsBeforeSlowing) return 0;
  if (earlier.some(({ verdict }) => verdict === 'accepted')) return 0;
  return Math.max(0, Math.ceil((MINUTE - Math.abs(arrivedAt - last.arrivedAt)) / SECOND));
}

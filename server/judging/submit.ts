import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { pack, sha256 } from '../../solvers/packed.js';
import { practiceClosure } from '../access.js';
import type { User } from '../accounts/users.js';
import { type Judge, MINUTE, SECOND } from '../judge.js';
import { LIMITS } from '../limits.js';
import { laneFor, PoolFailure } from '../pool.js';
import { Refusal } from '../refusal.js';
import type { Sheet } from '../testcases/sheets.js';
import { testcasesOf } from '../testcases/testcases.js';
import { versionFor } from '../testcases/versions.js';
import { type Delivery, type Match, matchDelivery, packSource, refusedOutputs } from './intake.js';
import { acceptIfSmallAndRight } from './quick-check.js';
import { type JudgedOutput, joinRepeat, overQuota, recordSubmission } from './record.js';
import { JUDGE_ERROR, type Judgement, judgeOutput } from './verdict.js';

/** Large submissions wait their turn on disk, so that many at once need no more memory than one. */
const oneLargeAtATime = pLimit(1);

function refuseGuessing(judge: Judge, sheet: Sheet, user: User, matches: Match[], arrivedAt: number): void {
  if (!judge.rateLimits || user.admin) return;
  for (const { terms } of matches) {
    const { wrong, lastAt } = judge.db.get(
      `SELECT count(*) AS wrong, max(arrivedAt) AS lastAt FROM outputs
       WHERE testcaseId = ? AND roundId = ? AND userId = ? AND verdict = 'wrong-answer' AND counts`,
      terms.id,
      sheet.roundId,
      user.id,
    ) as { wrong: number; lastAt: number };
    const seconds = Math.ceil((lastAt + MINUTE - arrivedAt) / SECOND);
    if (!terms.sample && wrong >= LIMITS.wrongOutputsBeforeSlowing && seconds > 0) {
      throw new Refusal(
        `After ${LIMITS.wrongOutputsBeforeSlowing} wrong outputs, "${terms.name}" takes one a minute. Try again in ${seconds} s. Nothing was recorded.`,
        { status: 429, retryAfterSeconds: seconds },
      );
    }
  }
}

function asJudgeError(error: unknown): Judgement {
  if (error instanceof PoolFailure) return JUDGE_ERROR;
  throw error;
}

async function judgeMatches(judge: Judge, sheet: Sheet, user: User, matches: Match[]): Promise<JudgedOutput[]> {
  const outputs: JudgedOutput[] = [];
  const refusals: string[] = [];
  let packedBytes = 0;
  for (const { terms, output } of matches) {
    // Small outputs are checked on this thread, so other requests get a turn between them.
    if (outputs.length > 0) await nextTurn();
    const job = { sheet, terms, version: await versionFor(judge, sheet, terms, user), userId: user.id };
    const [accepted, file] = await output
      .read()
      .then((bytes) => Promise.all([acceptIfSmallAndRight(judge, job, bytes), pack(bytes)]));
    packedBytes += file.data.length;
    if (packedBytes > LIMITS.quotaBytes) throw overQuota();
    const judgement = accepted ?? (await judgeOutput(judge, { ...job, output: file }).catch(asJudgeError));
    if (judgement.refusal) refusals.push(`${output.name}: ${judgement.refusal}`);
    // A round keeps its terms for a testcase that became a sample after it closed, so the testcase itself is asked.
    const isPublic = testcasesOf(judge, sheet.problem).some(({ id, use }) => id === terms.id && use === 'sample');
    outputs.push({
      ...judgement,
      testcaseId: terms.id,
      versionId: job.version.id,
      counts: !isPublic && !user.admin,
      file,
    });
  }
  if (refusals.length > 0) throw refusedOutputs(refusals);
  return outputs;
}

/** Judges and stores a submission. Its id comes back only when it is safely on disk. */
export async function submit(judge: Judge, user: User, sheet: Sheet, delivery: Delivery): Promise<number> {
  const closure = sheet.round ? undefined : practiceClosure(judge, user, sheet.problem);
  if (closure) throw new Refusal(closure, { status: 403 });
  const { arrivedAt, nonce } = delivery;
  const { matches, skipped } = matchDelivery(sheet, delivery);
  const source = await packSource(
    delivery.source,
    sheet.round?.requireSource === 1 && matches.some(({ terms }) => !terms.sample),
  );

  async function judgeAndRecord(): Promise<number> {
    const outputs = await judgeMatches(judge, sheet, user, matches);
    // The form can come back from the browser's history with its old nonce, so the content is part of the key.
    const content = outputs.map(({ versionId, file }) => [versionId, file.hash]);
    const repeatKey = nonce
      ? sha256(JSON.stringify([nonce, user.id, sheet.roundId, content, source?.file.hash]))
      : null;
    return judge.db.commit(() => {
      const repeated = repeatKey && joinRepeat(judge, repeatKey, arrivedAt);
      if (repeated) return repeated;
      // Asked only here, where guesses that were sent together can no longer slip past each other.
      refuseGuessing(judge, sheet, user, matches, arrivedAt);
      return recordSubmission(judge, { sheet, userId: user.id, arrivedAt, outputs, skipped, source, repeatKey });
    });
  }

  const bytes = matches.reduce((sum, { output }) => sum + output.size, 0);
  return laneFor(bytes) === 'quick' ? judgeAndRecord() : oneLargeAtATime(judgeAndRecord);
}

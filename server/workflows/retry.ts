// Outputs that got `judge-error` are judged again without anyone asking.
import { keepDoing } from '../background.js';
import { type Judge, MINUTE, perJudge, SECOND } from '../judge.js';
import { type Judgement, judgeOutput, stillHolds, underPresentRules } from '../judging/judgement.js';
import { reviseJudgements } from '../judging/record.js';
import { type Output, outputById, toJudgeAgain, unjudgedOutputs } from '../judging/submissions.js';
import { PoolFailure } from '../pool.js';
import { sheetById } from '../sheets/sheets.js';
import { refreshStanding } from '../standings/standings.js';

const SWEEP_MS = SECOND;
const LONGEST_PAUSE_MS = 10 * MINUTE;

/** An output that keeps failing waits twice as long each time, so that it cannot occupy the pool. */
const pausesOf = perJudge(() => new Map<number, { length: number; until: number }>());

/** The first line of a failure says how the checker ended. What it printed may hold addresses that differ by run. */
function failsTheSameWay(first: Judgement, second: Judgement): boolean {
  const [before, now] = [first, second].map(({ feedback }) => feedback.staffMessage?.split('\n')[0]);
  return second.verdict === 'judge-error' && before === now;
}

async function retry(judge: Judge, output: Output): Promise<void> {
  const pauses = pausesOf(judge);
  const pause = pauses.get(output.id);
  if (pause && pause.until > performance.now()) return;
  const job = underPresentRules(judge, toJudgeAgain(judge, sheetById(judge, output.sheetId), output));
  const length = Math.min(2 * (pause?.length ?? SWEEP_MS / 2), LONGEST_PAUSE_MS);
  try {
    const judgement = await judgeOutput(judge, job);
    if (failsTheSameWay(output, judgement)) judgement.feedback.stuck = true;
    await judge.db.commit(() => {
      // A rejudge may have given it a verdict meanwhile. If only the rules have changed, the next sweep takes it.
      if (outputById(judge, output.id).verdict !== 'judge-error' || !stillHolds(judge, job)) return;
      reviseJudgements(judge, job.sheet, [{ output, judgement }]);
      refreshStanding(judge, output.sheetId, output.userId);
    });
    if (judgement.verdict !== 'judge-error') return void pauses.delete(output.id);
  } catch (error) {
    if (!(error instanceof PoolFailure)) console.error('Judging again failed:', error);
  }
  pauses.set(output.id, { length, until: performance.now() + length });
}

/** Gives the function that stops it. */
export function keepRetrying(judge: Judge): () => Promise<void> {
  return keepDoing('Judging again', SWEEP_MS, async (stop) =>
    judge.pool.map(unjudgedOutputs(judge), async (output) => stop.aborted || retry(judge, output)),
  );
}

// Outputs that got `judge-error` are judged again without anyone asking.
import { type Judge, MINUTE, perJudge, SECOND } from '../judge.js';
import { PoolFailure } from '../pool.js';
import { blobData } from '../storage/blobs.js';
import { sheetOf } from '../testcases/sheets.js';
import { versionById } from '../testcases/versions.js';
import { reviseVerdicts, STORED_OUTPUTS, type StoredOutput } from './record.js';
import { judgeOutput, termsOn } from './verdict.js';

const SWEEP_MS = SECOND;
const LONGEST_PAUSE_MS = 10 * MINUTE;

/** An output that keeps failing waits twice as long each time, so that it cannot occupy the pool. */
const pausesOf = perJudge(() => new Map<number, { length: number; until: number }>());

async function retry(judge: Judge, output: StoredOutput): Promise<void> {
  const pauses = pausesOf(judge);
  const pause = pauses.get(output.id);
  if (pause && pause.until > performance.now()) return;
  const sheet = sheetOf(judge, output.roundId, output.problemId);
  try {
    const judgement = await judgeOutput(judge, {
      sheet,
      terms: termsOn(judge, sheet, output.testcaseId),
      version: versionById(judge, output.versionId),
      userId: output.userId,
      output: { size: output.size, data: blobData(judge.db, output.blobId) },
    });
    await judge.db.commit(() => {
      // A rejudge may have given it a verdict meanwhile, by newer terms.
      if (judge.db.get("SELECT 1 FROM outputs WHERE id = ? AND verdict = 'judge-error'", output.id))
        reviseVerdicts(judge, [{ output, judgement }]);
    });
    pauses.delete(output.id);
  } catch (error) {
    const length = Math.min(2 * (pause?.length ?? SWEEP_MS / 2), LONGEST_PAUSE_MS);
    pauses.set(output.id, { length, until: performance.now() + length });
    if (!(error instanceof PoolFailure)) throw error;
  }
}

/** Gives the function that stops it. */
export function keepRetrying(judge: Judge): () => void {
  let stopped = false;
  let timer = setTimeout(sweep, 0);
  async function sweep(): Promise<void> {
    try {
      const outputs = judge.db.all<StoredOutput>(`${STORED_OUTPUTS} WHERE verdict = 'judge-error' ORDER BY outputs.id`);
      await judge.pool.map(outputs, async (output) => {
        if (!stopped) await retry(judge, output);
      });
    } catch (error) {
      if (!stopped) console.error('Judging again failed:', error);
    }
    if (!stopped) timer = setTimeout(sweep, SWEEP_MS);
  }
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}

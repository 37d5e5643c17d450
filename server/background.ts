import { setTimeout as sleep } from 'node:timers/promises';

/** How long stopping waits for the step that is under way. */
const GRACE_MS = 1000;

/** Does some work now, and again after each pause. Gives the function that stops it, which `work` can watch for. */
export function keepDoing(
  what: string,
  pauseMs: number,
  work: (stop: AbortSignal) => Promise<unknown>,
): () => Promise<void> {
  const stopper = new AbortController();
  const { signal } = stopper;
  async function loop(): Promise<void> {
    while (!signal.aborted) {
      await work(signal).catch((error) => signal.aborted || console.error(`${what} failed:`, error));
      await sleep(pauseMs, undefined, { signal }).catch(() => undefined);
    }
  }
  const ended = loop();
  return () => {
    stopper.abort();
    return Promise.race([ended, sleep(GRACE_MS, undefined, { ref: false })]);
  };
}

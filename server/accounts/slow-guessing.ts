import { setTimeout as sleep } from 'node:timers/promises';
import { type Judge, MINUTE, perJudge, SECOND } from '../judge.js';
import { LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';

interface Guesser {
  failures: number;
  lastAt: number;
  nextTurnAt: number;
}

const TURN_MS = 2 * SECOND;
const LONGEST_WAIT_MS = 20 * SECOND;
const MEMORY_MS = 15 * MINUTE;

/** In the order of their last try, so that the ones to forget are at the front. */
const guessersOf = perJudge(() => new Map<string, Guesser>());

function tooMany(): Refusal {
  return new Refusal('Too many wrong passwords for this account. Wait a moment and try again.', {
    status: 429,
    retryAfterSeconds: TURN_MS / SECOND,
  });
}

/**
 * After too many failures under one key, tries take turns. They are slowed and not barred, so the right password
 * still gets in while a classmate on the same address is guessing.
 */
export async function slowGuessing<Result>(judge: Judge, key: string, attempt: () => Promise<Result>): Promise<Result> {
  if (!judge.rateLimits) return attempt();
  // The monotonic clock, so that setting the server's time makes nobody wait.
  const now = performance.now();
  const guessers = guessersOf(judge);
  for (const [oldKey, { lastAt }] of guessers) {
    if (now - lastAt < MEMORY_MS) break;
    guessers.delete(oldKey);
  }
  const guesser = guessers.get(key) ?? { failures: 0, lastAt: now, nextTurnAt: 0 };
  guesser.lastAt = now;
  guessers.delete(key);
  guessers.set(key, guesser);

  // A try counts as failed until it succeeds, so that guesses sent together are slowed too.
  const slowed = ++guesser.failures > LIMITS.failedLoginsBeforeSlowing;
  if (slowed) {
    const turnAt = Math.max(now, guesser.nextTurnAt);
    if (turnAt - now > LONGEST_WAIT_MS) throw tooMany();
    guesser.nextTurnAt = turnAt + TURN_MS;
    await sleep(turnAt - now);
  }
  try {
    const result = await attempt();
    guesser.failures--;
    return result;
  } catch (error) {
    throw slowed && error instanceof Refusal && error.status === 401 ? tooMany() : error;
  }
}

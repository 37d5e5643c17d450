import type { Pool } from './pool.js';
import type { Database } from './storage/database.js';

/** What every area works on. The commands that run beside a server have this much. */
export interface Store {
  db: Database;
  dataDir: string;
  /** Milliseconds since 1970. */
  clock: () => number;
  /** Values derived from what only admins change. Every admin action empties it. */
  cache: Map<string, unknown>;
}

export interface Judge extends Store {
  pool: Pool;
  rateLimits: boolean;
}

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** The `roundId` of everything outside a round. */
export const PRACTICE = 0;

export function cached<Value>(store: Store, key: string, make: () => Value): Value {
  if (store.cache.has(key)) return store.cache.get(key) as Value;
  const value = make();
  store.cache.set(key, value);
  if (value instanceof Promise) value.catch(() => store.cache.delete(key));
  return value;
}

/** Declares state that lasts as long as one running judge, such as a preview that awaits its confirmation. */
export function perJudge<State, Owner extends Store = Store>(make: (judge: Owner) => State): (judge: Owner) => State {
  const states = new WeakMap<Store, State>();
  return (judge) => {
    if (!states.has(judge)) states.set(judge, make(judge));
    return states.get(judge) as State;
  };
}

import type { Pool } from './pool.js';
import type { Database } from './storage/database.js';

/** The stored data and the clock. Commands such as `user add` have only this, and a server has a whole `Judge`. */
export interface Store {
  db: Database;
  dataDir: string;
  /** Milliseconds since 1970. */
  clock: () => number;
}

export interface Judge extends Store {
  pool: Pool;
  rateLimits: boolean;
}

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Declares state that lasts as long as one running judge. */
export function perJudge<State, Owner extends Store = Store>(make: (judge: Owner) => State): (judge: Owner) => State {
  const states = new WeakMap<Store, State>();
  return (judge) => states.getOrInsertComputed(judge, () => make(judge));
}

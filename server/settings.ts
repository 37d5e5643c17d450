import { createHmac, randomBytes } from 'node:crypto';
import { type Actor, adminAction, describeChanges } from './audit.js';
import type { Store } from './judge.js';

export interface Settings {
  registrationOpen: boolean;
  /** Whether the home page, statements and leaderboard need a login too. */
  loginRequired: boolean;
}

const DEFAULTS: Settings = { registrationOpen: true, loginRequired: false };

function stored(store: Store, name: string): string | undefined {
  return store.db.get<{ value: string }>('SELECT value FROM settings WHERE name = ?', name)?.value;
}

export function settings(store: Store): Settings {
  return store.db.cached(['settings'], 'settings', () => ({
    ...DEFAULTS,
    ...JSON.parse(stored(store, 'site') ?? '{}'),
  }));
}

export function changeSettings(store: Store, admin: Actor, changes: Partial<Settings>): void {
  const before = settings(store);
  adminAction(store, admin, `Changed the settings: ${describeChanges(before, changes)}`, () =>
    store.db.run("REPLACE INTO settings VALUES ('site', ?)", JSON.stringify({ ...before, ...changes })),
  );
}

export function ensureSecret(store: Store): void {
  if (!stored(store, 'secret'))
    store.db.run("INSERT INTO settings VALUES ('secret', ?)", randomBytes(32).toString('hex'));
}

/** A value that cannot be guessed without this installation's secret, and is the same for the same purpose. */
export function derivedSecret(store: Store, ...purpose: (string | number)[]): string {
  const secret = stored(store, 'secret');
  if (!secret) throw new Error('The installation has no secret.');
  return createHmac('sha256', secret).update(JSON.stringify(purpose)).digest('hex');
}

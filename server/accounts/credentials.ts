// Sessions, API tokens and one-time links are all random secrets of which only the hash is stored.
import { randomBytes } from 'node:crypto';
import { sha256 } from '../../solvers/packed.js';
import { DAY, type Store } from '../judge.js';
import { notFound } from '../refusal.js';
import { USER_COLUMNS, type User } from './users.js';

export const LIFETIMES = { session: 30 * DAY, link: 14 * DAY, setup: null, token: null } as const;
export type CredentialKind = keyof typeof LIFETIMES;

export interface Token {
  id: number;
  label: string;
  createdAt: number;
}

export function issueCredential(store: Store, kind: CredentialKind, userId: number | null, label = ''): string {
  const secret = randomBytes(20).toString('hex');
  const now = store.clock();
  const lifetime = LIFETIMES[kind];
  store.db.run('DELETE FROM credentials WHERE userId = ? AND expiresAt <= ?', userId, now);
  store.db.run(
    'INSERT INTO credentials (hash, kind, userId, label, createdAt, expiresAt) VALUES (?, ?, ?, ?, ?, ?)',
    sha256(secret),
    kind,
    userId,
    label,
    now,
    lifetime && now + lifetime,
  );
  return secret;
}

export function credentialOwner(store: Store, kind: CredentialKind, secret: string): User | undefined {
  return store.db.get(
    `SELECT ${USER_COLUMNS} FROM credentials JOIN users ON users.id = userId
     WHERE hash = ? AND kind = ? AND NOT disabled AND (expiresAt IS NULL OR expiresAt > ?)`,
    sha256(secret),
    kind,
    store.clock(),
  );
}

export function isSetupSecret(store: Store, secret: string): boolean {
  return store.db.get("SELECT 1 FROM credentials WHERE hash = ? AND kind = 'setup'", sha256(secret)) !== undefined;
}

export function revokeCredential(store: Store, secret: string): void {
  store.db.run('DELETE FROM credentials WHERE hash = ?', sha256(secret));
}

export function revokeAll(store: Store, userId: number | null, ...kinds: CredentialKind[]): void {
  for (const kind of kinds) store.db.run('DELETE FROM credentials WHERE userId IS ? AND kind = ?', userId, kind);
}

export function tokensOf(store: Store, user: User): Token[] {
  return store.db.all(
    "SELECT id, label, createdAt FROM credentials WHERE userId = ? AND kind = 'token' ORDER BY id",
    user.id,
  );
}

export function revokeToken(store: Store, user: User, id: number): void {
  const revoked = store.db.get(
    "DELETE FROM credentials WHERE id = ? AND userId = ? AND kind = 'token' RETURNING id",
    id,
    user.id,
  );
  if (!revoked) throw notFound('token');
}

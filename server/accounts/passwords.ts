import { hash, verify } from '@node-rs/argon2';
import pLimit from 'p-limit';
import type { Store } from '../judge.js';
import { Refusal } from '../refusal.js';
import { revokeAll } from './credentials.js';

/** Hashes share Node's four background threads with files and compression, so a class logging in gets only two. */
const inTurn = pLimit(2);

export function passwordFault(password: string): string | undefined {
  return password.length < 8 || password.length > 200 ? 'A password has from 8 to 200 characters.' : undefined;
}

export async function hashPassword(password: string): Promise<string> {
  const fault = passwordFault(password);
  if (fault) throw new Refusal(fault, { field: 'password' });
  return inTurn(() => hash(password.normalize('NFKC')));
}

export async function isPasswordOf(store: Store, userId: number, password: string): Promise<boolean> {
  const stored = (): string | null | undefined =>
    store.db.get<{ passwordHash: string | null }>('SELECT passwordHash FROM users WHERE id = ?', userId)?.passwordHash;
  const passwordHash = stored();
  if (!passwordHash) return false;
  // The password may be changed while this waits its turn; the old one must not get in after that.
  return (await inTurn(() => verify(passwordHash, password.normalize('NFKC')))) && stored() === passwordHash;
}

/** Whoever knew the old password, or holds an unused link, is shut out. */
export function storePassword(store: Store, userId: number, passwordHash: string | null): void {
  store.db.transaction(() => {
    store.db.run('UPDATE users SET passwordHash = ? WHERE id = ?', passwordHash, userId);
    revokeAll(store, userId, 'session', 'link');
  });
}

// The ways into an account.
import { adminAction } from '../audit.js';
import type { Store } from '../judge.js';
import { Refusal } from '../refusal.js';
import { credentialOwner, isSetupSecret, issueCredential, revokeAll } from './credentials.js';
import { hashPassword, isPasswordOf, storePassword } from './passwords.js';
import { findUser, hasAdmin, insertUser, type User, userById } from './users.js';

export async function logIn(store: Store, name: string, password: string): Promise<User> {
  const user = findUser(store, name);
  if (!user || !(await isPasswordOf(store, user.id, password))) {
    throw new Refusal('The user name or the password is wrong.', { status: 401, field: 'password' });
  }
  if (userById(store, user.id).disabled) throw new Refusal('This account is disabled. Ask an admin.', { status: 403 });
  return user;
}

export async function changePassword(store: Store, user: User, current: string, password: string): Promise<void> {
  if (!(await isPasswordOf(store, user.id, current))) {
    throw new Refusal('That is not your current password.', { status: 401, field: 'current' });
  }
  storePassword(store, user.id, await hashPassword(password));
}

function spentLink(): Refusal {
  return new Refusal('This link has been used or has run out. Log in, or ask an admin for a new one.', { status: 404 });
}

export function linkOwner(store: Store, secret: string): User {
  const user = credentialOwner(store, 'link', secret);
  if (!user) throw spentLink();
  return user;
}

/** A link is also how a stolen account is won back, so its tokens end too. */
export async function useLink(store: Store, secret: string, password: string): Promise<User> {
  linkOwner(store, secret);
  const passwordHash = await hashPassword(password);
  return store.db.transaction(() => {
    const user = linkOwner(store, secret);
    storePassword(store, user.id, passwordHash);
    revokeAll(store, user.id, 'token');
    return user;
  });
}

/** While no admin exists, each start makes a new set-up secret in place of the last. */
export function newSetupSecret(store: Store): string | undefined {
  if (hasAdmin(store)) return undefined;
  return store.db.transaction(() => {
    revokeAll(store, null, 'setup');
    return issueCredential(store, 'setup', null);
  });
}

export function requireSetupSecret(store: Store, secret: string): void {
  if (hasAdmin(store) || !isSetupSecret(store, secret)) throw spentLink();
}

export async function setUp(store: Store, secret: string, name: string, password: string): Promise<User> {
  requireSetupSecret(store, secret);
  const passwordHash = await hashPassword(password);
  return adminAction(store, { name }, 'Became the first admin', () => {
    requireSetupSecret(store, secret);
    revokeAll(store, null, 'setup');
    return insertUser(store, { name, passwordHash, admin: true });
  });
}

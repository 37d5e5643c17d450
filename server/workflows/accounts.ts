// Changes to accounts that also give or take places in rounds.
import { changeUser, type UserChange } from '../accounts/manage.js';
import { hashPassword } from '../accounts/passwords.js';
import { insertUser, type NewUser, type User, userById } from '../accounts/users.js';
import { type Actor, adminAction } from '../audit.js';
import type { Store } from '../judge.js';
import { Refusal } from '../refusal.js';
import { settings } from '../settings.js';
import { updatePlaces } from './places.js';

export function createAccount(store: Store, account: NewUser): User {
  const user = insertUser(store, account);
  updatePlaces(store, [user]);
  return user;
}

export async function register(store: Store, name: string, password: string): Promise<User> {
  if (!settings(store).registrationOpen) {
    throw new Refusal('Registration is closed. Ask your teacher for a sign-in link.', { status: 403 });
  }
  const passwordHash = await hashPassword(password);
  return store.db.commit(() => createAccount(store, { name, passwordHash, selfRegistered: true }));
}

export async function addUser(
  store: Store,
  actor: Actor,
  name: string,
  password: string,
  admin: boolean,
): Promise<User> {
  const passwordHash = await hashPassword(password);
  return adminAction(store, actor, `Added the ${admin ? 'admin' : 'user'} ${name}`, () =>
    createAccount(store, { name, passwordHash, admin }),
  );
}

export function changeAccount(store: Store, actor: Actor, user: User, change: UserChange): void {
  store.db.transaction(() => {
    changeUser(store, actor, user, change);
    updatePlaces(store, [userById(store, user.id)]);
  });
}

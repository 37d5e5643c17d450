import type { Store } from '../judge.js';
import { notFound, Refusal } from '../refusal.js';
import type { Flag } from '../storage/database.js';

export interface User {
  id: number;
  name: string;
  admin: Flag;
  disabled: Flag;
  createdAt: number;
}

/** What a roster says of a student. */
export interface Details {
  fullName: string;
  email: string;
  studentId: string;
  canvasId: string;
  /** Their user name in the latest roster, which may no longer be the account's. */
  login: string;
}

export interface Profile extends User, Details {
  hasPassword: Flag;
  /** Set while nobody but its owner has vouched for the account. */
  selfRegistered: Flag;
}

export interface NewUser {
  name: string;
  passwordHash: string | null;
  admin?: boolean;
  selfRegistered?: boolean;
}

/** Whoever is looking: undefined for a visitor. */
export type Viewer = User | undefined;

export const USER_COLUMNS = 'users.id, name, admin, disabled, users.createdAt';
const PROFILES = `
  SELECT ${USER_COLUMNS}, fullName, email, studentId, canvasId, login, selfRegistered,
    passwordHash IS NOT NULL AS hasPassword
  FROM users`;

/** Names that differ only in letter case or Unicode form are one name. */
export function nameKey(name: string): string {
  return name.trim().normalize('NFKC').toLowerCase();
}

export function userNameFault(name: string): string | undefined {
  if (/^[\p{L}\p{N}][\p{L}\p{M}\p{N}._@+'-]{0,63}$/u.test(name)) return undefined;
  return "A user name starts with a letter or digit, has at most 64 characters, and holds only letters, digits and . _ - @ + '";
}

export function findUser(store: Store, name: string): Profile | undefined {
  return store.db.get(`${PROFILES} WHERE nameKey = ?`, nameKey(name));
}

export function userNamed(store: Store, name: string): Profile {
  const user = findUser(store, name);
  if (!user) throw new Refusal(`There is no user named "${name}".`, { field: 'user' });
  return user;
}

export function userById(store: Store, id: number): Profile {
  const user = store.db.get<Profile>(`${PROFILES} WHERE id = ?`, id);
  if (!user) throw notFound('user');
  return user;
}

export function allUsers(store: Store): Profile[] {
  return store.db.all(`${PROFILES} ORDER BY nameKey`);
}

export function insertUser(store: Store, user: NewUser): User {
  const name = user.name.trim().normalize('NFC');
  const fault = userNameFault(name);
  if (fault) throw new Refusal(fault, { field: 'username' });
  if (findUser(store, name)) throw new Refusal(`The name "${name}" is taken.`, { status: 409, field: 'username' });
  const id = store.db.run(
    'INSERT INTO users (name, nameKey, passwordHash, admin, selfRegistered, createdAt) VALUES (?, ?, ?, ?, ?, ?)',
    name,
    nameKey(name),
    user.passwordHash,
    Number(user.admin ?? false),
    Number(user.selfRegistered ?? false),
    store.clock(),
  );
  return userById(store, id);
}

export function storeDetails(store: Store, id: number, details: Details): void {
  store.db.run(
    `UPDATE users SET fullName = @fullName, email = @email, studentId = @studentId, canvasId = @canvasId, login = @login,
     selfRegistered = 0 WHERE id = @id`,
    { ...details, id },
  );
}

export function hasAdmin(store: Store): boolean {
  return store.db.get('SELECT 1 FROM users WHERE admin AND NOT disabled') !== undefined;
}

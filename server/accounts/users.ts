import type { Store } from '../judge.js';
import { notFound, Refusal } from '../refusal.js';
import type { Flag } from '../storage/database.js';

export interface User {
  id: number;
  name: string;
  admin: Flag;
  disabled: Flag;
  createdAt: number;
  /** Null for anyone who is not on the roster. */
  section: string | null;
}

export interface Profile extends User {
  fullName: string;
  email: string;
  studentId: string;
  canvasId: string;
  hasPassword: Flag;
}

/** Whoever is looking: undefined for a visitor. */
export type Viewer = User | undefined;

export const USER_COLUMNS = 'users.id, name, admin, disabled, users.createdAt, section';
const PROFILES = `SELECT ${USER_COLUMNS}, fullName, email, studentId, canvasId, passwordHash IS NOT NULL AS hasPassword FROM users`;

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

/** Not in SQL, since SQLite knows the letter case of ASCII only. */
export function searchUsers(store: Store, text: string, offset: number, count: number): Profile[] {
  const key = nameKey(text);
  return allUsers(store)
    .filter(({ name, fullName, email, studentId, section }) =>
      nameKey([name, fullName, email, studentId, section].join(' ')).includes(key),
    )
    .slice(offset, offset + count);
}

export function insertUser(store: Store, typedName: string, passwordHash: string | null, admin: boolean): User {
  const name = typedName.trim().normalize('NFC');
  const fault = userNameFault(name);
  if (fault) throw new Refusal(fault, { field: 'username' });
  if (findUser(store, name)) throw new Refusal(`The name "${name}" is taken.`, { status: 409, field: 'username' });
  const id = store.db.run(
    'INSERT INTO users (name, nameKey, passwordHash, admin, createdAt) VALUES (?, ?, ?, ?, ?)',
    name,
    nameKey(name),
    passwordHash,
    Number(admin),
    store.clock(),
  );
  return userById(store, id);
}

export function hasAdmin(store: Store): boolean {
  return store.db.get('SELECT 1 FROM users WHERE admin AND NOT disabled') !== undefined;
}

import { allUsers, type Profile } from '../accounts/users.js';
import type { Store } from '../judge.js';

export interface Section {
  name: string;
  students: number;
  withoutPassword: number;
}

export function allSections(store: Store): Section[] {
  return store.db.all(
    `SELECT section AS name, count(*) AS students, sum(passwordHash IS NULL) AS withoutPassword
     FROM users WHERE section IS NOT NULL AND NOT disabled GROUP BY section ORDER BY section`,
  );
}

/** The students who still need a sign-in link, section by section. */
export function studentsWithoutPassword(store: Store): Profile[] {
  return allUsers(store)
    .filter(({ section, hasPassword, disabled }) => section !== null && !hasPassword && !disabled)
    .sort((first, second) => (first.section ?? '').localeCompare(second.section ?? ''));
}

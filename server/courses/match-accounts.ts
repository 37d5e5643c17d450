// Which accounts a row of a roster points at.
import { nameKey, type Profile } from '../accounts/users.js';
import type { RosterRow } from './read-roster.js';

/** The most telling first. The user name comes after these. */
const KEYS = ['canvasId', 'studentId', 'email'] as const;

/**
 * A value that several rows share, as a parent's email, identifies nobody. Nor does a student ID or an email find an
 * account that another row names outright, since an "ID" column may hold mere row numbers.
 */
export function accountFinder(users: Profile[], rows: RosterRow[]): (row: RosterRow) => Profile[] {
  const byName = new Map(users.map((user) => [nameKey(user.name), user]));
  const listed = new Set(rows.map(({ username }) => byName.get(nameKey(username))));
  const finders = KEYS.map((key) => {
    const candidates = users.filter((user) => user[key] && (key === 'canvasId' || !listed.has(user)));
    const accounts = Map.groupBy(candidates, (user) => nameKey(user[key]));
    const sharers = Map.groupBy(rows, (row) => nameKey(row[key] ?? ''));
    return (row: RosterRow): Profile[] => {
      const value = nameKey(row[key] ?? '');
      return (sharers.get(value)?.length === 1 && accounts.get(value)) || [];
    };
  });
  return (row) => [
    ...new Set([...finders.flatMap((find) => find(row)), byName.get(nameKey(row.username)) ?? []].flat()),
  ];
}

/** Whether nothing but a student ID ties the row to the account, and the two have different names. */
export function isDoubtful(row: RosterRow, account: Profile): boolean {
  const same = (given: string | undefined, stored: string): boolean => nameKey(given ?? '') === nameKey(stored);
  const tied =
    same(row.username, account.name) ||
    (['canvasId', 'email'] as const).some((key) => account[key] && same(row[key], account[key]));
  return !tied && Boolean(row.fullName && account.fullName) && !same(row.fullName, account.fullName);
}

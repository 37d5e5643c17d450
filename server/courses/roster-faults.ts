// What keeps a roster from being imported. The teacher can mend each fault by choosing columns or unticking rows.
import { passwordFault } from '../accounts/passwords.js';
import { nameKey, userNameFault } from '../accounts/users.js';
import { keyOf } from '../files/conventions.js';
import type { PlannedRow } from './plan-import.js';
import type { RosterRow } from './read-roster.js';
import type { Layout } from './roster-columns.js';

export function layoutFault({ fields }: Layout): string | undefined {
  const read = fields.flat();
  if (!read.includes('username'))
    return (
      'The roster has no username column. Under "Columns" in its preview on the Roster page, choose the column that ' +
      'students will sign in with. Or put the title "username" above that column, and send the file again.'
    );
  const twice = read.find((field, at) => read.indexOf(field) !== at);
  const numbers = fields.flatMap((own, index) => (twice && own.includes(twice) ? index + 1 : []));
  return twice && `Columns ${numbers.join(' and ')} are read as the same thing. Choose one of them.`;
}

function twinFaults(students: RosterRow[], field: 'username' | 'studentId', label: string): string[] {
  const filled = students.filter((student) => student[field]);
  return [...Map.groupBy(filled, (student) => keyOf(student[field] ?? '')).values()]
    .filter((twins) => twins.length > 1)
    .map((twins) => `Rows ${twins.map(({ row }) => row).join(' and ')} have the same ${label}, ${twins[0][field]}.`);
}

function accountFaults(rows: PlannedRow[]): string[] {
  const rowOf = new Map<number | string, number>();
  return rows.flatMap(({ row, username, password, option: { kind, account } }) => {
    if (kind === 'skip') return [];
    const earlier = rowOf.get(account?.id ?? nameKey(username));
    rowOf.set(account?.id ?? nameKey(username), row);
    const fault =
      (earlier && `it is the same account as row ${earlier}.`) ||
      (kind === 'create' && userNameFault(username)) ||
      (kind !== 'join' && password && passwordFault(password));
    return fault ? `Row ${row} ("${username}"): ${fault}` : [];
  });
}

/** `students` are the ticked rows, and `rows` what is planned for them. */
export function rowFaults(students: RosterRow[], rows: PlannedRow[]): string[] {
  const misread = students.flatMap(({ row, fault }) => (fault ? `Row ${row} ${fault}` : []));
  const twins = twinFaults(students, 'username', 'username');
  if (twins.length === 0) twins.push(...twinFaults(students, 'studentId', 'ID'));
  // Those faults would only be told again, in other words.
  return misread.length + twins.length > 0 ? [...misread, ...twins] : accountFaults(rows);
}

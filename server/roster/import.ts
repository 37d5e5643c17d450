import { randomUUID } from 'node:crypto';
import { revokeAll } from '../accounts/credentials.js';
import { hashPassword, passwordFault, storePassword } from '../accounts/passwords.js';
import { allUsers, insertUser, nameKey, type Profile, userNameFault } from '../accounts/users.js';
import { type Actor, adminAction } from '../audit.js';
import { refuseFaults } from '../files/faults.js';
import type { Upload } from '../files/upload.js';
import { perJudge, type Store } from '../judge.js';
import { inMiB, LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import { changeSettings } from '../settings.js';
import type { Roster, RosterRow } from './read.js';

/** `taken` means that someone registered the name by themselves; the teacher then says whose account it is. */
export interface PlannedRow extends RosterRow {
  action: 'create' | 'update' | 'same' | 'taken' | 'admin';
  account?: Profile;
}

export type Choice = 'skip' | 'keep' | 'reclaim';

const DEFAULT_SECTION = 'Class';
const DETAILS = ['section', 'fullName', 'email', 'studentId', 'canvasId'] as const;

function actionFor(student: RosterRow, account: Profile | undefined): PlannedRow['action'] {
  if (!account) return 'create';
  if (account.admin) return 'admin';
  if (account.section === null) return 'taken';
  return DETAILS.some((detail) => student[detail] !== undefined && student[detail] !== account[detail])
    ? 'update'
    : 'same';
}

/** A student is known by their user name or, if that has changed, by their ID. */
export function planImport(store: Store, { students }: Roster): PlannedRow[] {
  const users = allUsers(store);
  const byName = new Map(users.map((user) => [nameKey(user.name), user]));
  const byId = new Map(
    users.flatMap((user) => (['studentId', 'canvasId'] as const).map((id) => [`${id} ${user[id]}`, user])),
  );
  const rowOf = new Map<Profile | undefined, number>();
  const faults: string[] = [];
  const plan = students.map((student): PlannedRow => {
    const { row, username, password, studentId, canvasId } = student;
    const account =
      (studentId && byId.get(`studentId ${studentId}`)) ||
      (canvasId && byId.get(`canvasId ${canvasId}`)) ||
      byName.get(nameKey(username));
    const fault = account
      ? rowOf.has(account) && `it is the same account as row ${rowOf.get(account)}.`
      : (userNameFault(username.normalize('NFC')) ?? (password && passwordFault(password)));
    if (fault) faults.push(`Row ${row} ("${username}"): ${fault}`);
    rowOf.set(account, row);
    return { ...student, account, action: actionFor(student, account) };
  });
  refuseFaults(faults, 'rows cannot be imported');
  return plan;
}

const heldRosters = perJudge(() => new Map<string, Roster>());

/** Keeps the last roster in memory while the teacher looks at its preview. */
export async function holdRoster(store: Store, file: Upload | undefined): Promise<string> {
  if (!file) throw new Refusal('Choose a roster file.', { field: 'roster' });
  if (file.size > LIMITS.rosterBytes)
    throw new Refusal(`${file.name} is over the limit of ${inMiB(LIMITS.rosterBytes)} for a roster.`, {
      status: 413,
      field: 'roster',
    });
  const { readRoster } = await import('./read.js');
  const roster = readRoster(await file.read());
  planImport(store, roster);
  const id = randomUUID();
  heldRosters(store).clear();
  heldRosters(store).set(id, roster);
  return id;
}

export function heldRoster(store: Store, id: string): Roster {
  const roster = heldRosters(store).get(id);
  if (!roster)
    throw new Refusal('This preview has been imported or has run out. Send the roster again.', { status: 404 });
  return roster;
}

function storeStudent(
  store: Store,
  student: PlannedRow,
  choice: Choice | undefined,
  passwordHash: string | null,
): void {
  const { id } = student.account ?? insertUser(store, student.username, passwordHash, false);
  if (choice === 'reclaim') {
    storePassword(store, id, passwordHash);
    revokeAll(store, id, 'token');
  }
  const details = DETAILS.map(
    (detail) => student[detail] ?? student.account?.[detail] ?? (detail === 'section' ? DEFAULT_SECTION : ''),
  );
  store.db.run(`UPDATE users SET ${DETAILS.map((detail) => `${detail} = ?`)} WHERE id = ?`, details, id);
}

/** All or nothing. A password in the file is only ever a first password: it replaces none that a student has chosen. */
export async function importRoster(
  store: Store,
  admin: Actor,
  id: string,
  choices: Map<number, Choice>,
  closeRegistration: boolean,
): Promise<void> {
  const roster = heldRoster(store, id);
  const hashes = new Map<number, string>();
  for (const { row, password, action } of planImport(store, roster)) {
    if (password && (action === 'create' || choices.get(row) === 'reclaim'))
      hashes.set(row, await hashPassword(password));
  }
  const choiceFor = ({ action, row }: PlannedRow): Choice | undefined =>
    action === 'taken' ? (choices.get(row) ?? 'skip') : undefined;
  const plan = planImport(store, roster).filter(
    (student) => !['admin', 'same'].includes(student.action) && choiceFor(student) !== 'skip',
  );
  const count = (action: PlannedRow['action']): number => plan.filter((student) => student.action === action).length;
  const adopted = plan.flatMap((student) =>
    student.action === 'taken' ? `; ${student.username}: ${choiceFor(student)}` : [],
  );
  adminAction(
    store,
    admin,
    `Imported a roster: ${count('create')} new, ${count('update')} updated${adopted.join('')}`,
    () => {
      for (const student of plan) storeStudent(store, student, choiceFor(student), hashes.get(student.row) ?? null);
      if (closeRegistration) changeSettings(store, admin, { registrationOpen: false });
    },
  );
  heldRosters(store).delete(id);
}

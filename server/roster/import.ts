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
import { type Move, recordMove } from '../rounds/participants.js';
import { changeSettings, settings } from '../settings.js';
import type { Roster, RosterRow } from './read.js';

/** `taken` means that someone registered the name by themselves; the teacher then says whose account it is. */
export interface PlannedRow extends RosterRow {
  action: 'create' | 'update' | 'same' | 'taken' | 'admin';
  account?: Profile;
  /** The roster has another user name for this account. */
  renamed: boolean;
}

interface Found {
  account?: Profile;
  fault?: string;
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

function looksLike(student: RosterRow, account: Profile): boolean {
  return (['fullName', 'email'] as const).some((detail) => {
    const given = student[detail];
    return given !== undefined && nameKey(given) === nameKey(account[detail]);
  });
}

/**
 * A student is known by their Canvas ID or their user name. Any other ID may be a mere row number, so it finds a
 * student whose user name has changed only if their name or email is still the same.
 */
function accountFinder(users: Profile[], students: RosterRow[]): (student: RosterRow) => Found {
  const byName = new Map(users.map((user) => [nameKey(user.name), user]));
  const byCanvasId = new Map<string | undefined, Profile>(users.map((user) => [user.canvasId, user]));
  const listed = new Set(students.map(({ username }) => nameKey(username)));
  const unlisted = users.filter(({ name }) => !listed.has(nameKey(name)));
  const byStudentId = new Map<string | undefined, Profile>(unlisted.map((user) => [user.studentId, user]));
  return (student) => {
    const account = byCanvasId.get(student.canvasId) ?? byName.get(nameKey(student.username));
    const holder = byStudentId.get(student.studentId);
    if (!holder || (account && account.section !== null)) return { account };
    if (looksLike(student, holder)) return { account: holder };
    return {
      fault: `its ID is that of ${holder.name}. If that is the same student, use that user name; if not, mend or remove the IDs.`,
    };
  };
}

function newAccountFault({ username, password }: RosterRow): string | undefined {
  return userNameFault(username) ?? (password && passwordFault(password));
}

/** "monday" and "Monday" are one section, spelt as it was first. */
function withKnownSections(users: Profile[], students: RosterRow[]): RosterRow[] {
  const names = [...users, ...students].flatMap(({ section }) => section ?? []);
  const spellings = new Map(names.reverse().map((name) => [nameKey(name), name]));
  return students.map((student) => ({
    ...student,
    section: student.section && spellings.get(nameKey(student.section)),
  }));
}

export function planImport(store: Store, roster: Roster): PlannedRow[] {
  const users = allUsers(store);
  const students = withKnownSections(users, roster.students);
  const find = accountFinder(users, students);
  const rowOf = new Map<Profile | undefined, number>();
  const faults: string[] = [];
  const plan = students.map((student): PlannedRow => {
    const { account, fault: doubt } = find(student);
    const action = actionFor(student, account);
    const fault =
      doubt ||
      (account && rowOf.has(account) && `it is the same account as row ${rowOf.get(account)}.`) ||
      ((action === 'create' || action === 'taken') && newAccountFault(student));
    if (fault) faults.push(`Row ${student.row} ("${student.username}"): ${fault}`);
    rowOf.set(account, student.row);
    return {
      ...student,
      account,
      action,
      renamed: account !== undefined && nameKey(account.name) !== nameKey(student.username),
    };
  });
  refuseFaults(faults, 'rows cannot be imported');
  return plan;
}

export function movesOf(plan: PlannedRow[]): Move[] {
  return plan.flatMap(({ account, section }) => (account && section ? { user: account, section } : []));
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
  for (const move of movesOf([student])) recordMove(store, move);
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
      if (closeRegistration && settings(store).registrationOpen)
        changeSettings(store, admin, { registrationOpen: false });
    },
  );
  heldRosters(store).delete(id);
}

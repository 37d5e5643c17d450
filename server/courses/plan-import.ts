// What importing a roster would do to each account. Nothing is stored here.
import { passwordFault } from '../accounts/passwords.js';
import { allUsers, type Details, nameKey, type Profile, userNameFault } from '../accounts/users.js';
import { refuseFaults } from '../files/faults.js';
import type { Store } from '../judge.js';
import { type Course, type Enrolment, enrolmentsOf } from './courses.js';
import { accountFinder, isDoubtful } from './match-accounts.js';
import type { RosterRow } from './read-roster.js';
import { readSectionCells, type SectionCell, sectionsOf, speller } from './sections.js';

/** The teacher's answers to the preview's questions. What is left out takes its default. */
export interface ImportChoices {
  /** By row number: the `value` of one of its options. */
  rows: Map<number, string>;
  /** By section cell: whether it names several sections. */
  splits: Map<string, boolean>;
}

/** One thing that can be done with a row. `reclaim` takes an account from whoever registered it. */
export interface RowOption {
  value: string;
  kind: 'skip' | 'create' | 'join' | 'reclaim';
  account?: Profile;
}

export interface PlannedRow extends Details, Enrolment {
  row: number;
  username: string;
  password: string | undefined;
  /** Set when the teacher is asked about the row. The first option is the default. */
  question?: { reason: 'registered' | 'several' | 'doubtful'; options: RowOption[] };
  option: RowOption;
  outcome: 'created' | 'updated' | 'unchanged' | 'skipped' | 'admin';
  /** The student's sections in the course until now. */
  before: Enrolment | undefined;
}

export interface ImportPlan {
  rows: PlannedRow[];
  cells: SectionCell[];
}

export const NO_CHOICES: ImportChoices = { rows: new Map(), splits: new Map() };
const DEFAULT_SECTION = 'Class';
const DETAILS = ['fullName', 'email', 'studentId', 'canvasId'] as const;
const SKIP: RowOption = { value: 'skip', kind: 'skip' };
const CREATE: RowOption = { value: 'create', kind: 'create' };

function join(account: Profile, value = `join-${account.id}`): RowOption {
  return { value, kind: 'join', account };
}

function questionAbout(student: RosterRow, accounts: Profile[]): PlannedRow['question'] {
  const [account, another] = accounts;
  if (another) return { reason: 'several', options: [SKIP, ...accounts.map((one) => join(one))] };
  if (!account || account.admin) return undefined;
  if (account.selfRegistered)
    return {
      reason: 'registered',
      options: [SKIP, join(account, 'keep'), { value: 'reclaim', kind: 'reclaim', account }],
    };
  return isDoubtful(student, account) ? { reason: 'doubtful', options: [SKIP, join(account), CREATE] } : undefined;
}

function outcomeOf({ kind, account }: RowOption, row: Details & Enrolment, before?: Enrolment): PlannedRow['outcome'] {
  if (!account) return kind === 'create' ? 'created' : 'skipped';
  if (account.admin) return 'admin';
  const sameSections = before?.section === row.section && before.sections.join('\n') === row.sections.join('\n');
  const same = sameSections && !account.selfRegistered && DETAILS.every((detail) => row[detail] === account[detail]);
  return same ? 'unchanged' : 'updated';
}

function refuseBadRows(rows: PlannedRow[]): void {
  const rowOf = new Map<Profile | string, number>();
  const faults = rows.flatMap(({ row, username, password, option: { kind, account } }) => {
    if (kind === 'skip') return [];
    const earlier = rowOf.get(account ?? nameKey(username));
    rowOf.set(account ?? nameKey(username), row);
    const fault =
      (earlier && `it is the same account as row ${earlier}.`) ||
      (kind === 'create' && userNameFault(username)) ||
      (kind !== 'join' && password && passwordFault(password));
    return fault ? `Row ${row} ("${username}"): ${fault}` : [];
  });
  refuseFaults(faults, 'rows cannot be imported');
}

/** `course` is undefined for one that the import is to make. What the file leaves out stays as it is. */
export function planImport(
  store: Store,
  course: Course | undefined,
  students: RosterRow[],
  choices: ImportChoices,
): ImportPlan {
  const enrolments = course ? enrolmentsOf(store, course.id) : new Map<number, Enrolment>();
  const given = students.flatMap(({ section }) => section ?? []);
  const names = [...(course ? sectionsOf(store, course.id) : []), ...given];
  const spelt = speller(names);
  const cells = readSectionCells(given.map(spelt), names, choices.splits);
  const partsOf = new Map(cells.flatMap(({ cell, parts, split }) => (split ? [[cell, parts] as const] : [])));
  const enrolmentIn = (section: string): Enrolment => ({ section, sections: partsOf.get(section) ?? [section] });
  const findAccounts = accountFinder(allUsers(store), students);

  const rows = students.map((student): PlannedRow => {
    const { row, username, password, section } = student;
    const accounts = findAccounts(student);
    const question = questionAbout(student, accounts);
    const options = question?.options ?? [accounts[0] ? join(accounts[0]) : CREATE];
    const option = options.find(({ value }) => value === choices.rows.get(row)) ?? options[0] ?? SKIP;
    const before = option.account && enrolments.get(option.account.id);
    const detail = (name: keyof Details): string => student[name] ?? option.account?.[name] ?? '';
    const after = {
      ...{ fullName: detail('fullName'), email: detail('email') },
      ...{ studentId: detail('studentId'), canvasId: detail('canvasId') },
      ...(section ? enrolmentIn(spelt(section)) : (before ?? enrolmentIn(DEFAULT_SECTION))),
    };
    return { ...after, row, username, password, question, option, before, outcome: outcomeOf(option, after, before) };
  });
  refuseBadRows(rows);
  return { rows, cells };
}

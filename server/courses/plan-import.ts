// What importing a roster would do to each account. Nothing is stored here.
import { allUsers, type Details, type Profile } from '../accounts/users.js';
import type { Store } from '../judge.js';
import { isStaff } from './assistants.js';
import { type Course, type Enrolment, enrolmentsOf, type Student, studentsOf } from './courses.js';
import { accountFinder, isDoubtful } from './match-accounts.js';
import { type Roster, type RosterRow, readRoster } from './read-roster.js';
import { type Layout, proposeLayout, type Table } from './roster-columns.js';
import { layoutFault, rowFaults } from './roster-faults.js';
import { readSectionCells, type SectionCell, sectionsOf, speller } from './sections.js';

/** What the teacher chooses in the preview. A question that is not answered takes its default. */
export interface ImportChoices {
  table: Table;
  layout: Layout;
  /** Row numbers. */
  unticked: Set<number>;
  /** The ids of students to drop from the course. Only those whom the file leaves out are dropped. */
  drop: Set<number>;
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
  /** `admin` skips the row of an admin, or of an assistant of the course. */
  outcome: 'created' | 'updated' | 'unchanged' | 'skipped' | 'admin';
  /** The student's sections in the course until now. */
  before: Enrolment | undefined;
}

export interface ImportPlan {
  roster: Roster;
  /** For the ticked students. */
  rows: PlannedRow[];
  cells: SectionCell[];
  /** The course's students whom the file leaves out, or whose row is unticked. */
  missing: Student[];
  dropped: Student[];
  /** Nothing is imported while there is one. */
  faults: string[];
}

/** The tables that an `ImportPlan` is read from. */
export const PLAN_TABLES = ['users', 'members'];

const DEFAULT_SECTION = 'Class';
const DETAILS = ['fullName', 'email', 'studentId', 'canvasId', 'login'] as const;
const SKIP: RowOption = { value: 'skip', kind: 'skip' };
const CREATE: RowOption = { value: 'create', kind: 'create' };

export function defaultChoices(table: Table, layout = proposeLayout(table)): ImportChoices {
  return { table, layout, unticked: new Set(), drop: new Set(), rows: new Map(), splits: new Map() };
}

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
  const sameSections = before?.section === row.section && before.sections.join('\n') === row.sections.join('\n');
  const same = sameSections && !account.selfRegistered && DETAILS.every((detail) => row[detail] === account[detail]);
  return same ? 'unchanged' : 'updated';
}

function planRows(
  store: Store,
  course: Course | undefined,
  students: RosterRow[],
  choices: ImportChoices,
  findAccounts: (row: RosterRow) => Profile[],
): Pick<ImportPlan, 'rows' | 'cells'> {
  const enrolments = course ? enrolmentsOf(store, course.id) : new Map<number, Enrolment>();
  const given = students.flatMap(({ section }) => section ?? []);
  const names = [...(course ? sectionsOf(store, course.id) : []), ...given];
  const spelt = speller(names);
  const cells = readSectionCells(given.map(spelt), names, choices.splits);
  const partsOf = new Map(cells.flatMap(({ cell, parts, split }) => (split ? [[cell, parts] as const] : [])));
  const enrolmentIn = (section: string): Enrolment => ({ section, sections: partsOf.get(section) ?? [section] });

  const rows = students.map((student): PlannedRow => {
    const { row, username, password, section } = student;
    const accounts = findAccounts(student);
    const question = questionAbout(student, accounts);
    const options = question?.options ?? [accounts[0] ? join(accounts[0]) : CREATE];
    const option = options.find(({ value }) => value === choices.rows.get(row)) ?? options[0] ?? SKIP;
    const before = option.account && enrolments.get(option.account.id);
    const detail = (name: Exclude<keyof Details, 'login'>): string => student[name] ?? option.account?.[name] ?? '';
    const enrolment = section ? enrolmentIn(spelt(section)) : (before ?? enrolmentIn(DEFAULT_SECTION));
    const after = {
      login: username,
      fullName: detail('fullName'),
      email: detail('email'),
      studentId: detail('studentId'),
      canvasId: detail('canvasId'),
      section: enrolment.section,
      sections: enrolment.sections,
    };
    const outcome = isStaff(store, option.account, course?.id) ? 'admin' : outcomeOf(option, after, before);
    return { row, username, password, question, option, before, outcome, ...after };
  });
  return { rows, cells };
}

/** `course` is undefined for one that the import is to make. A detail that the file leaves out stays as it is. */
export function planImport(store: Store, course: Course | undefined, choices: ImportChoices): ImportPlan {
  const fault = layoutFault(choices.layout);
  if (fault)
    return { roster: { students: [], skipped: [] }, rows: [], cells: [], missing: [], dropped: [], faults: [fault] };

  const roster = readRoster(choices.table, choices.layout);
  const students = roster.students.filter(({ row }) => !choices.unticked.has(row));
  // A student whose row has lost its user name is still in the file.
  const listed = [...students, ...roster.skipped];
  const users = allUsers(store);
  const findAccounts = accountFinder(users, listed);
  const { rows, cells } = planRows(store, course, students, choices, findAccounts);
  const present = new Set(listed.flatMap(findAccounts).map(({ id }) => id));
  const missing = course
    ? studentsOf(
        store,
        course.id,
        users.filter(({ id }) => !present.has(id)),
      )
    : [];
  return {
    roster,
    rows,
    cells,
    missing,
    dropped: missing.filter(({ id }) => choices.drop.has(id)),
    faults: students.length > 0 ? rowFaults(students, rows) : ['The roster has no students to import.'],
  };
}

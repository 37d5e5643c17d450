// From the rows of a class list to students, given what each column is read as.
import { userNameFault } from '../accounts/users.js';
import { type Field, type Layout, type Row, shapeOf, type Table, titlesIn } from './roster-columns.js';

export interface RosterRow {
  /** As a spreadsheet numbers it. */
  row: number;
  username: string;
  fullName?: string;
  email?: string;
  section?: string;
  password?: string;
  /** Canvas's SIS User ID, Moodle's ID number. */
  studentId?: string;
  canvasId?: string;
  /** Why the row cannot be trusted as it was read. */
  fault?: string;
}

export interface Roster {
  students: RosterRow[];
  skipped: (RosterRow & { reason: string })[];
}

/** How some exports keep a spreadsheet from dropping leading zeros. */
const TEXT_FORMULA = /^="(.*)"$/;
/** How Brightspace does the same. */
const HASH = /^#/;
/** How data tools write a whole number once its column has a gap. */
const POINT_ZERO = /^(\d+)\.0$/;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
const SUMMARY_LABEL = /^(totals?|(overall )?average):?$/i;
const ROUNDED_ID = /^\d([.,]\d+)?E\+\d+$/i;
const CANVAS_TEST_STUDENT = /^(?:student,? ?test|test student)$/i;

function readStudent({ row, cells }: Row, columns: Map<Field, number>): RosterRow {
  const raw = (field: Field): string | undefined => cells[columns.get(field) ?? -1] || undefined;
  const text = (field: Field): string | undefined =>
    raw(field)?.replace(TEXT_FORMULA, '$1').replace(/\s+/g, ' ').normalize() || undefined;
  const key = (field: Field): string | undefined =>
    LETTER_OR_DIGIT.test(text(field) ?? '') ? text(field)?.replace(HASH, '') : undefined;
  return {
    row,
    username: key('username') ?? '',
    fullName: text('fullName') ?? ([text('firstName'), text('lastName')].join(' ').trim() || undefined),
    email: text('email'),
    section: text('section'),
    password: raw('password'),
    studentId: key('studentId')?.replace(POINT_ZERO, '$1'),
    canvasId: key('canvasId')?.replace(POINT_ZERO, '$1'),
  };
}

function reasonToSkip(cells: string[], student: RosterRow, titles: string[], canvas: boolean): string | undefined {
  const { username, fullName = '', email, studentId, canvasId, section } = student;
  const [label = '', ...rest] = cells.filter(Boolean);
  const onlyFigures = !rest.some((cell) => /\p{L}/u.test(cell));
  if (cells.join() === titles.join()) return 'repeats the titles';
  if (SUMMARY_LABEL.test(label) && rest.length > 0 && onlyFigures) return 'sums up the others';
  if (canvas && !studentId && CANVAS_TEST_STUDENT.test(fullName)) return "is Canvas's test student";
  // Such as "Points Possible" or "Printed on 3 May", in any language.
  const isRemark = username ? onlyFigures && userNameFault(username) : !(email || studentId || canvasId || section);
  if (isRemark) return 'has no user name, so it is not taken for a student';
  return username ? undefined : 'has no user name';
}

function faultOf(cells: string[], { username, studentId, canvasId }: RosterRow, titles: string[]): string | undefined {
  if (titles.length > 0 && cells.slice(titles.length).some(Boolean))
    return 'has more cells than there are titles. Put quotes round a name that has a comma in it.';
  if ([username, studentId, canvasId].some((id) => ROUNDED_ID.test(id ?? '')))
    return 'has an ID that a spreadsheet has rounded. Export the roster again and send it unopened.';
  return undefined;
}

export function readRoster(table: Table, { titleRow, fields }: Layout): Roster {
  const titles = titlesIn(table, titleRow);
  const canvas = shapeOf(titles) === 'canvas';
  const columns = new Map(fields.flatMap((own, index) => own.map((field) => [field, index] as const)));
  const roster: Roster = { students: [], skipped: [] };
  for (const row of table.rows.filter(({ row }) => row > titleRow)) {
    const student = readStudent(row, columns);
    const reason = reasonToSkip(row.cells, student, titles, canvas);
    if (reason) roster.skipped.push({ ...student, reason });
    else roster.students.push({ ...student, fault: faultOf(row.cells, student, titles) });
  }
  return roster;
}

// What the columns of a class list are read as. This only proposes: the teacher has the last word.

export type RosterShape = 'plain' | 'canvas' | 'moodle';

export interface Row {
  /** As a spreadsheet numbers it. */
  row: number;
  cells: string[];
}

/** Holds no empty rows. Only a workbook's sheets have names. */
export interface Table {
  name: string;
  rows: Row[];
}

/** The titles of each field, in lower case and with letters only. Of two that are present, the earlier counts. */
const TITLES = {
  username: ['username', 'sisloginid', 'loginid', 'login', 'loginname', 'netid', 'user', 'userid', 'account'],
  fullName: ['fullname', 'name', 'studentname', 'student', 'displayname'],
  firstName: ['firstname', 'givenname', 'forename', 'first'],
  lastName: ['lastname', 'surname', 'familyname', 'last'],
  email: ['email', 'emailaddress', 'mail', 'studentemail'],
  section: ['section', 'sections', 'group', 'groups', 'class'],
  password: ['password'],
  studentId: ['sisuserid', 'orgdefinedid', 'idnumber', 'studentid', 'studentnumber', 'id'],
  canvasId: ['canvasid'],
};
export type Field = keyof typeof TITLES;

export interface Layout {
  /** The students stand below it. 0 when the list has no titles. */
  titleRow: number;
  /** What each column is read as. One column may give two fields, as an email that is also the user name does. */
  fields: Field[][];
}

export interface Column {
  index: number;
  title: string;
  samples: string[];
}

/** How many filled rows may stand above the titles. */
export const ROWS_ABOVE_TITLES = 20;
/** How many rows are looked at to tell what a table or a column is like. */
const SAMPLE_ROWS = 50;
const MAX_COLUMNS = 500;
const EMAIL = /^[^\s@]+@[^\s@]+$/;
const ID_LIKE = /^\S*(@|\d{3})\S*$/;
const CANVAS_KEYS = ['id', 'sisuserid', 'sisloginid', 'section'];
/** Canvas ends an assignment's title with its id. */
const ASSIGNMENT = /\(\d+\)$/;

function plainTitle(cell: string): string {
  return cell.toLowerCase().replace(/[^\p{L}]/gu, '');
}

export function shapeOf(titles: string[]): RosterShape {
  const plain = titles.map(plainTitle);
  const has = (title: string): boolean => plain.includes(title);
  const withoutLogins = /^student,id,section,/.test(plain.join()) && titles.some((title) => ASSIGNMENT.test(title));
  if (has('sisloginid') || has('sisuserid') || withoutLogins) return 'canvas';
  return has('emailaddress') && ['firstname', 'lastname', 'surname', 'identifier'].some(has) ? 'moodle' : 'plain';
}

/** The position of each field whose title is known. */
function knownColumns(cells: string[]): Map<Field, number> {
  const titles = cells.map(plainTitle);
  if (shapeOf(cells) === 'canvas' && titles.includes('id')) titles[titles.indexOf('id')] = 'canvasid';
  const columns = new Map<Field, number>();
  for (const [field, known] of Object.entries(TITLES)) {
    const title = known.find((candidate) => titles.includes(candidate));
    if (title) columns.set(field as Field, titles.indexOf(title));
  }
  // Beside a first name, "Name" is the rest of it.
  const name = columns.get('fullName');
  if (name !== undefined && titles[name] === 'name' && columns.has('firstName') !== columns.has('lastName'))
    columns.set(columns.has('firstName') ? 'lastName' : 'firstName', name).delete('fullName');
  return columns;
}

/** One known word alone, such as "Student" or "Class", may as well be a student's cell or a heading above the list. */
function rowWithKnownTitles({ rows }: Table): { row: number; count: number } | undefined {
  const candidates = rows.slice(0, ROWS_ABOVE_TITLES + 1).flatMap(({ row, cells }) => {
    const columns = knownColumns(cells);
    const isStudent = cells.some((cell) => EMAIL.test(cell));
    return !isStudent && (columns.has('username') || columns.size > 1) ? { row, count: columns.size } : [];
  });
  return candidates.sort((a, b) => b.count - a.count)[0];
}

export function knownTitleCount(table: Table): number {
  return rowWithKnownTitles(table)?.count ?? 0;
}

/** The median number of filled cells in a row. */
export function usualWidth({ rows }: Table): number {
  const widths = rows.slice(0, SAMPLE_ROWS).map(({ cells }) => cells.filter(Boolean).length);
  return widths.sort((a, b) => a - b)[widths.length >> 1] ?? 0;
}

/**
 * Finds a row of titles in any language, by its being unlike the IDs or emails below it.
 * A row in doubt is taken for a student, so that none is lost.
 */
function rowWithOtherTitles(table: Table): number {
  const width = usualWidth(table);
  const [first, second] = table.rows.filter(({ cells }) => cells.filter(Boolean).length > width / 2);
  if (!first || !second) return 0;
  const known = [...knownColumns(first.cells).values()];
  const pairs = first.cells.map((cell, at) => ({ cell, below: second.cells[at] ?? '', known: known.includes(at) }));
  const isStudent = pairs.some(({ cell, below }) => EMAIL.test(cell) || (ID_LIKE.test(cell) && ID_LIKE.test(below)));
  const hasTitle = pairs.some(({ cell, below, known }) =>
    known ? cell !== below : /^\p{L}\D*$/u.test(cell) && ID_LIKE.test(below),
  );
  return hasTitle && !isStudent ? first.row : 0;
}

export function titlesIn({ rows }: Table, titleRow: number): string[] {
  return rows.find(({ row }) => row === titleRow)?.cells ?? [];
}

/** The columns that can be read as a field: all but the empty ones, and those of Canvas's assignments and totals. */
export function columnsOf(table: Table, titleRow: number): Column[] {
  const titles = titlesIn(table, titleRow);
  const below = table.rows.filter(({ row }) => row > titleRow);
  const canvas = shapeOf(titles) === 'canvas';
  // Above Canvas's first student stand rows such as "Points Possible", with a cell under each grade.
  const keys = titles.flatMap((title, at) => (CANVAS_KEYS.includes(plainTitle(title)) ? at : []));
  const firstStudent = canvas ? below.findIndex(({ cells }) => keys.some((at) => cells[at])) : 0;
  const aboutGrades = below.slice(0, Math.max(0, firstStudent));
  const isGrade = (at: number): boolean =>
    canvas && (ASSIGNMENT.test(titles[at] ?? '') || (at > 0 && aboutGrades.some(({ cells }) => cells[at])));
  const students = below.slice(aboutGrades.length);
  const width = students.reduce((most, { cells }) => Math.max(most, cells.length), titles.length);
  return Array.from({ length: Math.min(width, MAX_COLUMNS) }, (_, index) => ({
    index,
    title: titles[index] ?? '',
    samples: students.slice(0, SAMPLE_ROWS).flatMap(({ cells }) => cells[index] || []),
  })).filter(({ index, title, samples }) => (title || samples.length > 0) && !isGrade(index));
}

function holdsOwnEmails({ samples }: Column): boolean {
  return new Set(samples.filter((cell) => EMAIL.test(cell))).size > samples.length / 2;
}

export function proposeLayout(
  table: Table,
  titleRow = rowWithKnownTitles(table)?.row ?? rowWithOtherTitles(table),
): Layout {
  const columns = columnsOf(table, titleRow);
  const titles: string[] = Array((columns.at(-1)?.index ?? -1) + 1).fill('');
  for (const { index, title } of columns) titles[index] = title;
  const known = knownColumns(titles);
  if (!known.has('username')) {
    const email = known.get('email') ?? columns.find(holdsOwnEmails)?.index;
    if (email !== undefined) known.set('email', email);
    // A user name is for good. Beside other columns that have no titles, the email is too weak a guess at it.
    if (email !== undefined && (titleRow > 0 || columns.length === 1)) known.set('username', email);
  }
  const fields = titles.map((_, index) => [...known].flatMap(([field, at]) => (at === index ? field : [])));
  return { titleRow, fields };
}

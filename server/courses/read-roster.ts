import Papa from 'papaparse';
import { decode } from '../../solvers/decode.js';
import { notText, UNREADABLE } from '../../solvers/not-text.js';
import { groupBy, keyOf } from '../files/conventions.js';
import { refuseFaults } from '../files/faults.js';
import { Refusal } from '../refusal.js';
import { type Field, type Header, type RosterShape, readHeader } from './roster-columns.js';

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
}

export interface Roster {
  shape: RosterShape;
  students: RosterRow[];
  skipped: { row: number; reason: string }[];
}

interface Row {
  row: number;
  cells: string[];
}

const SEPARATORS = [',', ';', '\t', '|'];
/** How many filled rows may stand above the header. */
const TITLE_ROWS = 20;
const SAVE_AS = 'In the spreadsheet, save it as "CSV UTF-8" and send that file.';
const INVISIBLE = /[\0\u200B\u200E\u200F\u2060\uFEFF]/g;
/** How some exports keep a spreadsheet from dropping leading zeros. */
const TEXT_FORMULA = /^="(.*)"$/;
/** How data tools write a whole number once its column has a gap. */
const POINT_ZERO = /^(\d+)\.0$/;
/** A row with neither, such as a rule of dashes, is empty. */
const LETTER_OR_DIGIT = /[\p{L}\p{N}\uFFFD]/u;
const SUMMARY_LABEL = /^(totals?|(overall )?average):?$/i;
const ROUNDED_ID = /^\d[.,]\d+E\+\d+$/i;

/** Reads a class list saved as CSV or TSV. Every bad row is named in one refusal. */
export function readRoster(bytes: Uint8Array): Roster {
  const kind = notText(bytes);
  if (kind) throw new Refusal(`The roster is ${kind}. ${SAVE_AS}`);
  const { header, headerRow, rows } = findTable(decode(bytes).replace(/\r\n?/g, '\n'));
  const roster: Roster = { shape: header.shape, students: [], skipped: [] };
  const faults: string[] = [];
  const width = headerRow.cells.length;

  for (const { row, cells } of rows) {
    const student = readStudent({ row, cells }, header);
    const reason =
      (cells.join() === headerRow.cells.join() && 'repeats the header') ||
      (isSummary(cells) && 'sums up the others') ||
      (header.shape === 'canvas' && notACanvasStudent(student));
    if (reason) roster.skipped.push({ row, reason });
    else if (cells.slice(width).some(Boolean)) {
      faults.push(`Row ${row} has more cells than the header. Put quotes round a name that has a comma in it.`);
    } else if (!student.username) faults.push(`Row ${row} has no username.`);
    else if ([student.username, student.studentId, student.canvasId].some((id) => ROUNDED_ID.test(id ?? ''))) {
      faults.push(`Row ${row} has an ID that a spreadsheet has rounded. Export the roster again and send it unopened.`);
    } else roster.students.push(student);
  }
  const twins = twinFaults(roster.students, 'username', 'username');
  if (twins.length === 0) twins.push(...twinFaults(roster.students, 'studentId', 'ID'));

  refuseFaults([...faults, ...twins], 'faults were found in the roster');
  if (roster.students.length === 0) throw new Refusal('The roster has a header but no students.');
  return roster;
}

function twinFaults(students: RosterRow[], field: 'username' | 'studentId', label: string): string[] {
  const filled = students.filter((student) => student[field]);
  return [...groupBy(filled, (student) => keyOf(student[field] ?? '')).values()]
    .filter((twins) => twins.length > 1)
    .map((twins) => `Rows ${twins.map(({ row }) => row).join(' and ')} have the same ${label}, ${twins[0][field]}.`);
}

/** The header is the row, under any separator, with the most known titles. A title line misleads other guesses. */
function findTable(text: string): { header: Header; headerRow: Row; rows: Row[] } {
  const candidates = SEPARATORS.flatMap((separator) => {
    const table = parseRows(text, separator);
    return table.rows.slice(0, TITLE_ROWS + 1).map((row) => ({ table, headerRow: row, header: readHeader(row.cells) }));
  });
  const [best] = candidates.sort((a, b) => b.header.columns.size - a.header.columns.size);
  if (!best) throw new Refusal('The roster is empty.');
  const { table, header, headerRow } = best;

  const garbled = table.rows.find(({ cells }) => cells.some((cell) => cell.includes(UNREADABLE)));
  if (garbled) {
    throw new Refusal(`Row ${garbled.row} of the roster is not Unicode text, so names would be garbled. ${SAVE_AS}`);
  }
  if (!header.columns.has('username')) {
    throw new Refusal(
      'The roster has no username column. Put "username" above the names that students will sign in with; ' +
        'the other columns may be name, email, section and password.',
    );
  }
  const badQuote = table.badQuotes.find((row) => row >= headerRow.row);
  if (badQuote) throw new Refusal(`Row ${badQuote} has a quotation mark that is not closed at the end of its cell.`);
  return { header, headerRow, rows: table.rows.filter(({ row }) => row > headerRow.row) };
}

function parseRows(text: string, delimiter: string): { rows: Row[]; badQuotes: number[] } {
  // Papa Parse takes a quote for text unless it is the cell's very first character.
  const quotedCell = new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*)*")`, 'gm');
  const { data, errors } = Papa.parse<string[]>(text.replace(quotedCell, '$1$2'), { delimiter, newline: '\n' });
  const rows: Row[] = [];
  for (const [at, raw] of data.entries()) {
    const cells = raw.map((cell) => cell.replace(INVISIBLE, '').trim());
    if (cells.some((cell) => LETTER_OR_DIGIT.test(cell))) rows.push({ row: at + 1, cells });
  }
  return { rows, badQuotes: errors.map((error) => (error.row ?? 0) + 1) };
}

function readStudent({ row, cells }: Row, { columns }: Header): RosterRow {
  const raw = (field: Field): string | undefined => cells[columns.get(field) ?? -1] || undefined;
  const text = (field: Field): string | undefined =>
    raw(field)?.replace(TEXT_FORMULA, '$1').replace(/\s+/g, ' ').normalize() || undefined;
  const id = (field: Field): string | undefined =>
    LETTER_OR_DIGIT.test(text(field) ?? '') ? text(field)?.replace(POINT_ZERO, '$1') : undefined;
  return {
    row,
    username: text('username') ?? '',
    fullName: text('fullName') ?? ([text('firstName'), text('lastName')].join(' ').trim() || undefined),
    email: text('email'),
    section: text('section'),
    password: raw('password'),
    studentId: id('studentId'),
    canvasId: id('canvasId'),
  };
}

function isSummary(cells: string[]): boolean {
  const [label = '', ...figures] = cells.filter(Boolean);
  return SUMMARY_LABEL.test(label) && figures.length > 0 && !figures.some((figure) => /\p{L}/u.test(figure));
}

function notACanvasStudent({ username, fullName = '', studentId, canvasId, section }: RosterRow): string | undefined {
  if (studentId) return undefined;
  if (/^(?:student, ?test|test student)$/i.test(fullName)) return "Canvas's test student";
  // Rows such as "Points Possible" are worded in the teacher's language.
  return username || canvasId || section ? undefined : 'has no ID, login or section, so it is not a student';
}

// From a class list's file to tables of text. What the columns mean is decided in roster-columns.ts.
import Papa from 'papaparse';
import { decode } from '../../solvers/decode.js';
import { notText, UNREADABLE } from '../../solvers/not-text.js';
import type { Upload } from '../files/upload.js';
import { Refusal } from '../refusal.js';
import { knownTitleCount, proposeLayout, type Row, type Table, usualWidth } from './roster-columns.js';

const SEPARATORS = [',', ';', '\t', '|', ':'];
/** Where no title is known and two separators give as many columns. A comma may well be part of a name. */
const LIKELIEST_FIRST = '\t;|,:';
const ZIP_START = 'PK\x03\x04';
const SAVE_AS = 'In the spreadsheet, save it as .xlsx or "CSV UTF-8" and send that file.';
const INVISIBLE = /[\0\u200B\u200E\u200F\u2060\uFEFF]/g;
/** A row with neither, such as a rule of dashes, is empty. */
const LETTER_OR_DIGIT = /[\p{L}\p{N}\uFFFD]/u;

function filledRows(rows: string[][]): Row[] {
  return rows.flatMap((raw, at) =>
    raw.some((cell) => LETTER_OR_DIGIT.test(cell))
      ? { row: at + 1, cells: raw.map((cell) => cell.replace(INVISIBLE, '').trim()) }
      : [],
  );
}

function splitAt(separator: string, text: string): Table & { separator: string; badQuotes: number[] } {
  // Papa Parse takes a quote for text unless it is the cell's very first character.
  const quotedCell = new RegExp(`(^|[${separator}]) *("[^"]*(?:""[^"]*)*")`, 'gm');
  const options = { delimiter: separator, newline: '\n' } as const;
  const { data, errors } = Papa.parse<string[]>(text.replace(quotedCell, '$1$2'), options);
  return { name: '', rows: filledRows(data), separator, badQuotes: errors.map((error) => (error.row ?? 0) + 1) };
}

/** The separator is the one that shows the most known titles, or else the most columns. */
function textTable(bytes: Uint8Array): Table {
  const kind = notText(bytes);
  if (kind) throw new Refusal(`The roster is ${kind}. ${SAVE_AS}`);
  const text = decode(bytes).replace(/\r\n?/g, '\n');
  const tables = SEPARATORS.map((separator) => splitAt(separator, text));
  if (!tables.some(knownTitleCount)) {
    const unlikeliness = ({ separator }: { separator: string }): number => LIKELIEST_FIRST.indexOf(separator);
    tables.sort((a, b) => usualWidth(b) - usualWidth(a) || unlikeliness(a) - unlikeliness(b));
  }
  const table = tables.reduce((best, other) => (knownTitleCount(other) > knownTitleCount(best) ? other : best));

  const garbled = table.rows.find(({ cells }) => cells.some((cell) => cell.includes(UNREADABLE)));
  if (garbled)
    throw new Refusal(`Row ${garbled.row} of the roster is not Unicode text, so names would be garbled. ${SAVE_AS}`);
  const { titleRow } = proposeLayout(table);
  const badQuote = table.badQuotes.find((row) => row >= titleRow);
  if (badQuote) throw new Refusal(`Row ${badQuote} has a quotation mark that is not closed at the end of its cell.`);
  return table;
}

async function workbookTables(file: Upload): Promise<Table[]> {
  const { readWorksheets } = await import('../files/workbook.js');
  return (await readWorksheets(file)).map(({ name, rows }) => ({ name, rows: filledRows(rows) }));
}

/** The one table of a CSV file, or the filled sheets of a workbook. Those with known titles come first. */
export async function readTables(file: Upload): Promise<[Table, ...Table[]]> {
  const bytes = await file.read();
  const zipped = bytes.toString('latin1', 0, ZIP_START.length) === ZIP_START;
  const [first, ...others] = (zipped ? await workbookTables(file) : [textTable(bytes)])
    .filter(({ rows }) => rows.length > 0)
    .sort((a, b) => Math.sign(knownTitleCount(b)) - Math.sign(knownTitleCount(a)));
  if (!first) throw new Refusal('The roster is empty.');
  return [first, ...others];
}

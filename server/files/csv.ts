import Papa from 'papaparse';

/** Without it, Excel reads UTF-8 in the computer's old code page. */
const BYTE_ORDER_MARK = '\uFEFF';
const FORMULA = /^(?:\s*[=+\-@]|[\t\r])/;
/** Where Excel splits on these, an unquoted cell could start a formula in its middle. */
const OTHER_SEPARATOR = /[;\t]/;

export type Cell = string | number;

/** Text that a spreadsheet would run as a formula gets an apostrophe before it. Numbers stay numbers. */
export function csvLine(row: Cell[]): string {
  const quotes = (cell: unknown): boolean => typeof cell === 'string' && OTHER_SEPARATOR.test(cell);
  return `${Papa.unparse([row], { escapeFormulae: FORMULA, quotes })}\r\n`;
}

export function writeCsv(rows: Cell[][]): string {
  return BYTE_ORDER_MARK + rows.map(csvLine).join('');
}

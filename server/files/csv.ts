import Papa from 'papaparse';

/** Without it, Excel reads UTF-8 in the computer's old code page. */
const BYTE_ORDER_MARK = '\uFEFF';
const FORMULA = /^(?:\s*[=+\-@]|[\t\r])/;
/** Where Excel splits on these, an unquoted cell could start a formula in its middle. */
const OTHER_SEPARATOR = /[;\t]/;

/** Text that a spreadsheet would run as a formula gets an apostrophe before it. Numbers stay numbers. */
export function writeCsv(rows: (string | number)[][]): string {
  const quotes = (cell: unknown): boolean => OTHER_SEPARATOR.test(String(cell));
  return `${BYTE_ORDER_MARK}${Papa.unparse(rows, { escapeFormulae: FORMULA, quotes })}\r\n`;
}

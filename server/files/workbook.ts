import readWorkbook from 'read-excel-file/universal';
import { inMiB, LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import { openArchive } from './archive.js';
import type { Upload } from './upload.js';

export interface Worksheet {
  name: string;
  rows: string[][];
}

/** The opening tag of a row or a cell that has content, with its address. */
const ADDRESS = /\br="([A-Z]*)(\d+)"[^<>]{0,300}(?<!\/)>/g;
/** A spreadsheet keeps 15 digits of a number. */
const EXACT_BELOW = 1e15;

/** The library unpacks everything and fills each sheet out to a rectangle, so both sizes are checked first. */
async function refuseHuge(file: Upload): Promise<void> {
  using archive = await openArchive(file, LIMITS.requestFiles);
  const parts = archive.files.filter(({ name }) => /\.(xml|rels)$/.test(name));
  if (parts.reduce((sum, { size }) => sum + size, 0) > LIMITS.fileBytes)
    throw new Refusal(`When unpacked, ${file.name} is over the limit of ${inMiB(LIMITS.fileBytes)}.`, {
      status: 413,
    });
  let cells = 0;
  for (const part of parts) {
    let [width, height] = [1, 0];
    for (const [, letters = '', row] of (await part.read()).toString().matchAll(ADDRESS)) {
      const column = [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
      [width, height] = [Math.max(width, column), Math.max(height, Number(row))];
    }
    cells += width * height;
  }
  if (cells > LIMITS.workbookCells) {
    const limit = `the limit of ${LIMITS.workbookCells.toLocaleString('en')} cells`;
    throw new Refusal(`${file.name} spans more than ${limit}. Copy the list into a new workbook.`, { status: 413 });
  }
}

function textOf(value: unknown): string {
  if (value instanceof Date) return value.toJSON()?.slice(0, 10) ?? '';
  return typeof value === 'number' && value >= EXACT_BELOW ? value.toExponential() : String(value ?? '');
}

/** The sheets of an .xlsx file, with every cell as text. */
export async function readWorksheets(file: Upload): Promise<Worksheet[]> {
  await refuseHuge(file);
  const sheets = await readWorkbook(new Blob([new Uint8Array(await file.read())])).catch(() => {
    throw new Refusal(`${file.name} cannot be read as an Excel workbook. Save the list as .xlsx or "CSV UTF-8".`);
  });
  return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(textOf)) }));
}

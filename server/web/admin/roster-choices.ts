// Reads the form of a roster's preview. The form holds every choice, so two tabs never disturb each other.
import { z } from 'zod';
import { defaultChoices, type ImportChoices } from '../../courses/plan-import.js';
import { type Field, proposeLayout } from '../../courses/roster-columns.js';
import type { RosterImport } from '../../workflows/roster.js';
import { optionalText, parse, ticked, whole } from '../fields.js';

/** What a column can be read as. */
export const READINGS: { fields: Field[]; label: string }[] = [
  { fields: [], label: 'Not read' },
  { fields: ['username'], label: 'User name' },
  { fields: ['fullName'], label: 'Full name' },
  { fields: ['firstName'], label: 'First name' },
  { fields: ['lastName'], label: 'Last name' },
  { fields: ['section'], label: 'Section' },
  { fields: ['password'], label: 'First password' },
  { fields: ['email'], label: 'Email' },
  { fields: ['email', 'username'], label: 'Email and user name' },
  { fields: ['studentId'], label: 'Student ID' },
  { fields: ['studentId', 'username'], label: 'Student ID and user name' },
  { fields: ['canvasId'], label: 'Canvas ID' },
  { fields: ['canvasId', 'username'], label: 'Canvas ID and user name' },
];

const answers = (pattern: RegExp): z.ZodType<string[]> =>
  ticked.pipe(z.array(z.string().regex(pattern, 'Answer each question about the roster.')));
/** One value may list several, with spaces between. */
const numbers = ticked.transform((values) => new Set(values.flatMap((value) => value.split(' ').map(Number))));

const CHOICES = z.object({
  sheet: whole('The sheet', 0, 10_000).default(0),
  titleRow: whole('The row of titles', 0, 10_000_000).optional(),
  /** "INDEX FIELDS" for each column. */
  columns: answers(/^\d{1,3} [\w,]+$/),
  /** The `layoutKey` of the preview that the teacher was looking at. */
  shown: optionalText('The preview', 100_000),
  /** The rows that had a box, and those of them that are ticked. */
  offered: numbers,
  include: numbers,
  drop: numbers,
  /** "ROW OPTION" for each row that the teacher is asked about. */
  rows: answers(/^\d+ [\w-]+$/),
  /** "split CELL" or "whole CELL" for each cell that may name several sections. */
  cells: answers(/^(split|whole) ./),
});

export function columnValue(index: number, fields: Field[]): string {
  return `${index} ${fields.join() || 'none'}`;
}

export function layoutKey({ tables }: RosterImport, { table, layout }: ImportChoices): string {
  const read = layout.fields.flatMap((fields, index) => (fields.length > 0 ? columnValue(index, fields) : []));
  return [tables.indexOf(table), layout.titleRow, ...read].join(';');
}

/** False when the sheet or its columns were changed after the preview was drawn. */
export function wasShown(job: RosterImport, choices: ImportChoices, body: object | undefined): boolean {
  const { shown } = parse(CHOICES, body);
  return !shown || shown === layoutKey(job, choices);
}

export function choicesIn({ tables }: RosterImport, body: object | undefined): ImportChoices {
  const { sheet, titleRow, columns, shown, offered, include, drop, rows, cells } = parse(CHOICES, body);
  const table = tables[sheet] ?? tables[0];
  // The teacher has chosen another sheet, to which the rest of the form does not apply.
  if (shown && sheet !== Number.parseInt(shown, 10)) return defaultChoices(table);

  const layout = proposeLayout(table, titleRow);
  const chosen = new Set(columns);
  if (chosen.size > 0)
    layout.fields = layout.fields.map(
      (_, index) => READINGS.find(({ fields }) => chosen.has(columnValue(index, fields)))?.fields ?? [],
    );
  return {
    table,
    layout,
    drop,
    unticked: offered.difference(include),
    rows: new Map(rows.map((answer) => [Number.parseInt(answer, 10), answer.replace(/^\d+ /, '')])),
    splits: new Map(cells.map((answer) => [answer.replace(/^\w+ /, ''), answer.startsWith('split')])),
  };
}

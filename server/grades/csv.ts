import type { RosterShape } from '../courses/roster-columns.js';
import { writeCsv } from '../files/csv.js';
import type { Gradebook } from './gradebook.js';

const TABLES: Record<RosterShape, (book: Gradebook) => (string | number)[][]> = {
  plain: ({ problems, pointsPossible, rows }) => [
    ['Username', 'Name', 'Email', 'Section', 'Student ID', ...problems, 'Grade', 'Points possible'],
    ...rows.map((row) => [
      ...[row.name, row.fullName, row.email, row.section, row.studentId],
      ...[...row.scores, row.grade ?? '', pointsPossible],
    ]),
  ],
  // Canvas makes an assignment of every column that it does not know, so the grade stands alone.
  canvas: ({ title, pointsPossible, rows }) => [
    ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', title],
    ['Points Possible', '', '', '', '', pointsPossible],
    ...rows.map((row) => [
      row.fullName || row.name,
      row.canvasId,
      row.studentId,
      row.name,
      row.section,
      row.grade ?? '',
    ]),
  ],
  // A row that is not a student would abort Moodle's import. The teacher picks which column to match by.
  moodle: ({ title, rows }) => [
    ['Email address', 'ID number', 'Username', 'Full name', title],
    ...rows.map((row) => [row.email, row.studentId, row.name, row.fullName, row.grade ?? '']),
  ],
};

export function gradesCsv(shape: RosterShape, book: Gradebook): string {
  const toHundredths = (cell: string | number): string | number =>
    typeof cell === 'number' ? Math.round(cell * 100) / 100 : cell;
  const rows = book.rows.filter(({ enrolled }) => enrolled || shape === 'plain');
  return writeCsv(TABLES[shape]({ ...book, rows }).map((row) => row.map(toHundredths)));
}

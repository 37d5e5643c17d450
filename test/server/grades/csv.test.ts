import { expect, test } from 'vitest';
import { readRoster } from '../../../server/courses/read-roster.js';
import { proposeLayout } from '../../../server/courses/roster-columns.js';
import { readTables } from '../../../server/courses/roster-file.js';
import { uploadOf } from '../../../server/files/upload.js';
import { gradesCsv } from '../../../server/grades/csv.js';

const jane = {
  name: 'jd',
  fullName: 'Doe, Jane',
  email: 'j@x.edu',
  section: 'A',
  studentId: '007',
  canvasId: '51',
};
const idle = { name: 'bo', fullName: '', email: '', section: '', studentId: '', canvasId: '' };
const book = {
  title: 'Week 1',
  pointsPossible: 200,
  problems: ['Maze', 'Wheel'],
  rows: [
    { ...jane, scores: [100, 100 / 3], grade: 400 / 3, enrolled: true },
    { ...idle, scores: [0, 0], grade: 0, enrolled: true },
  ],
};

test.each([
  [
    'plain',
    'Username,Name,Email,Section,Student ID,Maze,Wheel,Grade,Points possible',
    'jd,"Doe, Jane",j@x.edu,A,007,100,33.33,133.33,200',
    'bo,,,,,0,0,0,200',
  ],
  [
    'canvas',
    'Student,ID,SIS User ID,SIS Login ID,Section,Week 1',
    'Points Possible,,,,,200',
    '"Doe, Jane",51,007,jd,A,133.33',
    'bo,,,bo,,0',
  ],
  ['moodle', 'Email address,ID number,Username,Full name,Week 1', 'j@x.edu,007,jd,"Doe, Jane",133.33', ',,bo,,0'],
] as const)('the %s shape lists every student, and reads back as a roster', async (...[shape, ...lines]) => {
  const csv = gradesCsv(shape, book);
  expect(csv).toBe(`\uFEFF${lines.join('\r\n')}\r\n`);
  const [table] = await readTables(uploadOf('grades.csv', Buffer.from(csv)));
  expect(readRoster(table, proposeLayout(table)).students).toMatchObject([
    { username: 'jd', studentId: '007' },
    { username: 'bo' },
  ]);
});

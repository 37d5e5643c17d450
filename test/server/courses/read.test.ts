import { expect, test } from 'vitest';
import { readRoster } from '../../../server/courses/read-roster.js';
import { refusalFrom, zipOf } from '../files/samples.js';

const read = (content: string | Buffer) => readRoster(Buffer.from(content));
const refused = (content: string | Buffer) => refusalFrom(() => read(content));

const PLAIN = 'username,name,email,section,password\n007,"Núñez, José",j@x.edu,A,p  w\nli,李明,,B,\n';
const STUDENTS = [
  { username: '007', fullName: 'Núñez, José', email: 'j@x.edu', section: 'A', password: 'p  w' },
  { username: 'li', fullName: '李明', section: 'B' },
];
const separatedBy = (separator: string) => PLAIN.replace(/,(?! )/g, separator);

test.each<[string, string | Buffer]>([
  ['commas', PLAIN],
  ['semicolons', separatedBy(';').replaceAll('"', '')],
  ['tabs', separatedBy('\t')],
  ['spaces round the commas', separatedBy(' , ')],
  ['mixed line ends', PLAIN.replace('\n', '\r\n').replace('w\n', 'w\r')],
  ['a byte-order mark', `\uFEFF${PLAIN}`],
  ['UTF-16', Buffer.from(`\uFEFF${separatedBy('\t')}`, 'utf16le')],
  ['decomposed accents', PLAIN.normalize('NFD')],
  ['other titles', PLAIN.replace('username,name,email', 'USER NAME,Full_Name,E-Mail')],
  ['a title and empty rows', `Algorithms, spring, 2027\nClass\n\n${separatedBy(';').replaceAll('\n', '\n;;;;\n')}`],
  ['a rule of dashes and padding', `${PLAIN.replace('李明', '李明\0')}-----\n`],
  ['an ID kept as a formula', PLAIN.replace('007', '="007"')],
])('a plain roster with %s reads the same', (_, content) => {
  const { shape, students } = read(content);
  expect(shape).toBe('plain');
  expect(students.map(({ row: _row, ...student }) => student)).toEqual(STUDENTS);
});

test('a single column is enough, and rows are numbered as in a spreadsheet', () => {
  expect(read('Username\n\nann').students).toEqual([{ row: 3, username: 'ann' }]);
});

test("Canvas's rows about assignments and its test student are skipped", () => {
  const roster = read(
    [
      'Student,ID,SIS User ID,SIS Login ID,Section,Maze (12)',
      ',,,,,Manual Posting',
      '    Points Possible,,,,,10.00',
      '"Doe, Jane",51.0,000123,jdoe,CS 1,9.00',
      '"Student, Test",52,,8f14e45fceea167a,CS 1,',
      'Durchschnitt,,,,,9.00',
    ].join('\n'),
  );
  expect(roster.shape).toBe('canvas');
  expect(roster.students).toEqual([
    { row: 4, username: 'jdoe', fullName: 'Doe, Jane', section: 'CS 1', studentId: '000123', canvasId: '51' },
  ]);
  expect(roster.skipped.map(({ row }) => row)).toEqual([2, 3, 5, 6]);
});

test('Moodle gives the username, or else the email in its place', () => {
  const moodle = '"First name","Last name","ID number","Email address",Groups\nJane,Doe,0042,j@x.edu,G1';
  const jane = { row: 2, fullName: 'Jane Doe', email: 'j@x.edu', section: 'G1', studentId: '0042' };
  expect(read(moodle)).toEqual({ shape: 'moodle', students: [{ ...jane, username: 'j@x.edu' }], skipped: [] });
  expect(read(`${moodle.replace('\n', ',Username\n')},jd`).students).toEqual([{ ...jane, username: 'jd' }]);
});

test('"Name" beside "Surname" is the first name', () => {
  expect(read('login,Surname,Name\njd,Doe,Jane').students[0]?.fullName).toBe('Jane Doe');
});

test('every bad row is named at once', async () => {
  const { causes } = await refused('username,name\nann,A\n,B\nANN,C\nbob,Doe, Bob\n1.23457E+11,D');
  expect(causes).toEqual([
    'Row 3 has no username.',
    expect.stringContaining('Row 5 has more cells'),
    expect.stringContaining('Row 6 has an ID that a spreadsheet has rounded'),
    'Rows 2 and 4 have the same username, ann.',
  ]);
});

test.each<[RegExp, string | Buffer]>([
  [/Row 3 .*"CSV UTF-8"/, Buffer.from('username,name\nann,Ann\njo,José\n', 'latin1')],
  [/UTF-16 with no byte-order mark.*"CSV UTF-8"/, Buffer.from(PLAIN, 'utf16le')],
  [/no username column/, 'ann,Ann\nbob,Bob'],
  [/Row 2 has a quotation mark/, 'username,name\nann,"Ann\nbob,Bob'],
  [/no students/, 'username\n'],
  [/empty/, '\n'],
])('a file that cannot be read safely is refused: %s', async (message, content) => {
  expect((await refused(content)).message).toMatch(message);
});

test('a workbook is refused with the way to save it', async () => {
  expect((await refused(await zipOf({ 'xl/workbook.xml': '' }))).message).toMatch(/Excel document.*"CSV UTF-8"/);
});

import { expect, test } from 'vitest';
import { readRoster } from '../../../server/courses/read-roster.js';
import { columnsOf, proposeLayout } from '../../../server/courses/roster-columns.js';
import { readTables } from '../../../server/courses/roster-file.js';
import { uploadOf } from '../../../server/files/upload.js';
import { refusalFrom, zipOf } from '../files/samples.js';
import { workbookOf } from './workbooks.js';

async function read(content: string | Buffer) {
  const [table] = await readTables(uploadOf('list', Buffer.from(content)));
  const layout = proposeLayout(table);
  const titles = columnsOf(table, layout.titleRow).map(({ title }) => title);
  return { ...readRoster(table, layout), layout, titles };
}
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
  ['colons', separatedBy(':')],
  ['spaces round the commas', separatedBy(' , ')],
  ['mixed line ends', PLAIN.replace('\n', '\r\n').replace('w\n', 'w\r')],
  ['a byte-order mark', `\uFEFF${PLAIN}`],
  ['UTF-16', Buffer.from(`\uFEFF${separatedBy('\t')}`, 'utf16le')],
  ['decomposed accents', PLAIN.normalize('NFD')],
  ['other titles', PLAIN.replace('username,name,email', 'USER NAME,Full_Name,E-Mail')],
  ['a title and empty rows', `Algorithms, spring, 2027\nClass\n\n${separatedBy(';').replaceAll('\n', '\n;;;;\n')}`],
  ['a rule of dashes and padding', `${PLAIN.replace('李明', '李明\0')}-----\n`],
  ['an ID kept as a formula', PLAIN.replace('007', '="007"')],
])('a plain roster with %s reads the same', async (_, content) => {
  const { students } = await read(content);
  expect(students.map(({ row: _row, ...student }) => student)).toEqual(STUDENTS);
});

test('a single column is enough, and rows are numbered as in a spreadsheet', async () => {
  expect((await read('Username\n\nann')).students).toEqual([{ row: 3, username: 'ann' }]);
});

test("Canvas's rows about assignments, its test student and a student with no login are skipped", async () => {
  const roster = await read(
    [
      'Student,ID,SIS User ID,SIS Login ID,Section,Maze (12)',
      ',,,,,Manual Posting',
      '    Points Possible,,,,,10.00',
      '"Doe, Jane",51.0,000123,jdoe,CS 1,9.00',
      '"Student, Test",52,,8f14e45fceea167a,CS 1,',
      '"Roe, Sam",53,,,CS 1,',
      'Durchschnitt,,,,,9.00',
    ].join('\n'),
  );
  expect(roster.students).toEqual([
    { row: 4, username: 'jdoe', fullName: 'Doe, Jane', section: 'CS 1', studentId: '000123', canvasId: '51' },
  ]);
  expect(roster.skipped.map(({ row }) => row)).toEqual([2, 3, 5, 6, 7]);
});

test("Canvas's assignments are never columns of the roster, and a column that the teacher adds is", async () => {
  const { students, titles } = await read(
    [
      'Student,ID,SIS Login ID,Section,Name (4512),Password (4513),Username (7),Full name,Final Score,Email',
      'Points Possible,,,,10,,,5,(read only),',
      '"Doe, Jane",51,jdoe,A,9.00,1,2,3,90,j@x.edu',
    ].join('\n'),
  );
  expect(titles).toEqual(['Student', 'ID', 'SIS Login ID', 'Section', 'Email']);
  expect(students).toEqual([
    { row: 3, username: 'jdoe', fullName: 'Doe, Jane', section: 'A', canvasId: '51', email: 'j@x.edu' },
  ]);
});

test('Moodle gives the username, or else the email in its place', async () => {
  const moodle = '"First name","Last name","ID number","Email address",Groups\nJane,Doe,0042,j@x.edu,G1';
  const jane = { row: 2, fullName: 'Jane Doe', email: 'j@x.edu', section: 'G1', studentId: '0042' };
  expect((await read(moodle)).students).toEqual([{ ...jane, username: 'j@x.edu' }]);
  expect((await read(`${moodle.replace('\n', ',Username\n')},jd`)).students).toEqual([{ ...jane, username: 'jd' }]);
});

test("Brightspace's marks before IDs and user names are dropped", async () => {
  const { students } = await read('OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#0071,#m.v,V,M,#');
  expect(students).toEqual([{ row: 2, username: 'm.v', studentId: '0071', fullName: 'M V' }]);
});

test('"Name" beside "Surname" is the first name', async () => {
  expect((await read('login,Surname,Name\njd,Doe,Jane')).students[0]?.fullName).toBe('Jane Doe');
});

test.each([
  ['Vorname;Nachname;E-Mail-Adresse\nLena;Krämer, Dr.;l@x.de', 1, ['', '', 'email,username']],
  ['Kurs 3\n\n学号\t姓名\t班级\n2026001\t林小雨\t1班\n2026002\t周大山\t2班', 3, ['', '', '']],
  ['Name\nAnn\nBob', 1, ['fullName']],
  ['ann,Ann,Student\nbob,Bob,Student', 0, ['', '', '']],
  ['s1,first-pass,a@x.edu\ns2,other-pass,b@x.edu', 0, ['', '', 'email']],
  ['Ann,NV0021,none\nBob,NV0035,2024', 0, ['', '', '']],
  ['a@x.edu\nb@x.edu', 0, ['email,username']],
  ['SIS Login ID,a,b,c,Email\nann,,,,a@x.edu', 1, ['username', '', '', '', 'email']],
  ['username,Tutor\nann,t@x.edu', 1, ['username', '']],
])('in %j the titles are in row %i, and the columns proposed are %j', async (content, titleRow, fields) => {
  const { layout } = await read(content);
  expect([layout.titleRow, layout.fields.map(String)]).toEqual([titleRow, fields]);
});

test.each<[RegExp, string | Buffer]>([
  [/Row 3 .*"CSV UTF-8"/, Buffer.from('username,name\nann,Ann\njo,José\n', 'latin1')],
  [/UTF-16 with no byte-order mark.*"CSV UTF-8"/, Buffer.from(PLAIN, 'utf16le')],
  [/Row 2 has a quotation mark/, 'username,name\nann,"Ann\nbob,Bob'],
  [/empty/, '\n'],
])('a file that cannot be read safely is refused: %s', async (message, content) => {
  expect((await refused(content)).message).toMatch(message);
});

test('a workbook is read from the sheet with known titles, and its numbers as they were typed', async () => {
  const list = { A1: 'username', B1: 'student id', A3: 'ann', B3: 20260012, A4: 'bob', B4: 1.10101199003077e17 };
  const { students } = await read(await workbookOf({ Notes: { A1: 'Spring' }, List: list }));
  expect(students).toMatchObject([
    { row: 3, username: 'ann', studentId: '20260012', fault: undefined },
    { row: 4, fault: expect.stringContaining('rounded') },
  ]);
});

test.each([
  [/spans more than the limit/, () => workbookOf({ List: { A1: 'username', XFD1048576: 'stray' } })],
  [/When unpacked.*over the limit/, () => zipOf({ 'xl/sharedStrings.xml': Buffer.alloc(40_000_000) })],
  [/cannot be read as an Excel workbook/, () => zipOf({ 'word/document.xml': '<a/>' })],
])('a workbook that cannot be read is refused: %s', async (message, make) => {
  expect((await refused(await make())).message).toMatch(message);
});

// One test for each rule of Canvas's and Moodle's importers.
import { expect, test } from 'vitest';
import { readRoster } from '../../../server/courses/read-roster.js';
import { proposeLayout } from '../../../server/courses/roster-columns.js';
import { readTables } from '../../../server/courses/roster-file.js';
import { uploadOf } from '../../../server/files/upload.js';
import { canvasTitles } from '../../../server/grades/canvas.js';
import type { Round } from '../../../server/rounds/rounds.js';
import { addQuiz, importRoster, RIGHT, setRound, tableOf, worked } from '../../support/classroom.js';
import type { Fields } from '../../support/client.js';
import { START } from '../../support/judge.js';
import { wordsOn } from '../../support/page-text.js';
import { sharedJudge } from '../../support/shared-judge.js';

const site = await sharedJudge();
const teacher = await site.admin();
await addQuiz(teacher, 'one', { a: 10, b: 20 });
let courses = 0;

async function course(roster: string, fields: Fields = {}) {
  const { id } = (await worked(teacher.postJson('/api/v1/courses', { title: `Course ${++courses}` }))).json;
  await importRoster(teacher, roster);
  const round = await setRound(site, teacher, { course: id, problems: 'one', ...fields });
  site.now = START;
  const file = (query: string) => teacher.get(`/admin/courses/${id}/grades.csv?shape=${query}`);
  const table = async (query: string) => tableOf(await worked(file(query)));
  return { ...round, file, table, page: async () => wordsOn(await teacher.get(`/admin/courses/${id}/export`)) };
}

test.each([
  ['Week 1', 'Week 1'],
  ['Mazes (2030)', 'Mazes [2030]'],
  ['Mazes (part 2)', 'Mazes (part 2)'],
  ['The Final Score', 'The Final-Score'],
  ['Current  Grade and Override Status', 'Current-Grade and Override-Status'],
  ['Final exam', 'Final exam'],
  ['Section', 'Round Section'],
  ['ID', 'Round ID'],
  ['1.2.3', 'Round 1.2.3'],
])('Canvas gets the title "%s" as "%s"', (title, safe) => {
  expect(canvasTitles([{ id: 1, title } as Round]).get(1)).toBe(safe);
});

test('Canvas never gets one title for two rounds, and a round has its title whichever others are in the file', async () => {
  const { table, id } = await course('username\nann', { title: 'Lab (1)' });
  const again = await setRound(site, teacher, { course: courses, problems: 'one', title: 'Lab [1]' });
  site.now = START;
  expect((await table('canvas'))[0].slice(5).sort()).toEqual(['Lab [1]', `Lab [1] #${again.id}`]);
  expect((await table(`canvas&rounds=${again.id}`))[0].slice(5)).toEqual([`Lab [1] #${again.id}`]);
  expect(tableOf(await teacher.get(`/admin/rounds/${id}/grades.csv?shape=canvas`))[0].slice(5)).toEqual(['Lab [1]']);
});

test('Moodle is matched by a column with no blank and no repeat, which the page names', async () => {
  const { table, page } = await course('username,email,id number\nbea,home@x.org,1\nben,HOME@x.org,2\nbo,,3');
  expect(await page()).toContain('map from ID number to ID number');
  expect((await table('moodle')).slice(1).map((row) => row.slice(0, 3).join())).toEqual([',1,bea', ',2,ben', ',3,bo']);
});

test('Canvas gets no ID that two students share', async () => {
  const { table } = await course('username,id number\ncal,c1\ncy,c2');
  site.judge.db.run("UPDATE users SET studentId = 'c1' WHERE name = 'cy'");
  expect((await table('canvas')).slice(2).map((row) => row.slice(2, 4).join())).toEqual([',cal', ',cy']);
});

test('both get the login of the latest roster', async () => {
  const roster = (login: string) => `Student,ID,SIS User ID,SIS Login ID,Section\n"Doe, Di",51,007,${login},A`;
  const { table } = await course(roster('di.doe'));
  await importRoster(teacher, roster('di.roe'));
  expect([(await table('canvas'))[2][3], (await table('moodle'))[1][2]]).toEqual(['di.roe', 'di.roe']);
  expect((await table('plain'))[1][0]).toBe('di.doe');
});

test('the excused get no grade', async () => {
  const { table, manage } = await course('username\neve');
  await worked(manage('grades', { user: 'eve', excuse: 1, reason: 'Ill' }));
  expect([(await table('canvas'))[2][5], (await table('moodle'))[1][4]]).toEqual(['EX', '']);
  expect((await table('plain'))[1].slice(5)).toEqual(['', '0', '0']);
});

test('the page gives the maximum for Moodle and names a grade above it, and percentages fit its default', async () => {
  const fay = await site.user('fay');
  const { table, manage, page, send } = await course('username\nflo');
  await importRoster(teacher, 'username\nfay', { rows: '2 keep' });
  await send(fay, 1, 'one', { a: RIGHT });
  expect((await table('moodle&percent=1')).map((row) => row[4])).toEqual(['Week 1', '33.33', '0']);
  expect((await table('canvas&percent=1')).map((row) => row[5])).toEqual(['Week 1', '100', '33.33', '0']);
  await worked(manage('grades', { user: 'flo', grade: 31, reason: 'Bonus' }));
  expect(await page()).toMatch(/flo is 31, which is more than the 30 possible.*Week 1 to 30/s);
});

test('a round whose marks are not released goes to neither', async () => {
  const { file } = await course('username\ngus', { markPoints: 5 });
  for (const shape of ['canvas', 'moodle']) expect(wordsOn(await file(shape))).toContain('are not released');
});

test.each(['plain', 'canvas', 'moodle'])('the %s file reads back as a roster', async (shape) => {
  const { file } = await course(`username,name,id number\n${shape}.jo,"=Doe, Jo",0${shape.length}${shape}`);
  const [table] = await readTables(uploadOf('grades.csv', (await file(shape)).bytes));
  expect(readRoster(table, proposeLayout(table)).students).toMatchObject([
    { username: `${shape}.jo`, studentId: `0${shape.length}${shape}`, fullName: expect.stringContaining('Doe, Jo') },
  ]);
});

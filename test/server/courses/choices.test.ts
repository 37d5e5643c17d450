// What the teacher chooses in a roster's preview: columns, rows, and whom to drop.
import { expect, test } from 'vitest';
import { findUser } from '../../../server/accounts/users.js';
import { enrolmentsOf } from '../../../server/courses/courses.js';
import { DAY } from '../../../server/judge.js';
import { participantsOf } from '../../../server/rounds/participants.js';
import { roundById } from '../../../server/rounds/rounds.js';
import { addQuiz, enrol, importRoster, previewRoster, RIGHT, setRound, worked } from '../../support/classroom.js';
import { PASSWORD, startJudge } from '../../support/judge.js';
import { wordsOn } from '../../support/page-text.js';
import { sharedJudge } from '../../support/shared-judge.js';
import { workbookOf } from './workbooks.js';

const site = await sharedJudge();
const teacher = await site.admin();

function student(name: string) {
  const user = findUser(site.judge, name);
  return user && { ...user, ...enrolmentsOf(site.judge, 1).get(user.id) };
}
const hidden = ({ text }: { text: string }, name: string) => text.match(`name="${name}" value="([^"]*)"`)![1]!;

test('a list with titles in any language is read as the teacher chooses, once they have seen the result', async () => {
  const { location } = await previewRoster(teacher, '学号,姓名,班级\n2026001,林小雨,计科1班');
  const first = await teacher.get(location);
  expect(wordsOn(first)).toMatch(/no username column.* 姓名 Not read.* 林小雨/);

  const columns = ['0 studentId,username', '1 fullName', '2 section'];
  const second = await teacher.post(location, { columns, shown: hidden(first, 'shown') });
  expect(wordsOn(second)).toMatch(/nothing is imported yet.* 2 2026001 林小雨 计科1班 2026001 created/);
  expect(student('2026001')).toBeUndefined();
  await worked(teacher.post(location, { columns, shown: hidden(second, 'shown') }));
  expect(student('2026001')).toMatchObject({ fullName: '林小雨', studentId: '2026001', sections: ['计科1班'] });
});

test('a list with no titles keeps its first student', async () => {
  const columns = ['0 username', '1 password', '2 email'];
  await importRoster(teacher, `s1,${PASSWORD},a@example.edu\ns2,${PASSWORD},b@example.edu`, { columns });
  expect([student('s1')?.email, student('s2')?.hasPassword]).toEqual(['a@example.edu', 1]);
});

test('the teacher can name the row of titles, and cannot read two columns as one thing', async () => {
  const { location } = await previewRoster(teacher, 'konto,navn\nola,Ola');
  const twice = await teacher.post(location, { titleRow: 1, columns: ['0 username', '1 email,username'] });
  expect(wordsOn(twice)).toContain('Columns 1 and 2 are read as the same thing');
  await worked(teacher.post(location, { titleRow: 1, columns: ['0 username', '1 fullName'] }));
  expect([student('konto'), student('ola')?.fullName]).toEqual([undefined, 'Ola']);
});

test('another sheet of a workbook gets a proposal of its own', async () => {
  const sheets = { Mon: { A1: 'username', A2: 'mon' }, Tue: { A1: 'name', B1: 'login', A2: 'Tue', B2: 'tue' } };
  const { location } = await previewRoster(teacher, await workbookOf(sheets));
  const shown = hidden(await teacher.get(location), 'shown');
  const other = await teacher.post(location, { update: 1, sheet: 1, shown, columns: '0 username' });
  expect(wordsOn(other)).toContain('2 tue Tue Class created');
});

test('an unticked row is left out with its faults, and stays unticked when the preview is updated', async () => {
  const { location } = await previewRoster(teacher, 'username,name\nuna,Una\nprof,The Professor\nUNA,Una again');
  const ticks = { offered: hidden(await teacher.get(location), 'offered'), include: 2 };
  const updated = await teacher.post(location, { ...ticks, update: 1 });
  expect(updated.text.match(/Import row \d(?=[^>]* checked)/g)).toEqual(['Import row 2']);
  await worked(teacher.post(location, ticks));
  expect([student('una')?.fullName, student('prof')]).toEqual(['Una', undefined]);
});

test('the API names the columns that it did not read and the students who are missing, and drops nobody', async () => {
  const { id } = (await teacher.postJson('/api/v1/courses', { title: 'Other' })).json;
  const send = async (roster: string) =>
    (await worked(teacher.upload(`/api/v1/courses/${id}/roster`, { roster: [['list.csv', roster]] }))).json;
  await send('username,student id\nva,1\nvb,2\nvc,3');
  expect(await send('username,student id,姓名\nva,1,林\n,2,周')).toMatchObject({
    columns: [{ readAs: ['username'] }, { readAs: ['studentId'] }, { title: '姓名', readAs: [] }],
    skipped: [{ row: 3, reason: 'has no user name' }],
    missing: ['vc'],
  });
  expect(enrolmentsOf(site.judge, id).size).toBe(3);
});

test('a dropped student leaves the rounds in which they have nothing, and loses no grade', async (context) => {
  const site = await startJudge();
  context.onTestFinished(() => site.close());
  const teacher = await site.admin();
  const [ada, bob, cyd] = [await site.user('ada'), await site.user('bob'), await site.user('cyd')];
  await enrol(teacher, 'A', ada, bob, cyd);
  await addQuiz(teacher, 'quiz', { a: 10 });
  const round = await setRound(site, teacher, { course: 1, problems: 'quiz' });
  await round.send(ada, 5, 'quiz', { a: RIGHT });

  const { location } = await previewRoster(teacher, 'username\ncyd');
  expect(wordsOn(await teacher.get(location))).toMatch(/No longer in the file .* Drop all 2 Drop ada A Drop bob A/);
  await worked(teacher.post(location, { drop: [`${ada.id} ${bob.id}`, cyd.id] }));
  expect([...enrolmentsOf(site.judge, 1).keys()]).toEqual([cyd.id]);
  expect([...participantsOf(site.judge, roundById(site.judge, round.id)).keys()]).toEqual([ada.id, cyd.id]);

  site.now += DAY;
  await importRoster(teacher, 'username\nbob', { drop: cyd.id });
  expect((await teacher.get('/api/v1/courses/1/grades')).json.students).toMatchObject([
    { user: 'ada', grades: { [round.id]: 10 } },
    { user: 'bob', grades: { [round.id]: null } },
    { user: 'cyd', grades: { [round.id]: 0 } },
  ]);
});

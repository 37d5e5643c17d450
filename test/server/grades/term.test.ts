import { expect, test } from 'vitest';
import { HOUR } from '../../../server/judge.js';
import { addQuiz, enrol, RIGHT, setRound, tableOf, worked } from '../../support/classroom.js';
import { createRound, START } from '../../support/judge.js';
import { wordsOn } from '../../support/page-text.js';
import { sharedJudge } from '../../support/shared-judge.js';

const site = await sharedJudge();
const teacher = await site.admin();
const [ada, bob, cyd] = [await site.user('ada'), await site.user('bob'), await site.user('cyd')];
await enrol(teacher, 'A', ada, bob, cyd);
await addQuiz(teacher, 'one', { a: 30, b: 50 });
await addQuiz(teacher, 'two', { a: 16 });
await addQuiz(teacher, 'three', { a: 7 });
const first = await setRound(site, teacher, { course: 1, problems: 'one', lateHours: 1, latePercent: 20 });
const second = await setRound(site, teacher, { course: 1, problems: 'two', title: 'Week 2' });
await createRound(teacher, START + 100 * HOUR, { course: 1, problems: 'three', title: 'Week 3' });
await first.send(ada, 1, 'one', { a: RIGHT });
await second.send(ada, 2, 'two', { a: RIGHT });
await first.send(ada, 200, 'one', { b: RIGHT });
await worked(second.manage('grades', { user: 'ada', grade: 5, reason: 'Copied from bob', comment: 'See <me>' }));
await worked(first.manage('grades', { user: 'bob', excuse: 1, reason: 'In hospital', comment: 'Get well' }));
await worked(first.manage('extensions', { user: 'cyd', until: '2030-01-08T09:00' }));
site.now = START + 5 * HOUR;

test('a student is shown how each grade came about, with the comment and never the reason', async () => {
  const page = await ada.get('/grades');
  expect(wordsOn(page)).toMatch(/Week 1 Outputs earned 80\. 10 taken off for being late\. 70 of 80/);
  expect(wordsOn(page)).toMatch(/Week 2 Outputs earned 16\. The teacher set the grade to 5\. See <me> 5 of 16/);
  expect(wordsOn(page)).toContain('Total so far 75 of 96');
  expect(page.text).not.toMatch(/Copied|Week 3|<me>/);
  expect(wordsOn(await bob.get('/grades'))).toMatch(/Excused: this round does not count\. Get well.*0 of 16$/);
});

test('home shows each score, and what is due next', async () => {
  expect(wordsOn(await ada.get('/'))).toMatch(/Week 2 .* 5 of 16/);
  expect(wordsOn(await cyd.get('/'))).toContain('Due next: Week 1. Your extension ends 8 Jan 2030');
  expect(wordsOn(await ada.get('/'))).toContain('Due next: Week 3. Starts 11 Jan 2030');
});

test('the gradebook has totals, marks what is late, excused or running, and leads to the work', async () => {
  const page = await teacher.get('/admin/courses/1');
  for (const cell of ['75 of 96', '70 late', '5 overridden', '0 of 16', 'excused', '0 running'])
    expect(wordsOn(page)).toContain(cell);
  expect(page.text).toContain(`href="/admin/rounds/${first.id}/students/${ada.id}">70<`);
  expect(wordsOn(await teacher.get('/admin/courses/1?q=BOB'))).not.toContain('ada');
});

test('one file holds the rounds that have started, or the chosen ones, with the grades that students see', async () => {
  const file = async (query: string) => tableOf(await teacher.get(`/admin/courses/1/grades.csv${query}`));
  expect((await file('')).map((row) => [row[0], ...row.slice(5)].join())).toEqual([
    'Username,Week 1,Week 2,Total points,Points possible',
    'ada,70,5,75,96',
    'bob,,0,0,16',
    'cyd,0,0,0,96',
  ]);
  expect((await file(`?shape=moodle&rounds=${second.id}`)).map((row) => row.slice(4).join())).toEqual([
    'Week 2',
    ...['5', '0', '0'],
  ]);
  expect(wordsOn(await teacher.get('/admin/courses/1/grades.csv?rounds=0'))).toContain('Tick at least one round');
});

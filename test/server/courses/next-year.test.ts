import { expect, test } from 'vitest';
import { issueCredential } from '../../../server/accounts/credentials.js';
import { DAY } from '../../../server/judge.js';
import { allRounds } from '../../../server/rounds/rounds.js';
import { wallTime } from '../../../server/rounds/time.js';
import { editTestcase } from '../../support/authoring.js';
import { addQuiz, enrol, RIGHT, setRound, worked } from '../../support/classroom.js';
import type { Fields } from '../../support/client.js';
import { createRound, START } from '../../support/judge.js';
import { wordsOn } from '../../support/page-text.js';
import { sharedJudge } from '../../support/shared-judge.js';

const ZONE = 'Europe/London';
const site = await sharedJudge();
let [teacher, ada, bob] = [await site.admin(), await site.user('ada'), await site.user('bob')];
await enrol(teacher, 'A', ada, bob);
await addQuiz(teacher, 'one', { a: 30 });
const first = await setRound(site, teacher, { course: 1, problems: 'one', timeZone: ZONE, markPoints: 5 });
await first.send(ada, 1, 'one', { a: RIGHT });
await worked(first.manage('release'));
await worked(first.manage('extensions', { user: 'bob', until: '2030-01-09T09:00' }));
for (const person of [ada, bob]) await worked(person.solve('abbott', 'corners'));
const summer = { starts: '2030-04-05T14:00', ends: '2030-04-05T17:00', freezes: '2030-04-05T16:00', timeZone: ZONE };
await createRound(teacher, START, { course: 1, title: 'Final', sections: 'A', ...summer });

const copy = (fields: Fields) => teacher.post('/admin/courses/1/copy', { title: 'Next year', ...fields });
const archive = (fields = {}) => teacher.post('/admin/courses/1/archive', fields);

test('a course with a round to come cannot be archived', async () => {
  expect(wordsOn(await archive())).toContain('"Week 1" is not over');
});

test.each([
  ['2030-01-01', 'would have started already'],
  ['next autumn', 'Give a date'],
])('a copy from %s is refused', async (firstDay, cause) => {
  expect(wordsOn(await copy({ firstDay }))).toContain(cause);
});

test('a copy that would give a secret input away makes nothing', async () => {
  await addQuiz(teacher, 'secret', { a: 1 });
  const id = await createRound(teacher, START + 200 * DAY, { course: 1, title: 'Resit', problems: 'secret' });
  expect(wordsOn(await copy({ firstDay: '2031-01-01' }))).toContain('Nothing was copied, because of "Resit"');
  expect([(await teacher.get('/api/v1/courses')).json.courses.length, allRounds(site.judge).length]).toEqual([1, 3]);
  await worked(teacher.post(`/admin/rounds/${id}/delete`));
});

test("a copy's preview names the testcases that it cannot score", async () => {
  site.now = START + DAY * 3;
  await worked(editTestcase(teacher, 'one', 'a', { retired: 1 }));
  expect(wordsOn(await copy({ firstDay: '2031-01-01', confirmed: '' }))).toMatch(/Week 1:[^:]*:.*It leaves out a,/);
  await worked(editTestcase(teacher, 'one', 'a', {}));
});

test('a copy keeps weekdays and clock times across summer time, and nothing of the students', async () => {
  site.now = START + 150 * DAY;
  teacher = await site.admin('teacher2');
  const asked = wordsOn(await copy({ firstDay: '2030-09-04', confirmed: '' }));
  expect(asked).toMatch(/Week 1: from 9 Sept? 2030.*have had 1 of its inputs.*Final.*names sections \(A\)/);
  await worked(copy({ firstDay: '2030-09-04' }));
  const [final, week] = allRounds(site.judge).filter(({ courseId }) => courseId === 2);
  expect([week.startsAt, week.closesAt, final.startsAt, final.freezeAt].map((at) => wallTime(at, ZONE))).toEqual([
    ...['2030-09-09T09:00', '2030-09-09T12:00'],
    ...['2030-12-06T14:00', '2030-12-06T16:00'],
  ]);
  expect(week).toMatchObject({ markPoints: 5, marksReleased: 0 });
  expect((await teacher.get('/api/v1/courses/2/grades')).json).toMatchObject({
    rounds: [{ pointsPossible: 35 }, { title: 'Final' }],
    students: [],
  });
});

test('the students of an archived course leave the lists and boards, unless they go on, and nothing is lost', async () => {
  await enrol(teacher, 'B', bob);
  const open = await createRound(teacher, site.now + DAY, { title: 'Open day' });
  const lists = async () => {
    const paths = ['/admin/users', '/leaderboard', `/admin/rounds/${open}/grades`];
    return Promise.all(paths.map(async (path) => `${wordsOn(await teacher.get(path)).match(/\b(ada|bob)\b/g)}`));
  };
  const kept = async () => [(await teacher.get('/admin/courses/1/grades.csv')).text, await first.board()];
  const before = await kept();
  await worked(archive());
  expect(await lists()).toEqual(['bob', 'bob', 'bob']);
  expect(await kept()).toEqual(before);
  for (const path of ['/', '/admin']) expect((await teacher.get(path)).text).not.toContain(`/rounds/${first.id}"`);
  expect(wordsOn(await teacher.get('/admin/roster'))).not.toContain('My class');
  expect(wordsOn(await teacher.get('/admin/users?q=ada'))).toContain('ada A');
  ada.cookies.set('outjudge_session', issueCredential(site.judge, 'session', ada.id));
  expect(wordsOn(await ada.get('/grades'))).toContain('30 of 35');

  await worked(archive({ restore: 1 }));
  expect(await lists()).toEqual(['ada,bob', 'ada,bob', 'ada,bob']);
});

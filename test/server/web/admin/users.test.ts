import { expect, test } from 'vitest';
import { auditEntries } from '../../../../server/audit.js';
import { addQuiz, importRoster, RIGHT, setRound, worked } from '../../../support/classroom.js';
import type { Answer } from '../../../support/client.js';
import { outjudge } from '../../../support/command.js';
import { PASSWORD, type Person } from '../../../support/judge.js';
import { wordsOn } from '../../../support/page-text.js';
import { sharedJudge } from '../../../support/shared-judge.js';

const site = await sharedJudge();
const teacher = await site.admin();
await addQuiz(teacher, 'quiz', { a: 10 });

const change = (admin: Person, user: Person, how: string) => admin.post(`/admin/users/${user.id}`, { change: how });
const logIn = async ({ name }: Person, password: string) =>
  (await site.visitor().post('/login', { username: name, password })).status;
const lastAction = () =>
  auditEntries(site.judge, Number.MAX_SAFE_INTEGER, 1).map((one) => `${one.actor}: ${one.action}`)[0];

test('users are found by any detail, with no wildcards, a page at a time', async () => {
  const crowd = Array.from({ length: 30 }, (_, index) => `s${index + 10},,,Crowd,`);
  await importRoster(
    teacher,
    ['username,name,email,section,id', 'mo,Mo Salah,m@example.edu,Lab 1,0099', ...crowd].join('\n'),
  );
  const found = async (query: string) =>
    [...(await teacher.get(`/admin/users?${query}`)).text.matchAll(/\?user=(\w+)/g)].map(([, name]) => name);
  for (const query of ['MO', 'salah', '@example', 'lab+1', '0099']) expect(await found(`q=${query}`)).toEqual(['mo']);
  expect(await found('q=%25')).toEqual([]);
  expect(await found('q=crowd&page=2')).toEqual(['s35', 's36', 's37', 's38', 's39']);
});

test('a reset ends the old password, sessions and tokens at once, and its link sets a password once', async () => {
  const ada = await site.user('ada');
  const [link] = /\/sign-in#\w+/.exec((await teacher.post(`/admin/users/${ada.id}/link`)).text)!;
  expect(lastAction()).toBe('teacher: Reset the password of ada');
  expect(await logIn(ada, PASSWORD)).toBe(401);
  expect((await ada.get('/account')).location).toContain('/login');
  expect((await ada.get('/api/v1/problems/abbott/inputs.zip')).status).toBe(401);
  await worked(site.visitor().post('/sign-in', { link, password: 'a new password' }));
  expect((await site.visitor().post('/sign-in', { link, password: 'a third password' })).status).toBe(404);
  expect([await logIn(ada, PASSWORD), await logIn(ada, 'a new password')]).toEqual([401, 303]);
  expect((await teacher.post(`/admin/users/${teacher.id}/link`)).status).toBe(409);
});

test('a user with nothing to reset gets a link at once, in place of any earlier one', async () => {
  const eve = await site.user('eve');
  const makeLink = (confirmed = '') => teacher.post(`/admin/users/${eve.id}/link`, { confirmed });
  const open = async ({ text }: Answer) =>
    (await site.visitor().post('/sign-in', { link: /#(\w{40})/.exec(text)![1]! })).status;
  const [earlier, later] = [await makeLink('yes'), await makeLink()];
  expect([later.status, lastAction()]).toEqual([200, 'teacher: Made a sign-in link for eve']);
  expect([await open(earlier), await open(later)]).toEqual([404, 200]);
  expect(wordsOn(await teacher.get('/admin/users?q=eve'))).toContain('Make a sign-in link');
  await outjudge(['user', 'token', 'eve', '--data', site.dataDir]);
  expect(wordsOn(await makeLink())).toContain('API tokens');
});

test('a disabled user is shut out and off the board, and comes back with their score', async () => {
  const bob = await site.user('bob');
  const { send, board, url } = await setRound(site, teacher, { problems: 'quiz' });
  await send(bob, 1, 'quiz', { a: RIGHT });
  await worked(change(teacher, bob, 'disable'));
  expect([lastAction(), await logIn(bob, PASSWORD), await board()]).toEqual(['teacher: Disabled bob', 403, []]);
  expect((await bob.submit(`${url}/problems/quiz`, { a: 'a right' })).status).toBe(401);
  await worked(change(teacher, bob, 'enable'));
  expect([await logIn(bob, PASSWORD), await board()]).toEqual([303, ['1 bob 10']]);
  expect((await bob.get('/account')).location).toContain('/login');
});

test('admins can be made and unmade, but never the last one who can log in', async () => {
  const deputy = await site.user('deputy');
  await worked(change(teacher, deputy, 'promote'));
  expect((await deputy.get('/admin')).status).toBe(200);
  await worked(change(deputy, deputy, 'demote'));
  expect([lastAction(), (await deputy.get('/admin')).status]).toEqual(['deputy: Took admin rights from deputy', 403]);

  await worked(change(teacher, deputy, 'promote'));
  await worked(change(teacher, deputy, 'disable'));
  for (const how of ['demote', 'disable'])
    expect(wordsOn(await change(teacher, teacher, how))).toContain('teacher is the last admin');
  expect([lastAction(), (await teacher.get('/admin')).status]).toEqual(['teacher: Disabled deputy', 200]);
});

test('registration closes and opens', async () => {
  const register = async () => (await site.visitor().post('/register', { username: 'new', password: PASSWORD })).status;
  await worked(teacher.post('/admin/settings', {}));
  expect([lastAction(), await register()]).toEqual([expect.stringContaining('closed registration'), 403]);
  await worked(teacher.post('/admin/settings', { registrationOpen: 1 }));
  expect(await register()).toBe(303);
});

test('each thing done to a roster or a round is in the audit log', async () => {
  const cyd = await site.user('cyd');
  await importRoster(teacher, 'username\ncyd\ndot', { rows: '2 reclaim' });
  await worked(teacher.post('/admin/sign-in-links'));
  const { manage, edit } = await setRound(site, teacher, { problems: 'quiz', freezes: '2030-01-07T09:00' });
  await worked(edit({ lateHours: 3 }));
  await worked(manage('announcements', { text: 'Hello' }));
  await worked(manage('extensions', { user: cyd.name, until: '2030-01-08T00:00' }));
  site.now += 3_600_000;
  for (const action of ['reveal', 'delete']) await worked(manage(action));
  await worked(teacher.post('/admin/backup'));
  const log = wordsOn(await teacher.get('/admin/audit'));
  const actions = [
    'Downloaded a backup',
    'Deleted the round "Week 1"',
    'Revealed the board of "Week 1"',
    'Gave cyd an extension until 8 Jan 2030, 00:00:00 UTC',
    'Announced in "Week 1": Hello',
    'Changed the round "Week 1": late window in hours from 0 to 3',
    'Created the round "Week 1"',
    'Made a sign-in link for',
    'Imported a roster into "My class": 1 new, 1 updated; cyd: reclaim',
  ];
  expect(log).toMatch(new RegExp(actions.map((action) => `teacher ${action}`).join('.*')));
});

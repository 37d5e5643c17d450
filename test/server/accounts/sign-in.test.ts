import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { issueCredential } from '../../../server/accounts/credentials.js';

import { DAY } from '../../../server/judge.js';
import { databaseFile } from '../../../server/storage/data-folder.js';
import type { Client } from '../../support/client.js';
import { signUp } from '../../support/command.js';
import { PASSWORD, type Person } from '../../support/judge.js';
import { rowsOn } from '../../support/page-text.js';
import { sharedJudge } from '../../support/shared-judge.js';

const site = await sharedJudge();
let teacher: Person;

const isIn = async (client: Client) => (await client.get('/account')).status === 200;
const tokenWorks = async (client: Client) => (await client.get('/api/v1/problems')).status === 200;
const logIn = (username: string, password = PASSWORD, client = site.visitor()) =>
  client.post('/login', { username, password });

function linkFor(user: Person): string {
  return `/sign-in/${issueCredential(site.judge, 'link', user.id)}`;
}

it('makes one admin from the latest set-up link, and prints none after that', async () => {
  const stale = site.server.setupPath;
  await site.restart();
  const fields = (username: string) => ({ username, password: PASSWORD });
  expect((await site.visitor().post(stale, fields('early'))).status).toBe(404);
  const racing = await Promise.all(
    ['one', 'two'].map((name) => site.visitor().post(site.server.setupPath, fields(name))),
  );
  expect(racing.map(({ status }) => status).sort()).toEqual([303, 404]);
  await site.restart();
  expect(site.server.setupPath).toBeUndefined();
  teacher = await site.admin();
});

it('registers, keeps the session over a restart, and ends it for good at logout', async () => {
  const ada = await signUp(() => site.server.url, 'Ada');
  await site.restart();
  expect(await isIn(ada)).toBe(true);
  const copied = new Map(ada.cookies);
  await ada.post('/logout');
  ada.cookies = copied;
  expect(await isIn(ada)).toBe(false);
  expect((await logIn(' ADA ', PASSWORD, ada)).status).toBe(303);
  expect(await isIn(ada)).toBe(true);
});

it.each([
  ['a name that is taken in other letters', 'ＴＥＡＣＨＥＲ', PASSWORD, 409, 'is taken'],
  ['a name with markup', '<b>', PASSWORD, 400, 'A user name starts'],
  ['a short password', 'bob', '1234567', 400, '8 to 200'],
])(
  'refuses to register %s, and does not send the password back',
  async (_what, username, password, status, message) => {
    const answer = await site.visitor().post('/register', { username, password });
    expect([answer.status, answer.text.includes(message), answer.text.includes(password)]).toEqual([
      status,
      true,
      false,
    ]);
  },
);

it('takes a password in either Unicode form, and no other', async () => {
  await site.visitor().post('/register', { username: 'zoe', password: 'crème brûlée'.normalize('NFC') });
  expect((await logIn('zoe', 'crème brûlée'.normalize('NFD'))).status).toBe(303);
  for (const [name, password] of [
    ['zoe', 'creme brulee'],
    ['zoe', ''],
    ['nobody', PASSWORD],
  ])
    expect(await logIn(name, password)).toMatchObject({ status: 401, text: expect.stringContaining('is wrong') });
});

it('ends other sessions and unused links when the password changes', async () => {
  const [user, elsewhere] = [await site.user('changer'), site.visitor()];
  await logIn('changer', PASSWORD, elsewhere);
  const link = linkFor(user);
  expect((await user.post('/account/password', { current: 'a guess', password: 'new password' })).status).toBe(401);
  expect(await isIn(elsewhere)).toBe(true);
  await user.post('/account/password', { current: PASSWORD, password: 'new password' });
  expect([await isIn(user), await isIn(elsewhere), (await elsewhere.get(link)).status]).toEqual([true, false, 404]);
  expect([(await logIn('changer')).status, (await logIn('changer', 'new password')).status]).toEqual([401, 303]);
});

it('says that tokens outlive a change of password, and revokes them when asked', async () => {
  const user = await site.user('holder');
  const { location } = await user.post('/account/password', { current: PASSWORD, password: 'new password' });
  expect([(await user.get(location)).text.includes('tokens below still work'), await tokenWorks(user)]).toEqual([
    true,
    true,
  ]);
  await user.post('/account/password', { current: 'new password', password: PASSWORD, revokeTokens: 1 });
  expect(await tokenWorks(user)).toBe(false);
});

it('shuts out a disabled user, whose sessions stay ended after enabling', async () => {
  const user = await site.user('banned');
  await teacher.post(`/admin/users/${user.id}`, { change: 'disable' });
  expect([await isIn(user), await tokenWorks(user), (await logIn('banned')).status]).toEqual([false, false, 403]);
  await teacher.post(`/admin/users/${user.id}`, { change: 'enable' });
  expect([await isIn(user), (await logIn('banned')).status]).toEqual([false, 303]);
});

it('wins an account back with a link that works once and ends its sessions and tokens', async () => {
  const [thief, owner] = [await site.user('stolen'), site.visitor()];
  const link = linkFor(thief);
  await owner.post(link, { password: 'mine again' });
  expect([await isIn(owner), await isIn(thief), await tokenWorks(thief)]).toEqual([true, false, false]);
  expect((await thief.post(link, { password: 'mine once more' })).status).toBe(404);
});

it('shows a token once, stores only hashes, and revokes it', async () => {
  const user = await signUp(() => site.server.url, 'scripter');
  const { text } = await user.get('/account');
  expect([await tokenWorks(user), text.includes(user.token)]).toEqual([true, false]);
  const stored = ['', '-wal'].map((suffix) => readFileSync(databaseFile(site.dataDir) + suffix, 'latin1')).join();
  const found = ['scripter', PASSWORD, user.token, user.cookies.get('outjudge_session')].filter((word) =>
    stored.includes(word),
  );
  expect(found).toEqual(['scripter']);
  await user.post(/\/account\/tokens\/\d+\/revoke/.exec(text)[0]);
  expect(await tokenWorks(user)).toBe(false);
});

it('takes no session for a token, nor a token for a session', async () => {
  const user = await site.user('swapper');
  const session = user.cookies.get('outjudge_session');
  user.cookies.set('outjudge_session', user.token);
  user.token = session;
  expect([await isIn(user), await tokenWorks(user)]).toEqual([false, false]);
});

it('leads back to the wanted page after login, and never off the site', async () => {
  const after = async (next: string) =>
    (await site.visitor().post('/login', { username: 'teacher', password: PASSWORD, next })).location;
  expect((await site.visitor().get('/submissions?user=ada')).location).toBe('/login?next=%2Fsubmissions%3Fuser%3Dada');
  expect(await after('/submissions?user=ada')).toBe('/submissions?user=ada');
  for (const next of [
    '//a.invalid',
    '/\\a.invalid',
    '/\t/a.invalid',
    'https://a.invalid',
    'javascript:1',
    ' //a.invalid',
  ])
    expect(await after(next), next).toBe('/');
});

it('offers a visitor the way back to their page, and no registration once it is closed', async () => {
  const links = async () => (await site.visitor().get('/leaderboard?page=1')).text.match(/\/(login|register)\?[^"]*/g);
  expect(await links()).toEqual(['/login?next=%2Fleaderboard%3Fpage%3D1', '/register?next=%2Fleaderboard%3Fpage%3D1']);
  await teacher.post('/admin/settings', {});
  expect(await links()).toEqual(['/login?next=%2Fleaderboard%3Fpage%3D1']);
  for (const path of ['/', '/login', '/problems/abbott'])
    expect((await site.visitor().get(path)).text).not.toContain('href="/register');
});

it('finds users by any part of their profile, in any letter case', async () => {
  site.judge.db.run("UPDATE users SET fullName = 'Émile Иванов' WHERE name = 'teacher'");
  for (const text of ['émile', 'ИВАНОВ', ' TEACH'])
    expect(rowsOn(await teacher.get(`/admin/users?q=${encodeURIComponent(text)}`)).map(([name]) => name)).toEqual([
      'teacher admin',
    ]);
});

it('lets a link run out after 14 days and a session after 30', async () => {
  const user = await site.user('sleeper');
  const link = linkFor(user);
  const states = [];
  for (const step of [14 * DAY - 1, 1, 16 * DAY]) {
    site.now += step;
    states.push([(await user.get(link)).status, await isIn(user), await tokenWorks(user)]);
  }
  expect(states).toEqual([
    [200, true, true],
    [404, true, true],
    [404, false, true],
  ]);
});

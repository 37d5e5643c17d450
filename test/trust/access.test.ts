import { afterAll, beforeAll, expect, it } from 'vitest';
import { tokensOf } from '../../server/accounts/credentials.js';
import { userById } from '../../server/accounts/users.js';
import { changeSettings } from '../../server/settings.js';
import { API } from '../../server/web/api/router.js';
import { rejudges } from '../../server/workflows/rejudge.js';
import { zipOf } from '../server/files/samples.js';
import { importRoster } from '../support/classroom.js';
import type { Client } from '../support/client.js';
import { createRound, type Person, startJudge, type TestJudge } from '../support/judge.js';
import { ACCESS, AS_ADMIN_FOR_ASSISTANTS, type Outcome, REFUSED_TO_ASSISTANTS } from './access-table.js';

const IN_ANY_ROUND = /\{(.*)\}/;
let site: TestJudge;
let [owner, other, disabled, admin, assistant, othersAssistant]: Person[] = [];
const PACKAGE = { 'problem.yaml': '', 'data/secret/1.in': '1', 'data/secret/1.ans': '1', 'attachments/map.svg': '' };

/** What stands in an address for each parameter, by the parameter and the word before it. */
let values: Record<string, string | number>;

function routesIn(stack, prefix = ''): string[] {
  return stack.flatMap((layer) => {
    if (!layer.route) return routesIn(layer.handle.stack ?? [], !layer.slash && layer.match(API) ? API : prefix);
    return Object.keys(layer.route.methods).flatMap((method) =>
      ['', '$1'].map((round) => `${method.toUpperCase()} ${prefix}${layer.route.path.replace(IN_ANY_ROUND, round)}`),
    );
  });
}

async function outcome(client: Client, route: string): Promise<Outcome> {
  const [method, pattern] = route.split(' ');
  const path = pattern.replace(/([\w-]+)\/:\w+/g, (_match, word) => `${word}/${values[word]}`);
  const { status, location } = await (method === 'GET' ? client.get(path) : client.post(path));
  return location.startsWith('/login') ? 'login' : status;
}

beforeAll(async () => {
  site = await startJudge();
  const { db } = site.judge;
  [owner, other] = [await site.user('owner'), await site.user('other')];
  [admin, disabled] = [await site.admin(), await site.admin('disabled')];
  // Directly, so that this admin's session and token are still there to be tried.
  db.run('UPDATE users SET disabled = 1 WHERE id = ?', disabled.id);
  await importRoster(admin, 'username\nowner\ninvited', { rows: '2 keep' });
  [assistant, othersAssistant] = [await site.user('assistant'), await site.user('othersAssistant')];
  await admin.post('/admin/courses/1/assistants', { username: assistant.name });
  const { id: otherCourse } = (await admin.postJson('/api/v1/courses', { title: 'Other' })).json;
  await admin.post(`/admin/courses/${otherCourse}/assistants`, { username: othersAssistant.name });
  await admin.post(`/admin/courses/${otherCourse}/archive`);
  const problem = '/admin/problems/monocycle';
  await admin.upload(`${problem}/statement`, { attachments: [['map.svg', '<svg/>']] }, { title: 'Monocycle' });
  const round = await createRound(admin, site.now, { course: 1, board: 'participants', closePractice: '' });

  const wrong = { corners: 'Case #1\nminimum time = 0 sec\n' };
  const { json } = await owner.submit(`/rounds/${round}/problems/monocycle`, wrong, ['main.py', 'print()']);
  await owner.post(`/rounds/${round}/questions`, { text: 'Why?' });
  const idIn = ({ location }) => location.split('/').at(-1);
  values = {
    problems: 'monocycle',
    testcases: 'corners',
    files: 'map.svg',
    rounds: round,
    courses: 1,
    questions: 1,
    students: owner.id,
    submissions: json.id,
    outputs: db.get<{ id: number }>('SELECT id FROM outputs').id,
    users: (await site.user('managed')).id,
    tokens: tokensOf(site.judge, userById(site.judge, owner.id))[0].id,
    roster: idIn(await admin.upload('/admin/roster', { roster: [['roster.csv', 'Username,Name\nnew,New Comer\n']] })),
    drafts: idIn(await admin.upload(`${problem}/testcases`, { files: [['tiny.in', '1 2\nST\n0 0\n']] })),
    'import-problem': idIn(await admin.upload('/admin/import-problem', { files: [['p.zip', await zipOf(PACKAGE)]] })),
    packages: 0,
    rejudges: idIn(await admin.post(`${problem}/rejudge`)),
    setup: 'guessed',
    'sign-in': 'guessed',
  };
  await rejudges.all(site.judge)[0][1].finished;
});
afterAll(() => site.close());

it('has a row for every route, and a route for every row', () => {
  expect(Object.keys(ACCESS).sort()).toEqual([...new Set(routesIn(site.server.app.router.stack))].sort());
});

it('shows a visitor only the ways in when the site needs a login', async () => {
  changeSettings(site.judge, admin, { loginRequired: true });
  const open = [];
  for (const route of Object.keys(ACCESS))
    if (![401, 'login'].includes(await outcome(site.visitor(), route))) open.push(route.split(' ')[1]);
  changeSettings(site.judge, admin, { loginRequired: false });
  expect(new Set(open)).toEqual(
    new Set([
      '/healthz',
      '/submit.mjs',
      `${API}/openapi.json`,
      '/login',
      '/logout',
      '/register',
      '/setup/:secret',
      '/sign-in',
      '/sign-in/:secret',
    ]),
  );
});

it.each(Object.entries(ACCESS))('%s answers visitor, owner, other and admin with %j', async (route, row) => {
  // The API turns down a token that does not work, even where it needs none.
  expect(await outcome(disabled, route)).toBe(route.includes(API) ? 401 : row[0]);
  expect(await outcome(othersAssistant, route)).toBe(row[2]);
  const forAssistants = row[AS_ADMIN_FOR_ASSISTANTS.some((pattern) => pattern.test(route)) ? 3 : 2];
  expect(await outcome(assistant, route)).toBe(REFUSED_TO_ASSISTANTS.test(route) ? 403 : forAssistants);
  const outcomes = [];
  for (const client of [site.visitor(), other, owner, admin]) outcomes.push(await outcome(client, route));
  const [visitor, byOther, byOwner, byAdmin] = outcomes;
  expect([visitor, byOwner, byOther, byAdmin]).toEqual(row);
});

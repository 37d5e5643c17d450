import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { LIMITS } from '../../../server/limits.js';
import { scratchDir } from '../../../server/storage/data-folder.js';
import { createClient, formData } from '../../support/client.js';
import { outjudge, signUp } from '../../support/command.js';
import { PASSWORD, type Person, temporaryFolder } from '../../support/judge.js';
import { OUTJUDGE, type Served, serve } from '../../support/process.js';

const folder = temporaryFolder();
const data = join(folder, 'data');
let served: Served;
let ada: Person;

beforeAll(async () => {
  const variables = { OUTJUDGE_PORT: '0', OUTJUDGE_HOST: '', OUTJUDGE_DATA: data, OUTJUDGE_NO_RATE_LIMITS: '0' };
  served = await serve([...OUTJUDGE, 'serve'], { ...process.env, ...variables });
  ada = await signUp(() => served.url, 'ada');
  writeFileSync(join(folder, 'file'), '');
});
afterAll(async () => {
  await served.stop('SIGKILL');
  rmSync(folder, { recursive: true });
});

const user = (args: string, input?: string | Buffer) => outjudge(['user', ...args.split(' '), '--data', data], input);
const oneLine = (words: string) => ({
  status: 2,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^outjudge: .*${words}.*\n$`)),
});

it.each([
  ['a second server on the folder', () => ['--port', '0', '--data', data], 'already running'],
  ['a port in use', () => ['--port', new URL(served.url).port, '--data', join(folder, 'other')], 'is in use'],
  [
    'a folder that cannot be written',
    () => ['--port', '0', '--data', join(folder, 'file', 'data')],
    'cannot be written',
  ],
  ['a port that is no number', () => ['--port', 'http', '--data', data], 'whole number'],
])('refuses %s in one line', async (_what, args, words) => {
  expect(await outjudge(['serve', ...args()])).toEqual(oneLine(words));
});

it('adds an admin, makes a token and sets a password beside the running server', async () => {
  const teacher = createClient(() => served.url);
  const logIn = async (password: string) => (await teacher.post('/login', { username: 'teacher', password })).status;
  expect((await user('add teacher --admin', `${PASSWORD}\r\n`)).status).toBe(0);
  expect([await logIn(PASSWORD), (await teacher.get('/admin')).status]).toEqual([303, 200]);

  const { stdout } = await user('token teacher');
  expect(stdout).toMatch(/^\w+\n$/);
  teacher.token = stdout.trim();
  expect((await teacher.get('/api/v1/problems/abbott/testcases/small/input')).status).toBe(200);

  await user('password teacher', Buffer.from('\ufeffanother one\r\n', 'utf16le'));
  expect([(await teacher.get('/admin')).status, await logIn(PASSWORD), await logIn('another one')]).toEqual([
    303, 401, 303,
  ]);
});

it.each([
  ['add ADA', PASSWORD, 'is taken'],
  ['add bob', '', '8 to 200'],
  ['token nobody', '', 'no user named'],
])('refuses "user %s" in one line', async (args, input, words) => {
  expect(await user(args, input)).toEqual(oneLine(words));
});

it('prints its version', async () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(await outjudge(['--version'])).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' });
});

it('logs nothing when the first request of a double click on the backup button is dropped', async () => {
  await user('add keeper --admin', PASSWORD);
  const keeper = createClient(() => served.url);
  await keeper.post('/login', { username: 'keeper', password: PASSWORD });
  const [before, drop] = [served.log(), new AbortController()];
  const dropped = keeper.send('/admin/backup', { method: 'POST', signal: drop.signal }).catch(() => 'dropped');
  await expect.poll(async () => (await keeper.get('/admin/audit')).text, { interval: 1 }).toContain('Downloaded');
  drop.abort();
  expect([await dropped, (await keeper.post('/admin/backup')).status]).toEqual(['dropped', 200]);
  await expect.poll(() => readdirSync(scratchDir(data))).toEqual([]);
  expect(served.log()).toBe(before);
});

it('keeps rate limits on when their variable is 0', async () => {
  const guess = () => createClient(() => served.url).post('/login', { username: 'nobody', password: 'a guess' });
  for (let count = 0; count < LIMITS.failedLoginsBeforeSlowing; count++) await guess();
  expect((await guess()).status).toBe(429);
});

it('lets a request finish after SIGTERM, takes no new one, and has printed nothing but its start', async () => {
  const form = new Response(formData({ outputs: [['small.out', await ada.rightOutput('abbott', 'small')]] }));
  const headers = { ...Object.fromEntries(form.headers), authorization: `Bearer ${ada.token}`, expect: '100-continue' };
  const sending = request(`${served.url}/api/v1/problems/abbott/submissions`, { method: 'POST', headers });
  await once(sending, 'continue');
  const stopped = served.stop('SIGTERM');
  await expect.poll(() => ada.get('/healthz').catch(() => 'closed'), { timeout: 20_000 }).toBe('closed');
  const [response] = await once(sending.end(Buffer.from(await form.arrayBuffer())), 'response');
  expect([response.resume().statusCode, await stopped]).toEqual([201, 0]);
  expect(served.log()).toMatch(/^Listening on http:\/\/127\.0\.0\.1:\d+\n.*own programs.*\nThere is no admin yet.*\n$/);
});

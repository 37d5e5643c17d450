import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { format } from 'node:util';
import Sqlite from 'better-sqlite3';
import { expect, it, onTestFinished, vi } from 'vitest';
import { MIB } from '../../../server/limits.js';
import { databaseFile, scratchDir } from '../../../server/storage/data-folder.js';
import { serveFolder, signUp } from '../../support/command.js';
import { temporaryFolder } from '../../support/judge.js';
import { sharedJudge } from '../../support/shared-judge.js';

const log = vi.spyOn(console, 'error').mockImplementation(() => {});
const noise = (bytes: number) => randomBytes(bytes / 2).toString('hex');
const site = await sharedJudge();
const ada = await site.user('ada');
const submissions = () => site.judge.db.all('SELECT id FROM submissions');

it('says that the disk is full, stores nothing, and recovers without a restart', async () => {
  const output = noise(200_000);
  site.judge.db.get('PRAGMA max_page_count = 1');
  const refused = await ada.submit('abbott', { small: output });
  expect([refused.status, refused.json.detail]).toEqual([507, expect.stringContaining('disk is full')]);
  const page = await ada.upload('/problems/abbott/submissions', {}, { testcase: 'small', output });
  expect([page.status, page.text.includes('disk is full'), page.text.includes(output)]).toEqual([507, true, true]);
  expect(submissions()).toEqual([]);
  expect((await ada.get('/leaderboard')).status).toBe(200);

  site.judge.db.get('PRAGMA max_page_count = 1000000');
  expect((await ada.submit('abbott', { small: output })).status).toBe(201);
});

it('says that the database is locked, also on /healthz, and recovers without a restart', async () => {
  const before = submissions();
  const other = new Sqlite(databaseFile(site.dataDir)).exec('BEGIN IMMEDIATE');
  const refused = await ada.solve('abbott', 'small');
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([503, '5']);
  expect(refused.json.detail).toContain('locked the database');
  expect(await ada.get('/healthz')).toMatchObject({
    status: 503,
    json: { database: expect.stringContaining('locked') },
  });
  expect((await ada.get('/leaderboard')).status).toBe(200);
  other.close();

  expect(submissions()).toEqual(before);
  expect((await ada.solve('abbott', 'small')).status).toBe(201);
  expect((await ada.get('/healthz')).json).toMatchObject({ status: 'ok', database: 'ok', pool: { status: 'ok' } });
});

it('keeps what is cached when its health is checked', async () => {
  await ada.submit('abbott', { small: 'x' });
  const cached = () => site.judge.db.cached(['submissions'], 'test', () => ({}));
  const first = cached();
  await ada.get('/healthz');
  expect(cached()).toBe(first);
});

it('logs the route of a failed request, and none of its secrets', async () => {
  const teacher = await site.admin();
  const [, secret] = /\/sign-in#(\w+)/.exec((await teacher.post(`/admin/users/${ada.id}/link`)).text);
  log.mockClear();
  site.judge.db.run("CREATE TEMP TRIGGER broken BEFORE UPDATE ON users BEGIN SELECT RAISE(ABORT, 'broken'); END");
  const headers = { authorization: `Bearer ${ada.token}` };
  const failed = await ada.send(`/sign-in/${secret}`, {
    method: 'POST',
    headers,
    body: new URLSearchParams({ password: 'open sesame' }),
  });
  site.judge.db.run('DROP TRIGGER broken');
  expect([failed.status, failed.text.includes('broken')]).toEqual([500, false]);
  const logged = log.mock.calls.map((parts) => format(...parts)).join();
  expect(logged).toMatch(/POST \/sign-in\S+ failed.*broken/);
  for (const hidden of [secret, 'sesame', ada.token, ...ada.cookies.values()]) expect(logged).not.toContain(hidden);
});

it.runIf(process.platform === 'linux')(
  'blames the disk, not the sender, when an upload cannot be written',
  async () => {
    const data = temporaryFolder();
    const served = await serveFolder(data, ['prlimit', `--fsize=${4 * MIB}`]);
    onTestFinished(async () => {
      await served.stop();
      rmSync(data, { recursive: true });
    });
    const bob = await signUp(() => served.url, 'bob');
    const refused = await bob.submit('abbott', { small: noise(8 * MIB) });
    expect([refused.status, refused.json.detail]).toEqual([507, expect.stringContaining('disk is full')]);
    expect(readdirSync(scratchDir(data))).toEqual([]);
    expect((await bob.solve('abbott', 'small')).status).toBe(201);
  },
);

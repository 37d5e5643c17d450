import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { allUsers } from '../../../server/accounts/users.js';
import { packagePath } from '../../../server/package-root.js';
import { restore } from '../../../server/storage/backup.js';
import { claimFolder, databaseFile, openStore, restoredFile } from '../../../server/storage/data-folder.js';
import { createClient } from '../../support/client.js';
import { outjudge, serveFolder, signUp } from '../../support/command.js';
import { type Person, startJudge, type TestJudge, temporaryFolder } from '../../support/judge.js';

const folder = temporaryFolder();
const backup = join(folder, 'backup.sqlite');
let site: TestJudge;
let ada: Person;

beforeAll(async () => {
  site = await startJudge();
  ada = await site.user('ada');
  await ada.solve('abbott', 'corners');
  expect(await outjudge(['backup', backup, '--data', site.dataDir])).toMatchObject({ status: 0, stderr: '' });
});
afterAll(async () => {
  await site.close();
  rmSync(folder, { recursive: true });
});

function usersIn(data: string): string[] {
  const store = openStore(data);
  const names = allUsers(store).map(({ name }) => name);
  store.db.close();
  return names;
}

it('brings back accounts, verdicts and personal inputs from a backup taken while serving', async () => {
  const data = join(folder, 'restored');
  expect((await outjudge(['restore', backup, '--data', data])).stdout).toBe(`Restored ${backup} into ${data}.\n`);
  const copy = await startJudge({ data });
  const client = createClient(() => copy.server.url, ada.token);
  for (const path of ['/leaderboard', '/submissions/1', '/problems/abbott/testcases/large/input']) {
    const [restored, original] = [await client.get(`/api/v1${path}`), await ada.get(`/api/v1${path}`)];
    expect([restored.status, restored.text]).toEqual([200, original.text]);
  }
  await copy.close();
});

it('keeps a backup private, and never overwrites one', async () => {
  expect(statSync(backup).mode & 0o777).toBe(0o600);
  const again = await outjudge(['backup', backup, '--data', site.dataDir]);
  expect(again).toMatchObject({ status: 2, stderr: expect.stringContaining('already exists') });
});

it('names a missing folder for the backup', async () => {
  const { stderr } = await outjudge(['backup', join(folder, 'absent', 'copy'), '--data', site.dataDir]);
  expect(stderr).toContain(`There is no folder ${join(folder, 'absent')}.`);
});

it('says when a new user starts a new database', async () => {
  const add = (name: string) => outjudge(['user', 'add', name, '--data', join(folder, 'new')], 'long enough');
  expect((await add('ada')).stdout).toBe(`Added the user ada to a new database in ${join(folder, 'new')}.\n`);
  expect((await add('bob')).stdout).toBe('Added the user bob.\n');
});

it.each([
  ['ada', 'short'],
  ['no name', 'long enough'],
])('starts no database for the refused user "%s" with the password "%s"', async (name, password) => {
  const { status } = await outjudge(['user', 'add', name, '--data', join(folder, 'refused')], password);
  expect([status, existsSync(join(folder, 'refused'))]).toEqual([2, false]);
});

function olderFolder(name: string): string {
  restore(join(folder, name), packagePath('test/fixtures/format-2.sqlite'));
  return join(folder, name);
}

it('backs up an older format as it is', async () => {
  const [data, copy] = [olderFolder('older'), join(folder, 'older.sqlite')];
  const before = readFileSync(databaseFile(data));
  expect((await outjudge(['backup', copy, '--data', data])).status).toBe(0);
  expect(readFileSync(databaseFile(data)).equals(before)).toBe(true);
  const sqlite = new Sqlite(copy);
  expect(sqlite.pragma('user_version', { simple: true })).toBe(2);
  sqlite.close();
});

it.each(['add eve', 'password ada', 'token ada'])('"user %s" converts no folder that a server holds', async (args) => {
  const data = olderFolder(args);
  const user = () => outjudge(['user', ...args.split(' '), '--data', data], 'long enough');
  const [before, release] = [readFileSync(databaseFile(data)), claimFolder(data)];
  expect(await user()).toMatchObject({ status: 2, stderr: expect.stringContaining('older version') });
  expect(readFileSync(databaseFile(data)).equals(before)).toBe(true);
  release();
  expect((await user()).status).toBe(0);
});

it('names the file to restore when it is given a folder', async () => {
  const { status, stderr } = await outjudge(['restore', site.dataDir, '--data', join(folder, 'from-folder')]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(databaseFile(site.dataDir))]);
});

it('refuses to back up a folder that holds no judge', async () => {
  const { status, stderr } = await outjudge(['backup', join(folder, 'nothing'), '--data', join(folder, 'typo')]);
  expect([status, existsSync(join(folder, 'typo'))]).toEqual([2, false]);
  expect(stderr).toContain('There is no outjudge data');
});

it('finishes a backup while the server commits without a pause', async () => {
  const data = join(folder, 'busy');
  const { db } = openStore(data);
  db.run("INSERT INTO blobs VALUES (1, 'large', 0, zeroblob(30000000))");
  let done = false;
  const backingUp = outjudge(['backup', join(folder, 'busy.sqlite'), '--data', data]).finally(() => {
    done = true;
  });
  while (!done) await db.commit(() => db.run("INSERT INTO audit VALUES (NULL, 0, '', '')"));
  db.close();
  expect((await backingUp).status).toBe(0);
  restore(join(folder, 'from-busy'), join(folder, 'busy.sqlite'));
});

it("restores what the admin's button downloads", async () => {
  const { bytes } = await (await site.admin()).post('/admin/backup');
  writeFileSync(join(folder, 'download'), bytes);
  restore(join(folder, 'from-download'), join(folder, 'download'));
  expect(usersIn(join(folder, 'from-download'))).toEqual(['ada', 'teacher']);
});

it('refuses to restore while a server runs', async () => {
  const refused = await outjudge(['restore', backup, '--data', site.dataDir]);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('already running') });
});

it('keeps what it replaces, which can be restored in turn even if its server was killed', async () => {
  const data = join(folder, 'killed');
  restore(data, backup);
  const served = await serveFolder(data);
  await signUp(() => served.url, 'late');
  await served.stop('SIGKILL');
  const kept = restore(data, backup);
  expect(usersIn(data)).toEqual(['ada']);
  restore(data, databaseFile(kept));
  expect(usersIn(data)).toEqual(['ada', 'late']);
});

it.each([0, 1])('finishes at the next start a restore that was killed after moving %i files', async (moved) => {
  const data = join(folder, `cut-${moved}`);
  const served = await serveFolder(data);
  await signUp(() => served.url, 'late');
  await served.stop('SIGKILL');
  copyFileSync(backup, restoredFile(data));
  const kept = join(data, `outjudge.replaced-${statSync(restoredFile(data)).mtime.getTime()}`);
  mkdirSync(kept);
  if (moved) renameSync(databaseFile(data), databaseFile(kept));
  expect([usersIn(data), usersIn(kept)]).toEqual([['ada'], ['late']]);
});

function changed(bytes: Buffer, sql: string): Buffer {
  const file = join(folder, 'changed');
  writeFileSync(file, bytes);
  new Sqlite(file).exec(sql).close();
  return readFileSync(file);
}

it.each([
  ['a text file', () => 'grades\n'.repeat(100), 'not a database'],
  ['an empty file', () => '', 'no outjudge database'],
  ['half a backup', (bytes) => bytes.subarray(0, bytes.length / 2), 'malformed'],
  ['a damaged backup', (bytes) => bytes.fill(7, 4096 * 20, 4096 * 60), /damaged|malformed/],
  ["another program's database", () => changed(Buffer.of(), 'PRAGMA user_version = 1'), 'no outjudge database'],
  ['a newer format', (bytes) => changed(bytes, 'PRAGMA user_version = 999'), 'newer version'],
])('refuses to restore %s, and changes nothing', (name, spoil, message) => {
  const data = join(folder, name);
  restore(data, backup);
  const before = readdirSync(data);
  writeFileSync(join(folder, 'bad'), spoil(readFileSync(backup)));
  expect(() => restore(data, join(folder, 'bad'))).toThrow(message);
  expect(readdirSync(data)).toEqual(before);
  expect(usersIn(data)).toEqual(['ada']);
});

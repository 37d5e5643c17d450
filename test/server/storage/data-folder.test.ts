import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { claimFolder, databaseFile, openStore } from '../../../server/storage/data-folder.js';
import { startJudge, temporaryFolder } from '../../support/judge.js';

const root = temporaryFolder();
afterAll(() => rmSync(root, { recursive: true }));
const modeOf = (path: string) => statSync(path).mode & 0o777;

it('makes a new or empty folder readable by its owner only', () => {
  mkdirSync(join(root, 'empty'), { mode: 0o755 });
  for (const folder of [join(root, 'new', 'deep'), join(root, 'empty')]) {
    openStore(folder).db.close();
    expect(modeOf(folder)).toBe(0o700);
  }
});

it('leaves a folder in other use as it is, and keeps the database in it private', async () => {
  const data = join(root, 'home');
  mkdirSync(join(data, 'scratch'), { recursive: true });
  writeFileSync(join(data, 'scratch', 'thesis.tex'), 'mine');
  chmodSync(data, 0o755);
  const site = await startJudge({ data });
  expect(modeOf(data)).toBe(0o755);
  expect(readFileSync(join(data, 'scratch', 'thesis.tex'), 'utf8')).toBe('mine');
  expect(readdirSync(data).filter((name) => !name.startsWith('outjudge.'))).toEqual(['scratch']);
  for (const suffix of ['', '-wal', '-shm']) expect(modeOf(databaseFile(data) + suffix)).toBe(0o600);
  await site.close();
});

it('syncs every commit to a write-ahead log, also on a later opening', () => {
  openStore(join(root, 'wal')).db.close();
  const { db } = openStore(join(root, 'wal'));
  expect(db.get('SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys')).toEqual({
    journal_mode: 'wal',
    synchronous: 2,
    foreign_keys: 1,
  });
  db.close();
});

it('lets one holder claim a folder at a time', () => {
  const release = claimFolder(join(root, 'claimed'));
  expect(() => claimFolder(join(root, 'claimed'))).toThrow('already running');
  release();
  claimFolder(join(root, 'claimed'))();
});

import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { packagePath } from '../../../server/package-root.js';
import { databaseFile, openStore } from '../../../server/storage/data-folder.js';
import { formatOf, migrate } from '../../../server/storage/migrations.js';
import { startJudge, temporaryFolder } from '../../support/judge.js';

const FORMAT = readdirSync(packagePath('migrations')).length;
let data: string;
let sqlite: Sqlite.Database;

beforeEach(() => {
  data = temporaryFolder();
  openStore(data).db.close();
  sqlite = new Sqlite(databaseFile(data));
  sqlite.exec("INSERT INTO settings VALUES ('motto', 'old')");
});
afterEach(() => {
  sqlite.close();
  rmSync(data, { recursive: true });
});

const backups = () => readdirSync(data).flatMap((name) => (name.endsWith('.backup') ? join(data, name) : []));
const mottoIn = (database: Sqlite.Database) => database.prepare('SELECT value FROM settings').pluck().get();

function migrateWith(sql: string): void {
  const folder = join(data, 'migrations');
  cpSync(packagePath('migrations'), folder, { recursive: true });
  writeFileSync(join(folder, '999-next.sql'), sql);
  migrate(sqlite, folder);
}

it('takes no backup of a new or current database', () => {
  migrate(sqlite);
  expect(backups()).toEqual([]);
});

it('takes a private backup before it migrates', () => {
  migrateWith("UPDATE settings SET value = 'new'");
  expect([mottoIn(sqlite), sqlite.pragma('user_version', { simple: true })]).toEqual(['new', FORMAT + 1]);
  const backup = new Sqlite(backups()[0]);
  expect([mottoIn(backup), formatOf(backup), statSync(backup.name).mode & 0o777]).toEqual(['old', FORMAT, 0o600]);
  backup.close();
});

it('gives no half copy the name of a backup, and clears away one that a crash has left', () => {
  writeFileSync(`${databaseFile(data)}.partial`, 'half a copy');
  const prepare = sqlite.prepare.bind(sqlite);
  const whileCopying = [];
  sqlite.prepare = (sql) => {
    if (sql.startsWith('VACUUM INTO')) whileCopying.push(backups());
    return prepare(sql);
  };
  migrateWith('SELECT 1');
  expect([whileCopying, backups().length, readdirSync(data).join().includes('partial')]).toEqual([[[]], 1, false]);
});

it.each([
  ['fails', 'SELECT * FROM nowhere', 'no such table'],
  ['breaks a foreign key', 'INSERT INTO quotas VALUES (7, 0, 0)', 'foreign key'],
])('undoes the whole of a migration that %s', (_what, sql, message) => {
  expect(() => migrateWith(`UPDATE settings SET value = 'new'; ${sql}`)).toThrow(message);
  expect([mottoIn(sqlite), formatOf(sqlite)]).toEqual(['old', FORMAT]);
});

it('refuses a database from a newer version, untouched', async () => {
  sqlite.pragma(`user_version = ${FORMAT + 1}`);
  sqlite.close();
  const before = readFileSync(databaseFile(data));
  await expect(startJudge({ data })).rejects.toThrow('newer version of outjudge');
  expect(readFileSync(databaseFile(data)).equals(before)).toBe(true);
  expect(backups()).toEqual([]);
});

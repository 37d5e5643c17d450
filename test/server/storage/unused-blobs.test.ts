import { randomBytes } from 'node:crypto';
import { rmSync, statSync } from 'node:fs';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { MIB } from '../../../server/limits.js';
import { storeBlob } from '../../../server/storage/blobs.js';
import { databaseFile, openStore } from '../../../server/storage/data-folder.js';
import type { Database } from '../../../server/storage/database.js';
import { temporaryFolder } from '../../support/judge.js';

let data: string;
let db: Database;

beforeEach(() => {
  data = temporaryFolder();
  const first = openStore(data).db;
  first.run('CREATE TABLE later (name TEXT PRIMARY KEY, fileId INTEGER REFERENCES blobs)');
  first.close();
  db = openStore(data).db;
});
afterEach(() => {
  db.close();
  rmSync(data, { recursive: true });
});

const blob = (hash: string, size = 1) => storeBlob(db, { hash, size, data: randomBytes(size) });
const put = (name: string, hash: string, size?: number) =>
  db.transaction(() => db.run('REPLACE INTO later VALUES (?, ?)', name, blob(hash, size)));
const hashes = () => db.all<{ hash: string }>('SELECT hash FROM blobs ORDER BY hash').map(({ hash }) => hash);

it('frees a blob with its last reference, from whatever table, however that goes', () => {
  put('a', 'shared');
  put('b', 'shared');
  put('a', 'own');
  expect(hashes()).toEqual(['own', 'shared']);
  put('b', 'replacing');
  db.transaction(() => db.run("UPDATE later SET fileId = ? WHERE name = 'a'", blob('updating')));
  expect(hashes()).toEqual(['replacing', 'updating']);
  db.transaction(() => db.run('DELETE FROM later'));
  expect(hashes()).toEqual([]);
});

it('keeps a blob that one transaction moves from a row to another', () => {
  put('a', 'moved');
  db.transaction(() => {
    const id = blob('moved');
    db.transaction(() => db.run('DELETE FROM later'));
    db.run("INSERT INTO later VALUES ('b', ?)", id);
  });
  expect(hashes()).toEqual(['moved']);
});

it('gives the disk back, in the database and in its log', () => {
  put('a', 'large', 40 * MIB);
  put('a', 'as large', 40 * MIB);
  put('a', 'small');
  put('b', 'small');
  expect(statSync(`${databaseFile(data)}-wal`).size).toBeLessThanOrEqual(16 * MIB);
  db.get('PRAGMA wal_checkpoint');
  expect(statSync(databaseFile(data)).size).toBeLessThan(MIB);
});

it('has only these rows stand in the way of deleting a problem, a testcase or a version', () => {
  const keys = db.all<{ name: string }>(
    `SELECT DISTINCT name FROM sqlite_schema, pragma_foreign_key_list(name) AS keys
     WHERE keys."table" IN ('problems', 'sheets', 'testcases', 'versions') AND on_delete = 'NO ACTION' ORDER BY name`,
  );
  expect(keys.map(({ name }) => name)).toEqual(['attachments', 'mistakesMade', 'outputs', 'submissions']);
});

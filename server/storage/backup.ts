import { execFile } from 'node:child_process';
import {
  chmodSync,
  closeSync,
  copyFileSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import Sqlite from 'better-sqlite3';
import type { Store } from '../judge.js';
import { packagePath } from '../package-root.js';
import { Refusal } from '../refusal.js';
import { claimFolder, databaseFile, finishRestore, restoredFile, scratchDir } from './data-folder.js';
import { formatOf } from './migrations.js';

/** Writes a consistent copy in the format that the data has, for its owner only. It never overwrites, or leaves half a copy. */
export async function backUp(dataDir: string, file: string): Promise<void> {
  if (existsSync(file)) throw new Refusal(`${file} already exists. Give the backup a new name.`);
  if (!existsSync(dirname(file))) throw new Refusal(`There is no folder ${dirname(file)}. Make it first.`);
  const partial = `${file}.partial`;
  const sqlite = new Sqlite(databaseFile(dataDir), { readonly: true });
  try {
    // One read transaction spans the copy. Without it, SQLite starts again whenever the server commits.
    sqlite.exec('BEGIN');
    if (formatOf(sqlite) === 0) throw new Refusal(`${sqlite.name} holds no outjudge database.`);
    writeFileSync(partial, '', { mode: 0o600 });
    await sqlite.backup(partial);
    renameSync(partial, file);
  } finally {
    sqlite.close();
    rmSync(partial, { force: true });
  }
}

/** Runs the `backup` command. Its last step waits for the whole copy to reach the disk, which would stop a server. */
export async function backUpAside({ dataDir }: Store, file: string): Promise<void> {
  const command = [packagePath('dist/bundle/outjudge.cjs'), 'backup', resolve(file), '--data', resolve(dataDir)];
  await promisify(execFile)(process.execPath, command).catch(({ stderr, message }) => {
    throw new Refusal(`The backup failed. ${stderr || message}`, { status: 503 });
  });
}

function copyDurably(from: string, to: string): void {
  copyFileSync(from, to);
  chmodSync(to, 0o600);
  const descriptor = openSync(to, 'r+');
  fsyncSync(descriptor);
  closeSync(descriptor);
}

/** Also folds the copy's log into it, which SQLite does on closing. */
function checkBackup(copy: string, name: string): void {
  const sqlite = new Sqlite(copy);
  try {
    const isOurs = formatOf(sqlite) > 0 && sqlite.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'testcases'").get();
    if (!isOurs) throw new Error('it holds no outjudge database');
    if (sqlite.pragma('integrity_check', { simple: true }) !== 'ok') throw new Error('it is damaged');
  } catch (error) {
    throw new Refusal(
      `${name} cannot be restored, and nothing was changed: ${(error as Error).message.replace(copy, 'it')}`,
    );
  } finally {
    sqlite.close();
  }
}

/** Puts a backup in place. Gives the folder that now holds what it replaced, if there was anything. */
export function restore(dataDir: string, file: string): string | undefined {
  if (!existsSync(file)) throw new Refusal(`There is no file named ${file}.`);
  if (statSync(file).isDirectory())
    throw new Refusal(`${file} is a folder. Name the file in it, such as ${databaseFile(file)}.`);
  const release = claimFolder(dataDir);
  const scratch = scratchDir(dataDir);
  try {
    finishRestore(dataDir);
    mkdirSync(scratch, { recursive: true, mode: 0o700 });
    const copy = join(mkdtempSync(join(scratch, 'restore-')), 'copy');
    copyDurably(file, copy);
    if (existsSync(`${file}-wal`)) copyDurably(`${file}-wal`, `${copy}-wal`);
    checkBackup(copy, file);
    renameSync(copy, restoredFile(dataDir));
    return finishRestore(dataDir);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
    release();
  }
}

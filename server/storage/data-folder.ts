// Every name that outjudge makes in its data folder starts with "outjudge.", since the folder may hold other files.
import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { Store } from '../judge.js';
import { Refusal } from '../refusal.js';
import { openDatabase } from './database.js';
import { hasOlderFormat } from './migrations.js';

export function databaseFile(dataDir: string): string {
  return join(dataDir, 'outjudge.sqlite');
}

/** Holds uploads and backups on their way in or out. Emptied at every start. */
export function scratchDir(dataDir: string): string {
  return join(dataDir, 'outjudge.scratch');
}

/** A backup that has been copied and checked. Once a file has this name, the restore is sure to be finished. */
export function restoredFile(dataDir: string): string {
  return join(dataDir, 'outjudge.restoring');
}

/**
 * Moves the database aside and a checked backup into its place, if one is waiting. After a crash it goes on where it
 * stopped. Gives the folder that holds what was replaced, if there was anything.
 */
export function finishRestore(dataDir: string): string | undefined {
  const [restored, live] = [restoredFile(dataDir), databaseFile(dataDir)];
  if (!existsSync(restored)) return undefined;
  const kept = join(dataDir, `outjudge.replaced-${statSync(restored).mtime.getTime()}`);
  // After a crash, the latest commits of a database are only in the second of its files.
  for (const suffix of ['', '-wal', '-shm'].filter((suffix) => existsSync(live + suffix))) {
    mkdirSync(kept, { recursive: true, mode: 0o700 });
    renameSync(live + suffix, databaseFile(kept) + suffix);
  }
  renameSync(restored, live);
  return existsSync(kept) ? kept : undefined;
}

function prepareFolder(dataDir: string): void {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    accessSync(dataDir, constants.W_OK);
    // Closing a folder such as /tmp would break its other users. There, the modes of our own files keep them private.
    if (readdirSync(dataDir).every((name) => name.startsWith('outjudge.'))) chmodSync(dataDir, 0o700);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Refusal(`The data folder ${resolve(dataDir)} cannot be written (${code}). Choose another with --data.`);
  }
}

export function openStore(dataDir: string, clock: () => number = Date.now): Store {
  prepareFolder(dataDir);
  finishRestore(dataDir);
  const file = databaseFile(dataDir);
  // SQLite gives its journals the mode of the database.
  if (!existsSync(file)) writeFileSync(file, '', { flag: 'a', mode: 0o600 });
  return { db: openDatabase(file), dataDir, clock };
}

/**
 * Claims the folder for one server, restore or conversion, and gives the function that lets it go.
 * The claim is a lock of the operating system, so it cannot outlive a killed process.
 */
export function claimFolder(dataDir: string, advice = 'Stop it first.'): () => void {
  prepareFolder(dataDir);
  const lock = new Sqlite(join(dataDir, 'outjudge.lock'), { timeout: 0 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    throw new Refusal(`An outjudge server is already running on ${resolve(dataDir)}. ${advice}`);
  }
  return () => lock.close();
}

/** For a command, which may run beside a server. Converting the database would break that server. */
export function openStoreUnclaimed(dataDir: string): Store {
  const advice = 'Its data is in the format of an older version. Restart it with this version first.';
  const release = hasOlderFormat(databaseFile(dataDir)) ? claimFolder(dataDir, advice) : undefined;
  try {
    return openStore(dataDir);
  } finally {
    release?.();
  }
}

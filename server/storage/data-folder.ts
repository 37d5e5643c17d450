// Every name that outjudge makes in its data folder starts with "outjudge.", since --data may name a folder in other use.
import { accessSync, chmodSync, constants, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { Store } from '../judge.js';
import { Refusal } from '../refusal.js';
import { openDatabase } from './database.js';

export function databaseFile(dataDir: string): string {
  return join(dataDir, 'outjudge.sqlite');
}

/** Holds uploads and backups on their way in or out. Emptied at every start. */
export function scratchDir(dataDir: string): string {
  return join(dataDir, 'outjudge.scratch');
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
  const file = databaseFile(dataDir);
  // SQLite gives its journals the mode of the database.
  if (!existsSync(file)) writeFileSync(file, '', { flag: 'a', mode: 0o600 });
  return { db: openDatabase(file), dataDir, clock, cache: new Map() };
}

/**
 * Claims the folder for one server or restore, and gives the function that lets it go.
 * The claim is a lock of the operating system, so it cannot outlive a killed process.
 */
export function claimFolder(dataDir: string): () => void {
  prepareFolder(dataDir);
  const lock = new Sqlite(join(dataDir, 'outjudge.lock'), { timeout: 0 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    throw new Refusal(`An outjudge server is already running on ${resolve(dataDir)}. Stop it first.`);
  }
  return () => lock.close();
}

import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { inputKey, unpackText } from '../../solvers/packed.js';
import { packagePath } from '../package-root.js';
import { Refusal } from '../refusal.js';
import { freeAllUnusedBlobs } from './unused-blobs.js';

const MIGRATIONS = packagePath('migrations');

function migrationFiles(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.sql'))
    .sort();
}

/** The number of migrations that a database has had. Refuses one from a newer outjudge. */
export function formatOf(sqlite: Sqlite.Database, folder = MIGRATIONS): number {
  const format = sqlite.pragma('user_version', { simple: true }) as number;
  const known = migrationFiles(folder).length;
  if (format > known) {
    throw new Refusal(
      `${sqlite.name} was written by a newer version of outjudge (format ${format}; this one reads up to ${known}). Upgrade outjudge to open it.`,
    );
  }
  return format;
}

/** Whether opening the file would convert data that an older outjudge wrote. */
export function hasOlderFormat(file: string): boolean {
  if (!existsSync(file)) return false;
  const sqlite = new Sqlite(file);
  try {
    const format = formatOf(sqlite);
    return format > 0 && format < migrationFiles(MIGRATIONS).length;
  } finally {
    sqlite.close();
  }
}

/** The copy gets the name of a backup only once it is whole. The next start replaces one that a crash has cut short. */
function keepCopy(sqlite: Sqlite.Database, file: string): void {
  const partial = `${sqlite.name}.partial`;
  const removePartial = (): void => {
    for (const suffix of ['', '-journal']) rmSync(partial + suffix, { force: true });
  };
  removePartial();
  writeFileSync(partial, '', { mode: 0o600 });
  try {
    sqlite.prepare('VACUUM INTO ?').run(partial);
    renameSync(partial, file);
  } finally {
    removePartial();
  }
}

export function migrate(sqlite: Sqlite.Database, folder = MIGRATIONS): void {
  const files = migrationFiles(folder);
  const format = formatOf(sqlite, folder);
  if (format === files.length) return;
  if (format > 0) keepCopy(sqlite, `${sqlite.name}.format-${format}.${Date.now()}.backup`);
  // The file then shrinks when rows are deleted. One that already has tables takes this up with a VACUUM.
  sqlite.pragma('auto_vacuum = FULL');
  // A migration may rebuild a table, which needs the keys off; they cannot be switched inside a transaction.
  sqlite.pragma('foreign_keys = OFF');
  sqlite.function('inputKey', (data) => inputKey(unpackText(data as Buffer)));
  sqlite
    .transaction(() => {
      // Read again under the lock: another process may have just migrated.
      for (const name of files.slice(formatOf(sqlite, folder))) sqlite.exec(readFileSync(`${folder}/${name}`, 'utf8'));
      freeAllUnusedBlobs(sqlite);
      if (sqlite.prepare('PRAGMA foreign_key_check').get()) throw new Error('A migration would break a foreign key.');
      sqlite.pragma(`user_version = ${files.length}`);
    })
    .immediate();
  if (format > 0) sqlite.exec('VACUUM');
}

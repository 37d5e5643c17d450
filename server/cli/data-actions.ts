import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { makeToken, setPassword } from '../accounts/manage.js';
import { passwordFault } from '../accounts/passwords.js';
import { userNamed, userNameFault } from '../accounts/users.js';
import { COMMAND_LINE } from '../audit.js';
import type { Store } from '../judge.js';
import { Refusal } from '../refusal.js';
import { backUp, restore } from '../storage/backup.js';
import { databaseFile, openStoreUnclaimed } from '../storage/data-folder.js';
import { addUser } from '../workflows/accounts.js';
import { readPassword } from './password-prompt.js';

async function withStore(dataDir: string, use: (store: Store) => unknown): Promise<void> {
  const store = openStoreUnclaimed(dataDir);
  try {
    await use(store);
  } finally {
    store.db.close();
  }
}

/** A mistyped --data must not pass for an empty judge, least of all in a backup. */
function existing(dataDir: string): string {
  if (!existsSync(databaseFile(dataDir)))
    throw new Refusal(`There is no outjudge data in ${resolve(dataDir)}. Name the folder with --data.`);
  return dataDir;
}

export async function userAdd(dataDir: string, name: string, admin: boolean): Promise<void> {
  const password = await readPassword();
  // Checked before the data is opened, so that a refusal leaves no new database behind.
  const fault = userNameFault(name.trim().normalize('NFC')) ?? passwordFault(password);
  if (fault) throw new Refusal(fault);
  const place = existsSync(databaseFile(dataDir)) ? '' : ` to a new database in ${resolve(dataDir)}`;
  await withStore(dataDir, (store) => addUser(store, COMMAND_LINE, name, password, admin));
  console.log(`Added the ${admin ? 'admin' : 'user'} ${name}${place}.`);
}

export async function userPassword(dataDir: string, name: string): Promise<void> {
  await withStore(existing(dataDir), async (store) =>
    setPassword(store, COMMAND_LINE, userNamed(store, name), await readPassword()),
  );
  console.log(`Set the password of ${name}.`);
}

export function userToken(dataDir: string, name: string): Promise<void> {
  return withStore(existing(dataDir), (store) => console.log(makeToken(store, COMMAND_LINE, userNamed(store, name))));
}

export async function backup(dataDir: string, file: string): Promise<void> {
  await backUp(existing(dataDir), file);
  console.log(`Wrote ${file}.`);
}

export function restoreBackup(dataDir: string, file: string): void {
  const kept = restore(dataDir, file);
  const replaced = kept ? ` What it replaced is in ${databaseFile(kept)}.` : '';
  console.log(`Restored ${file} into ${resolve(dataDir)}.${replaced}`);
}

import { statfs } from 'node:fs/promises';
import type { Judge } from './judge.js';
import { MIB } from './limits.js';
import { storageFault } from './storage/faults.js';

export interface Health {
  status: 'ok' | 'failing';
  /** "ok", or what is wrong. */
  database: string;
  pool: { status: string; running: number; queued: number };
}

async function databaseHealth({ db, dataDir }: Judge): Promise<string> {
  db.rehearse(() => db.get('SELECT 1 FROM settings'));
  const { bavail, bsize } = await statfs(dataDir);
  return bavail * bsize < MIB ? 'The disk is full.' : 'ok';
}

export async function healthOf(judge: Judge): Promise<Health> {
  const load = judge.pool.load();
  const database = await databaseHealth(judge).catch(
    (error) => storageFault(error)?.message ?? 'The database does not answer.',
  );
  const pool = await judge.pool.run('ping', 'quick', () => undefined).catch((error: Error) => error.message);
  return { status: database === 'ok' && pool === 'ok' ? 'ok' : 'failing', database, pool: { status: pool, ...load } };
}

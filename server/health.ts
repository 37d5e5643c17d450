import { statfsSync } from 'node:fs';
import type { Judge } from './judge.js';
import { MIB } from './limits.js';
import { storageFault } from './storage/faults.js';

export interface Health {
  status: 'ok' | 'failing';
  /** "ok", or what is wrong. */
  database: string;
  pool: { status: string; running: number; queued: number };
}

function databaseHealth({ db, dataDir }: Judge): string {
  try {
    db.rehearse(() => db.get('SELECT 1 FROM settings'));
    const { bavail, bsize } = statfsSync(dataDir);
    return bavail * bsize < MIB ? 'The disk is full.' : 'ok';
  } catch (error) {
    return storageFault(error)?.message ?? 'The database does not answer.';
  }
}

export async function healthOf(judge: Judge): Promise<Health> {
  const { running, queued, failure } = judge.pool.load();
  const database = databaseHealth(judge);
  // A ping would wait behind the tasks of a busy pool. How its last task went says as much.
  const pool =
    running > 0
      ? (failure ?? 'ok')
      : await judge.pool.run('ping', 'quick', () => undefined).catch((error: Error) => error.message);
  const status = database === 'ok' && pool === 'ok' ? 'ok' : 'failing';
  return { status, database, pool: { status: pool, running, queued } };
}

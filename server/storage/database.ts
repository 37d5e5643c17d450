import Sqlite from 'better-sqlite3';
import { MIB } from '../limits.js';
import { type Cache, createCache } from './cache.js';
import { migrate } from './migrations.js';
import { watchBlobs } from './unused-blobs.js';
import { watchWrites } from './writes.js';

export type Flag = 0 | 1;

export interface Database {
  get<Row>(sql: string, ...params: unknown[]): Row | undefined;
  all<Row>(sql: string, ...params: unknown[]): Row[];
  /** Gives the id of the row that was inserted, if any. */
  run(sql: string, ...params: unknown[]): number;
  transaction<Result>(work: () => Result): Result;
  /** A transaction that shares its sync to disk with the others that are ready. It resolves once that is durable. */
  commit<Result>(work: () => Result): Promise<Result>;
  /** Runs the work and undoes it, to learn what it would do. */
  rehearse<Result>(work: () => Result): Result;
  /**
   * Remembers a value until one of the tables is written. With INSERT, UPDATE or DELETE before a table's name, only
   * that kind of write counts. Commands that run beside a server are not seen.
   */
  cached: Cache['get'];
  /** A number that grows whenever one of the tables is written, or a row of the user's in any table. */
  lastWrite(tables: readonly string[], userId?: number): number;
  close(): void;
}

interface Waiting {
  work(): unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Only the commands write beside a server, and briefly. The wait blocks every request, so it is short. */
const BUSY_TIMEOUT_MS = 1500;
/** A commit costs far more than the rows in it. While requests come together, it waits this long for more of them. */
const GATHER_MS = 3;

export function openDatabase(file: string): Database {
  const sqlite = new Sqlite(file, { timeout: BUSY_TIMEOUT_MS });
  try {
    migrate(sqlite);
    sqlite.pragma('journal_mode = WAL');
    sqlite.pragma('synchronous = FULL');
    // Each submission touches pages all over the indexes. With a longer log, fewer of them are copied twice.
    sqlite.pragma('wal_autocheckpoint = 4000');
    // After a large upload, the log goes back to the length that those pages take.
    sqlite.pragma(`journal_size_limit = ${16 * MIB}`);
    // In KiB, and a quarter of the driver's default. The system caches the file too, so more gains little.
    sqlite.pragma('cache_size = -4000');
    sqlite.pragma('foreign_keys = ON');
    sqlite.pragma('temp_store = MEMORY');
  } catch (error) {
    sqlite.close();
    throw error;
  }

  const cache = createCache();
  /** The tables that the open transaction has written. */
  const written = new Set<string>();
  /** By table and by user id. */
  const lastWrites = new Map<string | number | null, number>();
  let writes = 0;
  watchWrites(sqlite, (table, statement, userId) => {
    lastWrites.set(userId, ++writes);
    for (const name of [table, statement]) {
      cache.forget(name);
      written.add(name);
      lastWrites.set(name, writes);
    }
  });

  const statements = new Map<string, Sqlite.Statement>();
  // SQLite's planner may look at the value of a bare parameter, and then compiles the statement again for each call.
  // A "+" in front hides the value from it.
  const prepare = (sql: string): Sqlite.Statement => sqlite.prepare(sql.replace(/\?|@\w+/g, '+$&'));
  const prepared = (sql: string): Sqlite.Statement => statements.getOrInsertComputed(sql, prepare);

  /** What was cached since the writes is wrong once they are undone. */
  function forgetWritten(): void {
    for (const table of written) cache.forget(table);
  }

  const freeUnusedBlobs = watchBlobs(sqlite);
  const inTransaction = sqlite.transaction((work: () => unknown, outermost: boolean) => {
    const result = work();
    if (outermost) freeUnusedBlobs();
    return result;
  }).immediate;
  function transaction<Result>(work: () => Result): Result {
    const outermost = !sqlite.inTransaction;
    if (outermost) written.clear();
    try {
      return inTransaction(work, outermost) as Result;
    } catch (error) {
      forgetWritten();
      throw error;
    }
  }

  let waiting: Waiting[] = [];
  let lastBatchSize = 0;
  function commitWaiting(): void {
    const batch = waiting;
    waiting = [];
    lastBatchSize = batch.length;
    try {
      for (const settle of transaction(() => batch.map(attempt))) settle();
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
  }

  /** One failure undoes its own work alone, unless SQLite has given up the whole transaction, as on a full disk. */
  function attempt({ work, resolve, reject }: Waiting): () => void {
    try {
      const result = transaction(work);
      return () => resolve(result);
    } catch (error) {
      if (!sqlite.inTransaction) throw error;
      return () => reject(error);
    }
  }

  return {
    get: <Row>(sql: string, ...params: unknown[]) => prepared(sql).get(...params) as Row | undefined,
    all: <Row>(sql: string, ...params: unknown[]) => prepared(sql).all(...params) as Row[],
    run: (sql, ...params) => Number(prepared(sql).run(...params).lastInsertRowid),
    transaction,
    commit: <Result>(work: () => Result) =>
      new Promise<Result>((resolve, reject) => {
        if (waiting.push({ work, resolve, reject }) > 1) return;
        if (lastBatchSize > 1) setTimeout(commitWaiting, GATHER_MS);
        else setImmediate(commitWaiting);
      }),
    rehearse(work) {
      written.clear();
      sqlite.exec('BEGIN IMMEDIATE');
      try {
        return work();
      } finally {
        if (sqlite.inTransaction) sqlite.exec('ROLLBACK');
        forgetWritten();
      }
    },
    cached: cache.get,
    lastWrite: (tables, userId = 0) =>
      tables.reduce((last, table) => Math.max(last, lastWrites.get(table) ?? 0), lastWrites.get(userId) ?? 0),
    close: () => sqlite.close(),
  };
}

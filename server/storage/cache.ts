// Values derived from tables. Each names the tables that it was read from, and goes when one of them is written.
import type Sqlite from 'better-sqlite3';

export interface Cache {
  get<Value>(tables: readonly string[], key: string, make: () => Value): Value;
  forget(table: string): void;
}

export function createCache(): Cache {
  const values = new Map<string, unknown>();
  const keysByTable = new Map<string, Set<string>>();
  return {
    get<Value>(tables: readonly string[], key: string, make: () => Value): Value {
      if (values.has(key)) return values.get(key) as Value;
      const value = make();
      values.set(key, value);
      for (const table of tables) keysByTable.getOrInsertComputed(table, () => new Set()).add(key);
      if (value instanceof Promise) value.catch(() => values.delete(key));
      return value;
    },
    forget(table) {
      for (const key of keysByTable.get(table) ?? []) values.delete(key);
      keysByTable.delete(table);
    },
  };
}

const WRITE = /^\s*(?:(?:INSERT(?: OR \w+)?|REPLACE) INTO|UPDATE|DELETE FROM)\s+(\w+)/;

export function tableWrittenBy(sql: string): string | undefined {
  return WRITE.exec(sql)?.[1];
}

/** The table that a statement writes and, if it deletes, those whose rows go with it by a cascade. */
export function tablesWrittenBy(sqlite: Sqlite.Database, sql: string): string[] {
  const table = tableWrittenBy(sql);
  if (!table) return [];
  if (!/^\s*DELETE/.test(sql)) return [table];
  const cascade = `WITH RECURSIVE hit (name) AS (
    SELECT ? UNION
    SELECT child.name FROM hit, sqlite_schema AS child, pragma_foreign_key_list(child.name) AS keys
    WHERE keys."table" = hit.name AND on_delete != 'NO ACTION'
  ) SELECT name FROM hit`;
  return sqlite.prepare<[string], string>(cascade).pluck().all(table);
}

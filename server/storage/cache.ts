// Values derived from tables. Each names the tables that it was read from, and goes when one of them is written.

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

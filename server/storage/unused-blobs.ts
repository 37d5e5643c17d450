// Frees the blobs that nothing refers to. What can refer to one is read from the schema's foreign keys.
import type Sqlite from 'better-sqlite3';

interface Reference {
  table: string;
  column: string;
}

function blobReferences(sqlite: Sqlite.Database): Reference[] {
  return sqlite
    .prepare<[], Reference>(
      `SELECT tables.name AS "table", keys."from" AS column
       FROM sqlite_schema AS tables, pragma_foreign_key_list(tables.name) AS keys
       WHERE tables.type = 'table' AND keys."table" = 'blobs'`,
    )
    .all();
}

/** An SQL condition on a row of `blobs`. */
function isUnused(references: Reference[]): string {
  return references
    .map(({ table, column }) => `NOT EXISTS (SELECT 1 FROM ${table} WHERE ${column} = blobs.id)`)
    .join(' AND ');
}

/** Looks at every blob, so it suits an upgrade and no request. */
export function freeAllUnusedBlobs(sqlite: Sqlite.Database): void {
  sqlite.exec(`DELETE FROM blobs WHERE ${isUnused(blobReferences(sqlite))}`);
}

/**
 * From now on, notes each blob that loses a reference. Gives the function that frees those that have none left.
 * It is called at the end of a transaction, since the transaction may yet move a blob from one row to another.
 */
export function watchBlobs(sqlite: Sqlite.Database): () => void {
  const references = blobReferences(sqlite);
  // Without this, the row that an INSERT OR REPLACE deletes would fire no trigger.
  sqlite.pragma('recursive_triggers = ON');
  sqlite.exec('CREATE TEMP TABLE releasedBlobs (id INTEGER)');
  for (const { table, column } of references) {
    for (const event of ['DELETE', `UPDATE OF ${column}`]) {
      sqlite.exec(`CREATE TEMP TRIGGER "${event} ${table}.${column}" AFTER ${event} ON ${table}
                   BEGIN INSERT INTO releasedBlobs VALUES (OLD.${column}); END`);
    }
  }
  const anyReleased = sqlite.prepare('SELECT 1 FROM releasedBlobs');
  const free = `DELETE FROM blobs WHERE id IN releasedBlobs AND ${isUnused(references)}; DELETE FROM releasedBlobs`;
  return () => {
    if (anyReleased.get()) sqlite.exec(free);
  };
}

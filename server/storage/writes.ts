import type Sqlite from 'better-sqlite3';

const ROWS_OF = { INSERT: ['NEW'], UPDATE: ['OLD', 'NEW'], DELETE: ['OLD'] };

/** `statement` is the kind of write and the table. `userId` says whose row it is: by its `userId`, or an account's own id. */
type OnWrite = (table: string, statement: string, userId: number | null) => void;

/** From now on, tells of each row that this connection writes, also by a cascade. */
export function watchWrites(sqlite: Sqlite.Database, onWrite: OnWrite): void {
  sqlite.function('written', onWrite);
  const tables = sqlite
    .prepare<[], { name: string; owner: string | null }>(
      `SELECT name, iif(name = 'users', 'id', (SELECT name FROM pragma_table_info(tables.name) WHERE name = 'userId')) AS owner
       FROM sqlite_schema AS tables WHERE type = 'table' AND name NOT LIKE 'sqlite%'`,
    )
    .all();
  for (const { name, owner } of tables) {
    for (const [event, rows] of Object.entries(ROWS_OF)) {
      const owners = owner ? rows.map((row) => `${row}.${owner}`) : ['NULL'];
      sqlite.exec(`CREATE TEMP TRIGGER "${event} ${name}" AFTER ${event} ON ${name}
                   BEGIN SELECT ${owners.map((id) => `written('${name}', '${event} ${name}', ${id})`)}; END`);
    }
  }
}

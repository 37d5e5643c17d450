import type { Store } from './judge.js';

export interface Actor {
  name: string;
}

/** Stands in for an admin. No user name holds a space. */
export const COMMAND_LINE: Actor = { name: 'command line' };

export interface AuditEntry {
  id: number;
  at: number;
  actor: string;
  action: string;
}

/** Makes an admin's change and its audit entry in one transaction. */
export function adminAction<Result>(store: Store, actor: Actor, action: string, change: () => Result): Result {
  return store.db.transaction(() => {
    store.db.run('INSERT INTO audit (at, actor, action) VALUES (?, ?, ?)', store.clock(), actor.name, action);
    return change();
  });
}

/** Names the fields that an edit changes, as "points from 10 to 20". Long texts are only named. */
export function describeChanges(before: object, after: object): string {
  const old = new Map(Object.entries(before));
  const changes = Object.entries(after).flatMap(([field, value]) => {
    const [from, to] = [JSON.stringify(old.get(field)), JSON.stringify(value)];
    if (!old.has(field) || value === undefined || from === to) return [];
    return from.length + to.length > 160 ? field : `${field} from ${from} to ${to}`;
  });
  return changes.join(', ') || 'no change';
}

export function auditEntries(store: Store, before: number, count: number): AuditEntry[] {
  return store.db.all('SELECT * FROM audit WHERE id < ? ORDER BY id DESC LIMIT ?', before, count);
}

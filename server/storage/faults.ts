import { Refusal } from '../refusal.js';

const FAULTS: [code: RegExp, status: number, message: string][] = [
  [
    /^(SQLITE_FULL|ENOSPC|EDQUOT|EFBIG)/,
    507,
    "The judge's disk is full, so nothing was stored. Tell an admin, then try again.",
  ],
  [
    /^SQLITE_(BUSY|LOCKED)/,
    503,
    'Another program has locked the database, so nothing was stored. Try again in a moment.',
  ],
  [
    /^SQLITE_(IOERR|READONLY|CANTOPEN)/,
    503,
    'The database cannot be read or written. Its disk may be full or failing. Tell an admin.',
  ],
  [/^SQLITE_(NOTADB|CORRUPT)/, 500, 'The database file is damaged. Put a backup in its place with "outjudge restore".'],
];

/** Plain words for a failure of the disk or the database. Undefined for any other error. */
export function storageFault(error: unknown): Refusal | undefined {
  const code = String((error as { code?: unknown } | undefined)?.code);
  const fault = FAULTS.find(([pattern]) => pattern.test(code));
  return fault && new Refusal(fault[2], { status: fault[1], retryAfterSeconds: 5 });
}

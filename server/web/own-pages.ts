// A student's pages show little but that student's own rows, and are opened again and again: the home page refreshes
// itself every ten seconds. So their HTML is kept until something that it could show has changed.
import type { Request } from 'express';
import { LRUCache } from 'lru-cache';
import { isStaffAnywhere } from '../courses/assistants.js';
import { perJudge, type Store } from '../judge.js';
import { MIB } from '../limits.js';
import { latestTurn } from '../rounds/rounds.js';
import { SHEET_TABLES } from '../sheets/sheets.js';

const SHARED_TABLES = [...SHEET_TABLES, 'courses'];

const keptBy = perJudge(
  () =>
    new LRUCache<string, { basis: string; html: string }>({
      maxSize: 48 * MIB,
      sizeCalculation: ({ html }, key) => key.length + html.length,
    }),
);

/**
 * One part of the page at the request's address. `make` may read the viewer's own rows, sheets, rounds and courses, and
 * compare the clock with the starts and ends of rounds. It must use nothing that was read before an `await`, which may
 * be out of date by now. Staff see the rows of others, so nothing is kept for them.
 */
export function ownHtml(store: Store, { viewer, originalUrl }: Request, part: string, make: () => string): string {
  if (!viewer || isStaffAnywhere(store, viewer)) return make();
  const key = `${viewer.id} ${part} ${originalUrl}`;
  const basis = `${store.db.lastWrite(SHARED_TABLES, viewer.id)} ${latestTurn(store)}`;
  const kept = keptBy(store).get(key);
  if (kept?.basis === basis) return kept.html;
  const html = make();
  keptBy(store).set(key, { basis, html });
  return html;
}

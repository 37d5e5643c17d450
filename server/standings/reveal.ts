// Ends a freeze one row at a time, from the bottom. A revealed row is revealed to everyone, on every board.
import type { Actor } from '../audit.js';
import type { Store } from '../judge.js';
import { Refusal } from '../refusal.js';
import { revealBoard, storeRevealedUser } from '../rounds/edit.js';
import { isFrozen, type Round } from '../rounds/rounds.js';
import { cellsOf, type Ranking, type Row, rankingOf } from './ranking.js';
import { rebuildStandings } from './standings.js';

export function canRevealRows(round: Round, now: number): boolean {
  return isFrozen(round, now) && round.closesAt <= now;
}

/** The lowest row that hides something. */
export function nextToReveal(store: Store, frozen: Ranking): Row | undefined {
  return frozen.rows.findLast((row) => cellsOf(store, frozen, row).some((cell) => cell?.pending));
}

/** With no row left, it ends the freeze. */
export function revealNextRow(store: Store, admin: Actor, round: Round): void {
  if (!canRevealRows(round, store.clock()))
    throw new Refusal('Rows can be revealed on a frozen board, once the round is over for everyone.', { status: 409 });
  const ranking = rankingOf(store, round, true);
  const row = nextToReveal(store, ranking);
  store.db.transaction(() => {
    if (!row) return revealBoard(store, admin, round);
    storeRevealedUser(store, admin, round, { id: row.userId, name: row.user });
    for (const { id } of ranking.sheets) rebuildStandings(store, id, [row.userId]);
  });
}

// What a change of section does to a student's rounds.
import { allUsers, type User } from '../accounts/users.js';
import type { Store } from '../judge.js';
import { allRounds, type Round, takesPart } from './rounds.js';

export interface Move {
  user: User;
  section: string;
}

export function participantCount(store: Store, round: Round): number {
  return allUsers(store).filter((user) => !user.admin && !user.disabled && takesPart(round, user)).length;
}

function leaves(round: Round, { user, section }: Move): boolean {
  return takesPart(round, user) && !takesPart(round, { ...user, section });
}

/** The rounds still to come that these moves take students out of. */
export function roundsLeft(store: Store, moves: Move[]): { round: Round; leaving: number }[] {
  return allRounds(store)
    .filter(({ startsAt }) => store.clock() < startsAt)
    .map((round) => ({ round, leaving: moves.filter((move) => leaves(round, move)).length }))
    .filter(({ leaving }) => leaving > 0);
}

/** The student stays in the rounds that have started, and gets no 0 in those that they could never enter. */
export function recordMove(store: Store, move: Move): void {
  const { user, section } = move;
  if (user.section === null) return;
  for (const round of allRounds(store)) {
    const stays = round.startsAt <= store.clock() && leaves(round, move);
    const missed = round.endsAt <= store.clock() && !takesPart(round, user) && takesPart(round, { ...user, section });
    if (stays || missed)
      store.db.run('INSERT OR IGNORE INTO sectionMoves VALUES (?, ?, ?)', round.id, user.id, Number(stays));
  }
}

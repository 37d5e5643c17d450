import { isInRound, seesBoardOf } from '../../access.js';
import type { Viewer } from '../../accounts/users.js';
import type { Store } from '../../judge.js';
import { announcementsOf, deadlinesOf, type Round } from '../../rounds/rounds.js';

export interface Phase {
  state: 'upcoming' | 'running' | 'late' | 'ended';
  label: string;
  at: number;
  /** Milliseconds by the server's clock, from which the page counts down. */
  remaining?: number;
}

/** Where the round stands for this viewer, whose deadline may be their own. */
export function phaseOf(store: Store, viewer: Viewer, round: Round): Phase {
  const now = store.clock();
  const { endsAt, lateUntil } = deadlinesOf(round, viewer?.id);
  const phases: Phase[] = [
    { state: 'upcoming', label: 'Starts', at: round.startsAt },
    { state: 'running', label: endsAt > round.endsAt ? 'Your extension ends' : 'Ends', at: endsAt },
    { state: 'late', label: `Late window (${round.latePercent}% off) ends`, at: lateUntil },
  ];
  const phase = phases.find(({ at }) => now < at);
  return phase ? { ...phase, remaining: phase.at - now } : { state: 'ended', label: 'Ended', at: lateUntil };
}

/** The strip at the top of every page of a round: its menu, clock and announcements. */
export function roundBar(store: Store, viewer: Viewer, round: Round | undefined): object | undefined {
  if (!round) return undefined;
  const member = isInRound(viewer, round);
  return {
    round,
    member,
    phase: phaseOf(store, viewer, round),
    hasBoard: seesBoardOf(store, viewer, round),
    announcements: member ? announcementsOf(store, round) : [],
    admin: viewer?.admin,
  };
}

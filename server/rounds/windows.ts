// When one participant may work, and what an arrival earns them.
import { HOUR, SECOND } from '../judge.js';
import type { Round, Window } from './rounds.js';

export interface Place {
  userId: number;
  /** The sections whose windows are theirs. With none, they keep to the round's own times. */
  sections: string[];
}

/** Each end is the first moment at which it is too late. */
export interface OwnWindow extends Window {
  lateUntil: number;
}

/** An upload that is complete this soon after a deadline is in time, so that a busy server makes nobody late. */
const GRACE_MS = 15 * SECOND;

/** The widest of a participant's windows, with their extension. Without a participant, the round's own. */
export function windowOf(round: Round, place: Place | undefined): OwnWindow {
  const ofSections = place?.sections.map((name) => round.windows.find(({ section }) => section === name) ?? round);
  const windows = ofSections?.length ? ofSections : [round];
  const extension = (place && round.extensions.get(place.userId)) ?? 0;
  const endsAt = Math.max(extension, ...windows.map((window) => window.endsAt));
  const startsAt = Math.min(...windows.map((window) => window.startsAt));
  return { startsAt, endsAt, lateUntil: endsAt + round.lateHours * HOUR };
}

/** The percentage of the points that an arrival at this time earns. Zero means that it does not count. */
export function creditAt(round: Round, { startsAt, endsAt, lateUntil }: OwnWindow, arrivedAt: number): number {
  if (arrivedAt < startsAt || arrivedAt >= lateUntil) return 0;
  return arrivedAt < endsAt ? 100 : 100 - round.latePercent;
}

/** The arrival time to record for an upload that the server saw complete at `seenAt`. */
export function arrivalAt({ endsAt, lateUntil }: OwnWindow, seenAt: number): number {
  const justMissed = [endsAt, lateUntil].find((deadline) => deadline <= seenAt && seenAt <= deadline + GRACE_MS);
  return justMissed === undefined ? seenAt : justMissed - 1;
}

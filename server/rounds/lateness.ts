import type { Store } from '../judge.js';
import { participantOf } from './participants.js';
import type { Round } from './rounds.js';
import { windowOf } from './windows.js';

/** Whether a submission missed its sender's present deadline. "late" loses points, and "too late" earns nothing. */
export function latenessOf(
  store: Store,
  round: Round | undefined,
  { userId, arrivedAt }: { userId: number; arrivedAt: number },
): 'late' | 'too late' | undefined {
  if (!round || [round, ...round.windows].every(({ endsAt }) => arrivedAt < endsAt)) return undefined;
  const place = participantOf(store, round, userId);
  if (!place) return undefined;
  const { endsAt, lateUntil } = windowOf(round, place);
  if (arrivedAt < endsAt) return undefined;
  return arrivedAt < lateUntil ? 'late' : 'too late';
}

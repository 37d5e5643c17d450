import type { Viewer } from '../../accounts/users.js';
import type { Store } from '../../judge.js';
import type { Round } from '../../rounds/rounds.js';
import { seesBoard, type Visit, visitOf } from '../../workflows/access.js';
import { type Notice, noticesFor, questionsToAnswer } from '../../workflows/notices.js';

export interface Phase {
  state: 'upcoming' | 'running' | 'late' | 'ended';
  label: string;
  at: number;
  /** Milliseconds by the server's clock, from which the page counts down. */
  remaining?: number;
}

function endLabel({ round, member, staff, window }: Visit): string {
  if (window.endsAt <= round.endsAt) return 'Ends';
  if (!member || staff) return 'Ends for the last student';
  return round.windows.some(({ endsAt }) => endsAt === window.endsAt) ? 'Ends' : 'Your extension ends';
}

/** Where the round stands for this viewer, whose times may be their own. */
export function phaseOf(store: Store, visit: Visit): Phase {
  const now = store.clock();
  const { startsAt, endsAt, lateUntil } = visit.window;
  const phases: Phase[] = [
    { state: 'upcoming', label: 'Starts', at: startsAt },
    { state: 'running', label: endLabel(visit), at: endsAt },
    { state: 'late', label: `Late window (${visit.round.latePercent}% off) ends`, at: lateUntil },
  ];
  const phase = phases.find(({ at }) => now < at);
  return phase ? { ...phase, remaining: phase.at - now } : { state: 'ended', label: 'Ended', at: lateUntil };
}

/** The strip at the top of every page of a round: its menu, clock and messages. */
interface RoundBar {
  round: Round;
  member: boolean;
  staff: boolean;
  phase: Phase;
  hasBoard: boolean;
  newest?: Notice;
  older: Notice[];
  /** The key under which the browser remembers which messages have popped up. */
  reader: string | false;
  toAnswer: number;
}

export function roundBar(store: Store, viewer: Viewer, round: Round | undefined): RoundBar | undefined {
  if (!round) return undefined;
  const visit = visitOf(store, viewer, round);
  const [newest, ...older] = noticesFor(store, viewer, visit);
  return {
    round,
    member: visit.member,
    phase: phaseOf(store, visit),
    hasBoard: seesBoard(store, visit),
    newest,
    older,
    // Staff write the messages, so none pops up for them.
    reader: visit.member && !visit.staff && `${round.id} ${viewer?.id}`,
    toAnswer: questionsToAnswer(store, visit),
    staff: visit.staff,
  };
}

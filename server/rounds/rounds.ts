import type { User } from '../accounts/users.js';
import { cached, HOUR, type Store } from '../judge.js';
import { notFound } from '../refusal.js';
import type { Flag } from '../storage/database.js';

export interface RoundSettings {
  title: string;
  kind: 'contest' | 'homework';
  timeZone: string;
  startsAt: number;
  endsAt: number;
  /** Null when everyone takes part. */
  sections: string[] | null;
  problemIds: number[];
  scoring: 'icpc' | 'points';
  lateHours: number;
  latePercent: number;
  feedback: 'full' | 'verdict';
  board: 'public' | 'participants' | 'admins';
  freezeAt: number | null;
  requireSource: Flag;
  closePractice: Flag;
  /** Whether it also takes shared testcases that another round has. */
  reuse: Flag;
}

export interface Round extends RoundSettings {
  id: number;
  revealed: Flag;
  /** The own deadline of each user who has one. */
  extensions: Map<number, number>;
  /** The users who take part although a roster has since moved them out of its sections. */
  kept: Set<number>;
  /** When the last late window ends. */
  closesAt: number;
}

export interface Announcement {
  id: number;
  at: number;
  text: string;
}

type RoundRow = Omit<RoundSettings, 'sections' | 'problemIds'> & {
  id: number;
  revealed: Flag;
  sections: string | null;
};

function completed(store: Store, row: RoundRow): Round {
  const problems = store.db.all<{ problemId: number }>(
    'SELECT problemId FROM roundProblems WHERE roundId = ? ORDER BY position',
    row.id,
  );
  const extensions = store.db.all<{ userId: number; endsAt: number }>(
    'SELECT userId, endsAt FROM extensions WHERE roundId = ?',
    row.id,
  );
  const kept = store.db.all<{ userId: number }>('SELECT userId FROM keptParticipants WHERE roundId = ?', row.id);
  return {
    ...row,
    kept: new Set(kept.map(({ userId }) => userId)),
    sections: JSON.parse(row.sections ?? 'null'),
    problemIds: problems.map(({ problemId }) => problemId),
    extensions: new Map(extensions.map(({ userId, endsAt }) => [userId, endsAt])),
    closesAt: Math.max(row.endsAt, ...extensions.map(({ endsAt }) => endsAt)) + row.lateHours * HOUR,
  };
}

/** Newest first. */
export function allRounds(store: Store): Round[] {
  return cached(store, 'rounds', () =>
    store.db.all<RoundRow>('SELECT * FROM rounds ORDER BY startsAt DESC').map((row) => completed(store, row)),
  );
}

/** Those with this problem that have not started, the next one first. */
export function upcomingRounds(store: Store, problemId: number): Round[] {
  return allRounds(store)
    .filter(({ startsAt, problemIds }) => startsAt > store.clock() && problemIds.includes(problemId))
    .reverse();
}

export function roundById(store: Store, id: number): Round {
  const round = allRounds(store).find((candidate) => candidate.id === id);
  if (!round) throw notFound('round');
  return round;
}

export function announcementsOf(store: Store, round: Round): Announcement[] {
  return cached(store, `announcements ${round.id}`, () =>
    store.db.all('SELECT id, at, text FROM announcements WHERE roundId = ? ORDER BY id DESC', round.id),
  );
}

/** Canvas writes a student's several sections as "A and B" or "A, B, and C". */
const BETWEEN_SECTIONS = /,? and |, /;

export function takesPart({ sections, kept }: Round, { id, section }: Pick<User, 'id' | 'section'>): boolean {
  if (sections === null || kept.has(id)) return true;
  return section !== null && [section, ...section.split(BETWEEN_SECTIONS)].some((name) => sections.includes(name));
}

export function isRunning(round: Round, now: number): boolean {
  return round.startsAt <= now && now < round.closesAt;
}

/** The late window follows the user's own deadline. Each moment is the first at which it is too late. */
export function deadlinesOf(round: Round, userId: number | undefined): { endsAt: number; lateUntil: number } {
  const endsAt = Math.max(round.endsAt, round.extensions.get(userId ?? 0) ?? 0);
  return { endsAt, lateUntil: endsAt + round.lateHours * HOUR };
}

/** The percentage of the points that an arrival at this time earns. Zero means that it does not count. */
export function creditAt(round: Round, userId: number, arrivedAt: number): number {
  const { endsAt, lateUntil } = deadlinesOf(round, userId);
  if (arrivedAt < round.startsAt || arrivedAt >= lateUntil) return 0;
  return arrivedAt < endsAt ? 100 : 100 - round.latePercent;
}

export function isFrozen(round: Round, now: number): boolean {
  return round.freezeAt !== null && round.freezeAt <= now && !round.revealed;
}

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
  /** Those that the teacher has chosen. It scores the ones that suit rounds. */
  testcaseIds: number[];
  scoring: 'icpc' | 'points';
  lateHours: number;
  latePercent: number;
  feedback: 'full' | 'verdict';
  board: 'public' | 'participants' | 'admins';
  freezeAt: number | null;
  requireSource: Flag;
  closePractice: Flag;
}

export interface Round extends RoundSettings {
  id: number;
  revealed: Flag;
  /** The own deadline of each user who has one. */
  extensions: Map<number, number>;
  /** For each user whose section has changed too late for this round: whether they were in it. */
  moved: Map<number, boolean>;
  /** When the last late window ends. */
  closesAt: number;
}

export interface Announcement {
  id: number;
  at: number;
  text: string;
}

type RoundRow = Omit<RoundSettings, 'sections' | 'problemIds' | 'testcaseIds'> & {
  id: number;
  revealed: Flag;
  sections: string | null;
  testcaseIds: string;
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
  const moves = store.db.all<{ userId: number; wasIn: Flag }>(
    'SELECT userId, wasIn FROM sectionMoves WHERE roundId = ?',
    row.id,
  );
  return {
    ...row,
    testcaseIds: JSON.parse(row.testcaseIds),
    moved: new Map(moves.map(({ userId, wasIn }) => [userId, wasIn === 1])),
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
function asLines(sections: string): string {
  return `\n${sections.replace(/,? and |, /g, '\n')}\n`;
}

export function takesPart({ sections, moved }: Round, { id, section }: User): boolean {
  if (sections === null || moved.get(id)) return true;
  return section !== null && sections.some((name) => name === section || asLines(section).includes(asLines(name)));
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

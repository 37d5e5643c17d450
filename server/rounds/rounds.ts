import { HOUR, type Store } from '../judge.js';
import { notFound } from '../refusal.js';
import type { Flag } from '../storage/database.js';

export interface Window {
  startsAt: number;
  endsAt: number;
}

export interface SectionWindow extends Window {
  section: string;
}

export interface RoundSettings extends Window {
  title: string;
  kind: 'contest' | 'homework';
  timeZone: string;
  /** Null when it is open to every account. */
  courseId: number | null;
  /** Null when the whole course takes part. */
  sections: string[] | null;
  /** For the sections that do not keep to the round's own start and end. */
  windows: SectionWindow[];
  scoring: 'icpc' | 'points';
  lateHours: number;
  latePercent: number;
  feedback: 'full' | 'verdict';
  board: 'public' | 'participants' | 'admins';
  freezeAt: number | null;
  requireSource: Flag;
  closePractice: Flag;
  /** Given by hand, on top of the testcases' points. */
  markPoints: number;
}

export interface Round extends RoundSettings {
  id: number;
  revealed: Flag;
  /** Those whose rows of the frozen board have been revealed one by one, in that order. */
  revealedUsers: number[];
  marksReleased: Flag;
  /** The own deadline of each user who has one. */
  extensions: Map<number, number>;
  /** When the first window starts. */
  opensAt: number;
  /** When the last late window ends. */
  closesAt: number;
}

export interface Announcement {
  id: number;
  at: number;
  text: string;
}

/** The tables that a `Round` is read from. */
export const ROUND_TABLES = ['rounds', 'extensions'];

type RoundRow = Omit<RoundSettings, 'sections' | 'windows'> &
  Pick<Round, 'id' | 'revealed' | 'marksReleased'> & {
    sections: string | null;
    windows: string;
    extensions: string;
    revealedUsers: string;
  };

/** When the last late window ends. Without `extensions`, when it would if nobody had one. */
export function closeOf(
  round: Pick<Round, 'endsAt' | 'windows' | 'lateHours'>,
  extensions: Iterable<number> = [],
): number {
  return Math.max(...[round, ...round.windows].map(({ endsAt }) => endsAt), ...extensions) + round.lateHours * HOUR;
}

function completed(row: RoundRow): Round {
  const windows: SectionWindow[] = JSON.parse(row.windows);
  const extensions = new Map<number, number>(JSON.parse(row.extensions));
  return {
    ...row,
    sections: JSON.parse(row.sections ?? 'null'),
    windows,
    revealedUsers: JSON.parse(row.revealedUsers),
    extensions,
    opensAt: Math.min(...[row, ...windows].map(({ startsAt }) => startsAt)),
    closesAt: closeOf({ ...row, windows }, extensions.values()),
  };
}

export function roundById(store: Store, id: number): Round {
  return store.db.cached(ROUND_TABLES, `round ${id}`, () => {
    const row = store.db.get<RoundRow>(
      `SELECT *, (SELECT json_group_array(json_array(userId, endsAt)) FROM extensions WHERE roundId = id) AS extensions
       FROM rounds WHERE id = ?`,
      id,
    );
    if (!row) throw notFound('round');
    return completed(row);
  });
}

/** Newest first. */
export function allRounds(store: Store): Round[] {
  return store.db.cached(ROUND_TABLES, 'rounds', () =>
    store.db.all<{ id: number }>('SELECT id FROM rounds ORDER BY startsAt DESC').map(({ id }) => roundById(store, id)),
  );
}

/** The last time so far at which any round started, ended or stopped taking late work, for anyone. */
export function latestTurn(store: Store): number | undefined {
  const turns = store.db.cached(ROUND_TABLES, 'turns', () =>
    allRounds(store)
      .flatMap((round) => {
        const windows = [round, ...round.windows];
        const ends = [...windows.map(({ endsAt }) => endsAt), ...round.extensions.values()];
        return [...windows.map(({ startsAt }) => startsAt), ...ends, ...ends.map((at) => at + round.lateHours * HOUR)];
      })
      .sort((first, second) => second - first),
  );
  const now = store.clock();
  return turns.find((at) => at <= now);
}

export function announcementsOf(store: Store, round: Round): Announcement[] {
  return store.db.cached(['announcements'], `announcements ${round.id}`, () =>
    store.db.all('SELECT id, at, text FROM announcements WHERE roundId = ? ORDER BY id DESC', round.id),
  );
}

export function isRunning(round: Round, now: number): boolean {
  return round.opensAt <= now && now < round.closesAt;
}

export function isFrozen(round: Round, now: number): boolean {
  return round.freezeAt !== null && round.freezeAt <= now && !round.revealed;
}

import { allUsers, type Profile, type User } from '../accounts/users.js';
import { type Actor, adminAction } from '../audit.js';
import type { Store } from '../judge.js';
import { Refusal } from '../refusal.js';
import { type Round, takesPart } from '../rounds/rounds.js';
import { addScores } from '../standings/scoring.js';
import { pointsOf, sheetsOf } from '../testcases/sheets.js';

export interface Override {
  grade: number;
  reason: string;
}

export interface GradeRow extends Profile {
  scores: number[];
  earned: number;
  grade: number;
  override: Override | undefined;
  /** One student whom Moodle does not know aborts its import, so those who have left or were never listed stay out. */
  enrolled: boolean;
}

export interface Gradebook {
  title: string;
  pointsPossible: number;
  problems: string[];
  rows: GradeRow[];
}

/** Everyone who takes part, with or without a submission. Under ICPC scoring a grade is the number of solved problems. */
export function gradebookOf(store: Store, round: Round): Gradebook {
  const sheets = sheetsOf(store, round);
  const standings = store.db.all<{ userId: number; problemId: number; score: number }>(
    'SELECT userId, problemId, score FROM standings WHERE roundId = ? AND frozen = 0',
    round.id,
  );
  const scoreOf = new Map(standings.map(({ userId, problemId, score }) => [`${userId} ${problemId}`, score]));
  const overrides = store.db.all<Override & { userId: number }>(
    'SELECT userId, grade, reason FROM overrides WHERE roundId = ?',
    round.id,
  );
  const overrideOf = new Map(overrides.map((override) => [override.userId, override]));
  // A student keeps what they earned, even if their section has since been taken out of the round.
  const tookPart = new Set([...standings, ...overrides].map(({ userId }) => userId));
  const couldEnter = (user: User): boolean => !user.disabled && (round.moved.get(user.id) ?? takesPart(round, user));
  const users = allUsers(store).filter((user) => !user.admin && (tookPart.has(user.id) || couldEnter(user)));
  const hasRoster = users.some(({ section }) => section !== null);
  const rows = users.map((user): GradeRow => {
    const enrolled = !user.disabled && (user.section !== null || !hasRoster);
    const scores = round.problemIds.map((problemId) => scoreOf.get(`${user.id} ${problemId}`) ?? 0);
    const earned = scores.reduce(addScores, 0);
    const override = overrideOf.get(user.id);
    return { ...user, scores, earned, override, enrolled, grade: override?.grade ?? earned };
  });
  return {
    title: round.title,
    pointsPossible: round.scoring === 'icpc' ? sheets.length : pointsOf(sheets),
    problems: sheets.map(({ problem }) => problem.title),
    rows,
  };
}

/** A grade of null takes the override away. The board is not affected. */
export function overrideGrade(
  store: Store,
  admin: Actor,
  round: Round,
  user: User,
  grade: number | null,
  reason: string,
): void {
  const row = gradebookOf(store, round).rows.find(({ id }) => id === user.id);
  if (!row) throw new Refusal(`${user.name} does not take part in this round.`, { field: 'user' });
  adminAction(
    store,
    admin,
    `Changed the grade of ${user.name} in "${round.title}" from ${row.grade} to ${grade ?? row.earned}: ${reason}`,
    () => {
      if (grade === null) store.db.run('DELETE FROM overrides WHERE roundId = ? AND userId = ?', round.id, user.id);
      else store.db.run('REPLACE INTO overrides VALUES (?, ?, ?, ?)', round.id, user.id, grade, reason);
    },
  );
}

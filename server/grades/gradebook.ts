import { allUsers, type Profile } from '../accounts/users.js';
import { enrolmentsOf, latestSections } from '../courses/courses.js';
import type { Store } from '../judge.js';
import { participantsOf } from '../rounds/participants.js';
import type { Round } from '../rounds/rounds.js';
import { type OwnWindow, windowOf } from '../rounds/windows.js';
import { sheetsOf } from '../sheets/sheets.js';
import { addScores } from '../standings/scoring.js';
import { scoresOn } from '../standings/standings.js';
import { pointsOf } from '../testcases/testcases.js';

export interface Override {
  grade: number;
  reason: string;
}

export interface GradeRow extends Profile {
  section: string;
  window: OwnWindow;
  scores: number[];
  earned: number;
  override: Override | undefined;
  /** Null for someone who is excused. */
  grade: number | null;
  /** One student whom Moodle does not know aborts its import, so those who have left or were never listed stay out. */
  enrolled: boolean;
}

export interface Gradebook {
  title: string;
  pointsPossible: number;
  problems: string[];
  rows: GradeRow[];
}

export function pointsPossible(store: Store, round: Round): number {
  const sheets = sheetsOf(store, round);
  return round.scoring === 'icpc' ? sheets.length : pointsOf(sheets);
}

/** By user id. */
export function overridesOf(store: Store, round: Round): Map<number, Override> {
  const rows = store.db.all<Override & { userId: number }>(
    'SELECT userId, grade, reason FROM overrides WHERE roundId = ?',
    round.id,
  );
  return new Map(rows.map((override) => [override.userId, override]));
}

/** A row for each participant among `users`. Under ICPC scoring a grade is the number of solved problems. */
export function gradebookOf(store: Store, round: Round, users: Profile[] = allUsers(store)): Gradebook {
  const sheets = sheetsOf(store, round);
  const columns = sheets.map((sheet) => scoresOn(store, sheet));
  const participants = participantsOf(store, round);
  const overrides = overridesOf(store, round);
  const sections =
    round.courseId === null
      ? latestSections(store)
      : new Map([...enrolmentsOf(store, round.courseId)].map(([userId, { section }]) => [userId, section]));
  const rows = users.flatMap((user): GradeRow | [] => {
    const participant = participants.get(user.id);
    if (!participant) return [];
    const scores = columns.map((column) => column.get(user.id) ?? 0);
    const earned = scores.reduce(addScores, 0);
    const override = overrides.get(user.id);
    return {
      ...{ ...user, section: sections.get(user.id) ?? '', window: windowOf(round, participant) },
      ...{ scores, earned, override, grade: participant.excused ? null : (override?.grade ?? earned) },
      enrolled: !user.disabled && (sections.has(user.id) || sections.size === 0),
    };
  });
  const problems = sheets.map(({ problem }) => problem.title);
  return { title: round.title, pointsPossible: pointsPossible(store, round), problems, rows };
}

/** An override changes the grade alone, never the board. */
export function storeOverride(store: Store, round: Round, userId: number, override: Override | undefined): void {
  if (override) {
    const row = [round.id, userId, override.grade, override.reason];
    store.db.run('REPLACE INTO overrides (roundId, userId, grade, reason) VALUES (?, ?, ?, ?)', row);
  } else store.db.run('DELETE FROM overrides WHERE roundId = ? AND userId = ?', round.id, userId);
}

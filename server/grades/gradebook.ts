// The grades of each round. Every page and export takes them from here.
import { allUsers, type Profile } from '../accounts/users.js';
import { enrolmentsOf, latestSections } from '../courses/courses.js';
import type { Store } from '../judge.js';
import type { Round } from '../rounds/rounds.js';
import { type OwnWindow, windowOf } from '../rounds/windows.js';
import { sheetsOf } from '../sheets/sheets.js';
import { addScores } from '../standings/scoring.js';
import type { Flag } from '../storage/database.js';
import { pointsOf } from '../testcases/testcases.js';

export interface Override {
  grade: number;
  /** For staff alone. */
  reason: string;
}

export interface Grade {
  user: Profile;
  window: OwnWindow;
  /** On each problem, after any late deduction. */
  scores: number[];
  /** Whether any of those points were gained after the deadline. */
  late: boolean;
  /** Points given by hand. Null until they are released. */
  marks: number | null;
  /** The scores and the marks together. */
  earned: number;
  override: Override | undefined;
  /** What the student is told about an override or an excuse. */
  comment: string;
  /** Null for someone who is excused. */
  grade: number | null;
}

export interface Gradebook {
  round: Round;
  pointsPossible: number;
  problems: string[];
  /** By user id, in the order of the users that were asked for. */
  grades: Map<number, Grade>;
}

/** A user as an export lists them. */
export interface Listed extends Profile {
  section: string;
  /** False for a user who is disabled or not on the roster. One unknown student would abort Moodle's import. */
  enrolled: boolean;
}

interface PlaceRow {
  roundId: number;
  userId: number;
  sections: string;
  excused: Flag;
  comment: string;
  marks: number | null;
  grade: number | null;
  reason: string;
}

interface ScoreRow {
  sheetId: number;
  userId: number;
  score: number;
  improvedAt: number | null;
}

const PLACES = `
  SELECT roundId, userId, sections, excused, participants.comment, points AS marks, grade, reason
  FROM json_each(?) AS ofRounds CROSS JOIN json_each(?) AS ofUsers
  CROSS JOIN participants ON roundId = ofRounds.value AND userId = ofUsers.value
  LEFT JOIN overrides USING (roundId, userId) LEFT JOIN marks USING (roundId, userId)`;
const SCORES = `
  SELECT sheetId, userId, score, improvedAt FROM json_each(?) AS ofSheets CROSS JOIN json_each(?) AS ofUsers
  CROSS JOIN standings ON sheetId = ofSheets.value AND frozen = 0 AND userId = ofUsers.value`;

function byUser<Row extends { userId: number }>(rows: Row[] = []): Map<number, Row> {
  return new Map(rows.map((row) => [row.userId, row]));
}

function idsOf(items: { id: number }[]): string {
  return JSON.stringify(items.map(({ id }) => id));
}

/** Under ICPC scoring each solved problem is one point. */
export function pointsPossible(store: Store, round: Round): number {
  const sheets = sheetsOf(store, round);
  return addScores(round.scoring === 'icpc' ? sheets.length : pointsOf(sheets), round.markPoints);
}

/** Whether its grades still lack their marks. */
export function awaitsMarks(round: Round): boolean {
  return round.markPoints > 0 && !round.marksReleased;
}

/** For each round, the grades of those of `users` who take part in it. */
export function gradebooksOf(store: Store, rounds: Round[], users: Profile[]): Gradebook[] {
  const places = store.db.all<PlaceRow>(PLACES, idsOf(rounds), idsOf(users));
  const placed = JSON.stringify([...new Set(places.map(({ userId }) => userId))]);
  const scores = store.db.all<ScoreRow>(SCORES, idsOf(rounds.flatMap((round) => sheetsOf(store, round))), placed);
  const [placesIn, scoresOn] = [
    Map.groupBy(places, ({ roundId }) => roundId),
    Map.groupBy(scores, ({ sheetId }) => sheetId),
  ];
  return rounds.map((round) => {
    const sheets = sheetsOf(store, round);
    const columns = sheets.map(({ id }) => byUser(scoresOn.get(id)));
    return {
      round,
      pointsPossible: pointsPossible(store, round),
      problems: sheets.map(({ problem }) => problem.title),
      grades: gradesIn(round, users, byUser(placesIn.get(round.id)), columns),
    };
  });
}

export function gradebookOf(store: Store, round: Round, users: Profile[] = allUsers(store)): Gradebook {
  return gradebooksOf(store, [round], users)[0] as Gradebook;
}

function gradesIn(
  round: Round,
  users: Profile[],
  places: Map<number, PlaceRow>,
  columns: Map<number, ScoreRow>[],
): Map<number, Grade> {
  const grades = new Map<number, Grade>();
  for (const user of users) {
    const place = places.get(user.id);
    if (!place) continue;
    const window = windowOf(round, { userId: user.id, sections: JSON.parse(place.sections) });
    const cells = columns.map((column) => column.get(user.id));
    const scores = cells.map((cell) => cell?.score ?? 0);
    const late = cells.some((cell) => (cell?.improvedAt ?? 0) >= window.endsAt);
    const marks = round.marksReleased ? place.marks : null;
    const earned = scores.reduce(addScores, marks ?? 0);
    const override = place.grade === null ? undefined : { grade: place.grade, reason: place.reason };
    const grade = place.excused ? null : (place.grade ?? earned);
    grades.set(user.id, { user, window, scores, late, marks, earned, override, comment: place.comment, grade });
  }
  return grades;
}

/** `courseId` is null for a round that is open to everyone. */
export function listed(store: Store, courseId: number | null, users: Profile[]): Listed[] {
  const sections =
    courseId === null
      ? latestSections(store)
      : new Map([...enrolmentsOf(store, courseId)].map(([userId, { section }]) => [userId, section]));
  return users.map((user) => ({
    ...user,
    section: sections.get(user.id) ?? '',
    enrolled: !user.disabled && (sections.has(user.id) || sections.size === 0),
  }));
}

/** An override changes the grade alone, never the board. */
export function storeOverride(store: Store, round: Round, userId: number, override: Override | undefined): void {
  if (override) {
    const row = [round.id, userId, override.grade, override.reason];
    store.db.run('REPLACE INTO overrides (roundId, userId, grade, reason) VALUES (?, ?, ?, ?)', row);
  } else store.db.run('DELETE FROM overrides WHERE roundId = ? AND userId = ?', round.id, userId);
}

/** The ids of those who have been given a grade or a mark. */
export function gradedByHand(store: Store, round: Round): Set<number> {
  const rows = store.db.all<{ userId: number }>(
    'SELECT userId FROM overrides WHERE roundId = @id UNION SELECT userId FROM marks WHERE roundId = @id',
    round,
  );
  return new Set(rows.map(({ userId }) => userId));
}

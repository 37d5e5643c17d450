// Grades over several rounds.
import { allUsers, type Profile } from '../accounts/users.js';
import { type Course, enrolmentsOf } from '../courses/courses.js';
import { mapInTurns } from '../in-turns.js';
import type { Store } from '../judge.js';
import { allRounds, type Round, roundById } from '../rounds/rounds.js';
import { addScores } from '../standings/scoring.js';
import { type Grade, type Gradebook, gradebookOf } from './gradebook.js';

export interface Total {
  points: number;
  possible: number;
}

/** Oldest first. */
export function roundsOf(store: Store, course: Course): Round[] {
  return allRounds(store)
    .filter(({ courseId }) => courseId === course.id)
    .sort((first, second) => first.startsAt - second.startsAt || first.id - second.id);
}

/** Those who are on the course's roster, or have had a place in one of its rounds. */
export function gradedIn(store: Store, course: Course): Profile[] {
  const placed = store.db.cached(['participants', 'rounds'], `placed ${course.id}`, () => {
    const rows = store.db.all<{ id: number }>(
      `SELECT id FROM users WHERE EXISTS (
         SELECT 1 FROM participants CROSS JOIN rounds ON rounds.id = roundId WHERE userId = users.id AND courseId = ?
       )`,
      course.id,
    );
    return new Set(rows.map(({ id }) => id));
  });
  const enrolments = enrolmentsOf(store, course.id);
  return allUsers(store).filter(({ id }) => enrolments.has(id) || placed.has(id));
}

/** For a whole course, which has a hundred thousand grades. */
export function gradebooksInTurns(store: Store, rounds: Round[], users: Profile[]): Promise<Gradebook[]> {
  return mapInTurns(rounds, ({ id }) => gradebookOf(store, roundById(store, id), users));
}

/** Undefined for one who has no place in the round, or who has yet to start and has been given no grade. */
export function gradeSoFar({ grades }: Gradebook, userId: number, now: number): Grade | undefined {
  const own = grades.get(userId);
  return own && (own.window.startsAt <= now || own.override || own.grade === null) ? own : undefined;
}

/** Over the rounds in which the student has a grade, so that an excuse costs nothing. */
export function totalOf(books: Gradebook[], userId: number, now: number): Total {
  const total = { points: 0, possible: 0 };
  for (const book of books) {
    const grade = gradeSoFar(book, userId, now)?.grade ?? null;
    if (grade === null) continue;
    total.points = addScores(total.points, grade);
    total.possible = addScores(total.possible, book.pointsPossible);
  }
  return total;
}

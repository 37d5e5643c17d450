import type { Profile } from '../accounts/users.js';
import { type Course, enrolmentsOf } from '../courses/courses.js';
import type { Store } from '../judge.js';
import { allRounds, type Round } from '../rounds/rounds.js';
import { gradebookOf } from './gradebook.js';

export interface CourseGrades {
  rounds: { round: Round; pointsPossible: number }[];
  /** `grades` follows the order of `rounds`. It is null where a student has no place, is excused or has yet to start. */
  students: { user: Profile; grades: (number | null)[] }[];
}

/** For those of `users` who are on the course's roster, or have had a place in one of its rounds. */
export function courseGrades(store: Store, course: Course, users: Profile[]): CourseGrades {
  const rounds = allRounds(store).filter(({ courseId }) => courseId === course.id);
  const books = rounds.reverse().map((round) => {
    const { pointsPossible, rows } = gradebookOf(store, round, users);
    return { round, pointsPossible, rowOf: new Map(rows.map((row) => [row.id, row])) };
  });
  const enrolments = enrolmentsOf(store, course.id);
  const students = users
    .filter(({ id }) => enrolments.has(id) || books.some(({ rowOf }) => rowOf.has(id)))
    .map((user) => ({
      user,
      grades: books.map(({ rowOf }) => {
        const row = rowOf.get(user.id);
        return row && (row.override || row.window.startsAt <= store.clock()) ? row.grade : null;
      }),
    }));
  return { rounds: books.map(({ round, pointsPossible }) => ({ round, pointsPossible })), students };
}

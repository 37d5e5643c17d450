// The cells by which Canvas and Moodle find a student. A blank or repeated one would lose a grade or misplace it.
import { nameKey } from '../accounts/users.js';
import type { Listed } from './gradebook.js';

type Key = 'email' | 'studentId' | 'canvasId' | 'login';

/** The columns that Moodle can match by. Of equally full ones, the earlier is used. */
const MOODLE_KEYS = [
  { key: 'email', column: 'Email address' },
  { key: 'studentId', column: 'ID number' },
  { key: 'login', column: 'Username' },
] as const;

export interface MoodleMatch {
  column: string;
  students: Listed[];
  /** Enrolled, but with nothing of their own in that column. */
  unmatched: Listed[];
}

/** The enrolled students with their current logins, and with each key that two of them share left blank. */
export function withOwnKeys(users: Listed[]): Listed[] {
  const students = users
    .filter(({ enrolled }) => enrolled)
    .map((user) => ({ ...user, login: user.login || user.name }));
  for (const key of ['email', 'studentId', 'canvasId', 'login'] satisfies Key[]) {
    const shared = [...Map.groupBy(students, (student) => nameKey(student[key])).values()].filter(
      ({ length }) => length > 1,
    );
    for (const student of shared.flat()) student[key] = '';
  }
  return students;
}

/** The column that finds the most students. One blank cell in it would abort Moodle's import. */
export function moodleMatch(users: Listed[]): MoodleMatch {
  const all = withOwnKeys(users);
  return MOODLE_KEYS.map(({ key, column }) => ({
    column,
    students: all.filter((student) => student[key]),
    unmatched: all.filter((student) => !student[key]),
  })).reduce((best, match) => (match.students.length > best.students.length ? match : best));
}

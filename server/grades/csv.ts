// Grades as files: plain, and in the shapes that Canvas and Moodle import.
import { type Cell, csvLine, writeCsv } from '../files/csv.js';
import { mapInTurns } from '../in-turns.js';
import type { Store } from '../judge.js';
import { Refusal } from '../refusal.js';
import { allRounds } from '../rounds/rounds.js';
import { canvasTitles } from './canvas.js';
import { gradeSoFar, totalOf } from './course-grades.js';
import { awaitsMarks, type Gradebook, type Listed } from './gradebook.js';
import { moodleMatch, withOwnKeys } from './keys.js';

export interface Export {
  shape: 'plain' | 'canvas' | 'moodle';
  /** Whether each grade is given out of 100. */
  percent: boolean;
  books: Gradebook[];
  users: Listed[];
}

const ABOUT_USER = ['Username', 'Name', 'Email', 'Section', 'Student ID'];
/** Canvas counts a blank cell as 0 in its final score, and this as excused. */
const CANVAS_EXCUSED = 'EX';

function aboutUser({ name, fullName, email, section, studentId }: Listed): Cell[] {
  return [name, fullName, email, section, studentId];
}

function rounded(row: Cell[]): Cell[] {
  return row.map((cell) => (typeof cell === 'number' ? Math.round(cell * 100) / 100 : cell));
}

async function fileOf<User>(head: Cell[][], users: User[], rowOf: (user: User) => Cell[]): Promise<string> {
  const lines = await mapInTurns(users, (user) => csvLine(rounded(rowOf(user))));
  return writeCsv(head.map(rounded)) + lines.join('');
}

/** One round's grades, with the points on each problem. */
export function roundCsv({ round, problems, pointsPossible, grades }: Gradebook, users: Listed[]): Promise<string> {
  const ifMarked = (cell: Cell): Cell[] => (round.markPoints > 0 ? [cell] : []);
  return fileOf([[...ABOUT_USER, ...problems, ...ifMarked('Marks'), 'Grade', 'Points possible']], users, (user) => {
    const { scores = [], marks, grade } = grades.get(user.id) ?? {};
    return [...aboutUser(user), ...scores, ...ifMarked(marks ?? ''), grade ?? '', pointsPossible];
  });
}

/** A column for each round. */
export function gradesCsv(store: Store, { shape, percent, books, users }: Export): Promise<string> {
  const now = store.clock();
  const titles = books.map(({ round }) => round.title);
  const gradesOf = (user: Listed, excused = ''): Cell[] =>
    books.map((book) => {
      const grade = gradeSoFar(book, user.id, now)?.grade;
      if (typeof grade !== 'number') return grade === null ? excused : '';
      return percent ? (100 * grade) / (book.pointsPossible || 1) : grade;
    });

  if (shape === 'plain') {
    return fileOf([[...ABOUT_USER, ...titles, 'Total points', 'Points possible']], users, (user) => {
      const { points, possible } = totalOf(books, user.id, now);
      return [...aboutUser(user), ...gradesOf(user), points, possible];
    });
  }

  const unfinished = books.find(({ round }) => awaitsMarks(round))?.round;
  if (unfinished) {
    const message = `The marks of "${unfinished.title}" are not released, so its grades are not complete. Release them first.`;
    throw new Refusal(message, { status: 409 });
  }
  // Any row that is not a student would abort Moodle's import, and Canvas makes an assignment of any other column.
  if (shape === 'moodle') {
    const head = [['Email address', 'ID number', 'Username', 'Full name', ...titles]];
    return fileOf(head, moodleMatch(users).students, (user) => [
      user.email,
      user.studentId,
      user.login,
      user.fullName,
      ...gradesOf(user),
    ]);
  }
  const safeTitles = canvasTitles(allRounds(store).filter(({ courseId }) => courseId === books[0]?.round.courseId));
  const head = [
    [
      'Student',
      'ID',
      'SIS User ID',
      'SIS Login ID',
      'Section',
      ...books.map(({ round }) => `${safeTitles.get(round.id)}`),
    ],
    ['Points Possible', '', '', '', '', ...books.map(({ pointsPossible }) => (percent ? 100 : pointsPossible))],
  ];
  return fileOf(head, withOwnKeys(users), (user) => [
    user.fullName || user.name,
    user.canvasId,
    user.studentId,
    user.login,
    user.section,
    ...gradesOf(user, CANVAS_EXCUSED),
  ]);
}

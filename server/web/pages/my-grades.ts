import { Router } from 'express';
import { userById } from '../../accounts/users.js';
import { courseById } from '../../courses/courses.js';
import { breakdownOf } from '../../grades/breakdown.js';
import { gradeSoFar, totalOf } from '../../grades/course-grades.js';
import { gradebookOf } from '../../grades/gradebook.js';
import { groupBy } from '../../group-by.js';
import type { Judge } from '../../judge.js';
import { visibleRounds } from '../../workflows/access.js';
import { userOf } from '../request.js';
import { render } from '../views.js';

export function myGradesPage(judge: Judge): Router {
  return Router().get('/grades', (req, res) => {
    const user = userById(judge, userOf(req).id);
    const now = judge.clock();
    const rounds = visibleRounds(judge, user).flatMap(({ round, member, staff }) => (member && !staff ? round : []));
    const courses = [...groupBy(rounds, ({ courseId }) => courseId)].flatMap(([courseId, own]) => {
      const books = own.toReversed().map((round) => gradebookOf(judge, round, [user]));
      const rows = books.flatMap((book) => {
        const grade = gradeSoFar(book, user.id, now);
        return grade ? { round: book.round, ...breakdownOf(judge, book, grade) } : [];
      });
      const title = courseId === null ? 'Rounds for everyone' : courseById(judge, courseId).title;
      return rows.length > 0 ? { title, rows, total: totalOf(books, user.id, now) } : [];
    });
    render(req, res, 'my-grades', { title: 'My grades', menu: 'grades', courses });
  });
}

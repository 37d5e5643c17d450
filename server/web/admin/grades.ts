import { Router } from 'express';
import { z } from 'zod';
import { userNamed } from '../../accounts/users.js';
import { gradebookOf } from '../../grades/gradebook.js';
import type { Judge } from '../../judge.js';
import { changeGrade } from '../../workflows/places.js';
import { checkbox, choice, optionalText, parse, text } from '../fields.js';
import { adminOf } from '../request.js';
import { ROUND, roundFor, roundForms, roundTab } from './round-page.js';

const CHANGE = z.object({
  user: text('The user name', 200),
  grade: optionalText('The grade', 10)
    .transform((typed) => typed.trim().replace(',', '.'))
    .refine((typed) => /^\d*(\.\d\d?)?$/.test(typed), 'A grade is 0 or more, with at most two decimals, such as 72.5.')
    .transform((typed) => (typed === '' ? 'earned' : Number(typed))),
  excuse: checkbox,
  reason: text('The reason', 500),
});
const EXPORT = z.object({ shape: choice('The shape', ['plain', 'canvas', 'moodle']).default('plain') });

export function gradeAdmin(judge: Judge): Router {
  const router = Router();

  const gradesPage = roundTab(judge, 'grades', (round) => {
    const book = gradebookOf(judge, round);
    const now = judge.clock();
    return {
      book,
      rows: book.rows.map((row) => ({ ...row, excused: row.grade === null, running: now < row.window.lateUntil })),
      leftOut: book.rows.filter(({ enrolled }) => !enrolled),
      excessive: book.rows.filter(({ grade }) => (grade ?? 0) > book.pointsPossible),
    };
  });
  router.get(`${ROUND}/grades`, gradesPage);
  roundForms(judge, router)('grades', gradesPage, '/grades', (req, round) => {
    const { user, grade, excuse, reason } = parse(CHANGE, req.body);
    changeGrade(judge, adminOf(req), round, userNamed(judge, user), excuse ? 'excused' : grade, reason);
  });

  router.get(`${ROUND}/grades.csv`, async (req, res) => {
    const round = roundFor(judge, req);
    const { shape } = parse(EXPORT, req.query);
    const { gradesCsv } = await import('../../grades/csv.js');
    res.attachment(`round-${round.id}-grades-${shape}.csv`).send(gradesCsv(shape, gradebookOf(judge, round)));
  });

  return router;
}

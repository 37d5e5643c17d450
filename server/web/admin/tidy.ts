// The forms that retire, archive and delete.
import { Router } from 'express';
import { z } from 'zod';
import { counted } from '../../../solvers/wording.js';
import type { Judge } from '../../judge.js';
import { Refusal } from '../../refusal.js';
import { testcasesOf } from '../../testcases/testcases.js';
import {
  archiveProblem,
  checkDeletable,
  deleteProblem,
  deleteTestcases,
  retireTestcases,
} from '../../workflows/tidy.js';
import { askFirst } from '../ask-first.js';
import { checkbox, choice, parse, ticked } from '../fields.js';
import { adminOf, problemFor } from '../request.js';
import { form, redirectDone } from '../views.js';
import { testcaseList } from './new-testcases.js';
import { adminUrl } from './problem-page.js';

const TICKED_TESTCASES = z.object({
  action: choice('The action', ['retire', 'bring-back', 'delete']),
  testcases: ticked,
});
const ARCHIVE = z.object({ archived: checkbox });

export function tidyAdmin(judge: Judge): Router {
  const router = Router();

  router.post(
    '/admin/problems/:slug/ticked-testcases',
    form(testcaseList(judge), (req, res) => {
      const problem = problemFor(judge, req);
      const fields = parse(TICKED_TESTCASES, req.body);
      const ids = new Set(fields.testcases.map(Number));
      const testcases = testcasesOf(judge, problem).filter(({ id }) => ids.has(id));
      if (testcases.length === 0) throw new Refusal('Tick at least one testcase.');
      if (fields.action === 'delete') {
        checkDeletable(judge, problem, testcases);
        askFirst(req, {
          question: `Delete ${counted(testcases.length, 'testcase')}?`,
          consequences: [
            `The inputs and answers of these go for good: ${testcases.map(({ name }) => name).join(', ')}.`,
          ],
          button: 'Delete',
        });
        deleteTestcases(judge, adminOf(req), problem, testcases);
      } else retireTestcases(judge, adminOf(req), problem, testcases, fields.action === 'retire');
      redirectDone(res, adminUrl(problem), fields.action === 'delete' ? 'deleted' : 'saved');
    }),
  );

  router.post('/admin/problems/:slug/archive', (req, res) => {
    const problem = problemFor(judge, req);
    archiveProblem(judge, adminOf(req), problem, parse(ARCHIVE, req.body).archived === 1);
    redirectDone(res, `${adminUrl(problem)}/settings`);
  });

  router.post('/admin/problems/:slug/delete', (req, res) => {
    const problem = problemFor(judge, req);
    const testcases = counted(testcasesOf(judge, problem).length, 'testcase');
    askFirst(req, {
      question: `Delete the problem “${problem.title}”?`,
      consequences: [`Its statement, its files and its ${testcases} go for good. To keep a copy, export it first.`],
      button: 'Delete the problem',
    });
    deleteProblem(judge, adminOf(req), problem);
    redirectDone(res, '/admin', 'deleted');
  });

  return router;
}

import { Router } from 'express';
import { z } from 'zod';
import { userById } from '../../accounts/users.js';
import type { Judge } from '../../judge.js';
import { applyRejudge, dropRejudge, type Rejudge, rejudgeById, startRejudge } from '../../judging/rejudge.js';
import { termsOn } from '../../judging/verdict.js';
import { pointsOf } from '../../testcases/sheets.js';
import { testcaseNamed } from '../../testcases/testcases.js';
import { optionalText, parse } from '../fields.js';
import { adminOf, IN_ANY_ROUND, param, sheetFor } from '../request.js';
import { form, type Handler, redirectDone, render } from '../views.js';
import { adminUrl } from './problem-page.js';

const SCOPE = z.object({ testcase: optionalText('The testcase', 200) });
const ROWS_SHOWN = 500;

function homeOf({ sheet }: Rejudge): string {
  return sheet.round ? `/admin/rounds/${sheet.roundId}` : adminUrl(sheet.problem);
}

export function rejudgeAdmin(judge: Judge): Router {
  const router = Router();

  router.post(`/admin${IN_ANY_ROUND}/problems/:slug/rejudge`, (req, res) => {
    const sheet = sheetFor(judge, req);
    const { testcase } = parse(SCOPE, req.body);
    const { id } = startRejudge(judge, sheet, testcase ? testcaseNamed(judge, sheet.problem, testcase) : undefined);
    res.redirect(303, `/admin/rejudges/${id}`);
  });

  const rejudgePage: Handler = (req, res) => {
    const rejudge = rejudgeById(judge, param(req, 'id'));
    const changed =
      rejudge.state === 'ready'
        ? rejudge.revisions.filter(({ output, judgement }) => output.verdict !== judgement.verdict)
        : [];
    if (rejudge.state === 'running') res.set('Refresh', '1');
    render(req, res, 'admin/rejudge', {
      title: `Rejudge of ${rejudge.sheet.problem.title}`,
      menu: 'admin',
      rejudge,
      points: pointsOf(rejudge.sheet.testcases),
      changeCount: changed.length,
      corrections: rejudge.corrections.size,
      changes: changed.slice(0, ROWS_SHOWN).map(({ output, judgement }) => ({
        ...output,
        user: userById(judge, output.userId).name,
        testcase: termsOn(judge, rejudge.sheet, output.testcaseId).name,
        after: judgement.verdict,
      })),
      moves: rejudge.moves.slice(0, ROWS_SHOWN),
      cut: Math.max(changed.length, rejudge.moves.length) > ROWS_SHOWN && ROWS_SHOWN,
    });
  };
  router.get('/admin/rejudges/:id', rejudgePage);

  router.post(
    '/admin/rejudges/:id',
    form(rejudgePage, async (req, res) => {
      const rejudge = rejudgeById(judge, param(req, 'id'));
      await applyRejudge(judge, adminOf(req), rejudge);
      redirectDone(res, homeOf(rejudge), 'rejudged');
    }),
  );

  router.post('/admin/rejudges/:id/drop', (req, res) => {
    const rejudge = rejudgeById(judge, param(req, 'id'));
    dropRejudge(judge, rejudge);
    res.redirect(303, homeOf(rejudge));
  });

  return router;
}

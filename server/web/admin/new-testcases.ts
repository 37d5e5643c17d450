// Every way of adding testcases ends on one preview, where the admin stores all or nothing.
import { type Response, Router } from 'express';
import { z } from 'zod';
import { solverNamed } from '../../../solvers/registry.js';
import { type Judge, PRACTICE } from '../../judge.js';
import type { Problem } from '../../problems/problems.js';
import { roundsWith, unclosedRounds } from '../../rounds/choices.js';
import {
  type Draft,
  draftOf,
  dropDraft,
  heldDraft,
  holdDraft,
  likelyRoundsFor,
  storeDraft,
  willSuitRounds,
} from '../../testcases/add.js';
import { DEFAULT_POINTS, generateContent } from '../../testcases/prepare.js';
import { sheetOf } from '../../testcases/sheets.js';
import { draftStrength, draftTraps, strengthOf } from '../../testcases/strength.js';
import { testcasesOf } from '../../testcases/testcases.js';
import { sharedVersion } from '../../testcases/versions.js';
import { checkbox, parse, text, ticked } from '../fields.js';
import { adminOf, param, problemFor } from '../request.js';
import { receiveTestcases, TESTCASE_FIELDS } from '../testcase-upload.js';
import { form, type Handler, redirectDone } from '../views.js';
import { defaultRecipe, parseGeneration } from './generation.js';
import { adminUrl, renderProblemTab } from './problem-page.js';

const GENERATED = TESTCASE_FIELDS.extend({ name: text('The name', 200), personal: checkbox }).refine(
  ({ personal, use }) => !personal || use !== 'sample',
  { path: ['use'], error: 'A personal testcase has no single input, so it cannot be a sample.' },
);

const STORE = z.object({ rounds: ticked });

export function newTestcaseAdmin(judge: Judge): Router {
  const router = Router();

  function preview(res: Response, problem: Problem, draft: Draft): void {
    res.redirect(303, `${adminUrl(problem)}/drafts/${holdDraft(judge, draft)}`);
  }

  const listPage: Handler = (req, res) => {
    const problem = problemFor(judge, req);
    const testcases = testcasesOf(judge, problem).map((testcase) => ({
      ...testcase,
      rounds: testcase.recipe ? [] : roundsWith(judge, testcase),
      cases: (testcase.recipe ? JSON.parse(testcase.recipe) : sharedVersion(judge, testcase)).cases,
    }));
    renderProblemTab(req, res, problem, 'testcases', {
      testcases,
      points: sheetOf(judge, PRACTICE, problem.id).points,
      values: { points: DEFAULT_POINTS },
    });
  };
  router.get('/admin/problems/:slug', listPage);
  router.post(
    '/admin/problems/:slug/testcases',
    form(listPage, async (req, res) => preview(res, problemFor(judge, req), await receiveTestcases(judge, req))),
  );

  const generatePage: Handler = (req, res) => {
    const problem = problemFor(judge, req);
    renderProblemTab(req, res, problem, 'generate', { values: { points: DEFAULT_POINTS, ...defaultRecipe(problem) } });
  };
  router.get('/admin/problems/:slug/generate', generatePage);
  router.post(
    '/admin/problems/:slug/generate',
    form(generatePage, async (req, res) => {
      const problem = problemFor(judge, req);
      const { personal, ...fields } = parse(GENERATED, req.body);
      const content = await generateContent(judge, problem, parseGeneration(req.body, personal === 1));
      preview(res, problem, draftOf(judge, problem, [{ ...fields, ...content }]));
    }),
  );

  const strengthPage: Handler = async (req, res) => {
    const problem = problemFor(judge, req);
    const strength = await strengthOf(judge, problem);
    renderProblemTab(req, res, problem, 'strength', {
      ...strength,
      left: strength.mistakes.filter(({ left }) => left),
    });
  };
  router.get('/admin/problems/:slug/strength', strengthPage);
  router.post(
    '/admin/problems/:slug/strength',
    form(strengthPage, async (req, res) => {
      const problem = problemFor(judge, req);
      preview(res, problem, await draftTraps(judge, problem));
    }),
  );

  const draftPage: Handler = async (req, res) => {
    const problem = problemFor(judge, req);
    const draft = heldDraft(judge, problem, param(req, 'id'));
    const strengths = solverNamed(problem.solver).tutor ? await draftStrength(judge, problem, draft) : [];
    const candidates = draft.candidates.map((candidate, index) => ({ ...candidate, ...strengths[index] }));
    renderProblemTab(req, res, problem, 'draft', {
      candidates,
      skipped: draft.skipped,
      draftId: param(req, 'id'),
      rounds:
        draft.candidates.some((candidate) => willSuitRounds(problem, candidate)) && unclosedRounds(judge, problem.id),
      values: { rounds: likelyRoundsFor(judge, draft) },
    });
  };
  router.get('/admin/problems/:slug/drafts/:id', draftPage);
  router.post(
    '/admin/problems/:slug/drafts/:id',
    form(draftPage, (req, res) => {
      const problem = problemFor(judge, req);
      storeDraft(
        judge,
        adminOf(req),
        problem,
        heldDraft(judge, problem, param(req, 'id')),
        parse(STORE, req.body).rounds.map(Number),
      );
      dropDraft(judge, param(req, 'id'));
      redirectDone(res, adminUrl(problem), 'added');
    }),
  );
  router.post('/admin/problems/:slug/drafts/:id/drop', (req, res) => {
    dropDraft(judge, param(req, 'id'));
    res.redirect(303, adminUrl(problemFor(judge, req)));
  });

  return router;
}

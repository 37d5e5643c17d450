import { type Request, Router } from 'express';
import { z } from 'zod';
import { type Judge, PRACTICE } from '../../judge.js';
import type { Problem } from '../../problems/problems.js';
import { roundsWith } from '../../rounds/choices.js';
import { blobExcerpt } from '../../storage/blobs.js';
import { editTestcase, moveTestcase, replaceInput } from '../../testcases/edit.js';
import { type Content, generateContent, prepareReplacement } from '../../testcases/prepare.js';
import { currentTerms, sheetOf } from '../../testcases/sheets.js';
import { type Testcase, testcaseNamed } from '../../testcases/testcases.js';
import { type Version, versionFor } from '../../testcases/versions.js';
import { sendVersion } from '../downloads.js';
import { checkbox, choice, parse, text } from '../fields.js';
import { adminOf, param, problemFor } from '../request.js';
import { POINTS, TESTCASE_UPLOADS, testcaseFiles, USE } from '../testcase-upload.js';
import { withUploads } from '../uploads.js';
import { form, type Handler, redirectDone } from '../views.js';
import { parseGeneration } from './generation.js';
import { adminUrl, renderProblemTab } from './problem-page.js';

const TESTCASE = '/admin/problems/:slug/testcases/:name';
const EDIT = z.object({
  name: text('The name', 200),
  points: POINTS.optional(),
  use: USE.optional(),
  retired: checkbox,
});
const MOVE = z.object({ direction: choice('The direction', ['up', 'down']) });
const REPLACE = z.object({ earned: choice('"earned"', ['stand', 'again']).default('stand') });

export function testcaseAdmin(judge: Judge): Router {
  const router = Router();

  function named(req: Request): [Problem, Testcase] {
    const problem = problemFor(judge, req);
    return [problem, testcaseNamed(judge, problem, param(req, 'name'))];
  }

  /** Of a personal testcase, the admin's own input. */
  function shownVersion(req: Request): Promise<Version> {
    const [problem, testcase] = named(req);
    return versionFor(judge, sheetOf(judge, PRACTICE, problem.id), currentTerms(problem, testcase), adminOf(req));
  }

  const testcasePage: Handler = async (req, res) => {
    const [problem, testcase] = named(req);
    const version = await shownVersion(req);
    renderProblemTab(req, res, problem, 'testcase', {
      testcase,
      version,
      rounds: roundsWith(judge, testcase).filter(({ startsAt }) => startsAt <= judge.clock()),
      input: await blobExcerpt(judge.db, version.inputId),
      expected: await blobExcerpt(judge.db, version.expectedId),
      values: { ...testcase, ...JSON.parse(testcase.recipe ?? '{}') },
    });
  };
  router.get(TESTCASE, testcasePage);
  for (const part of ['input', 'expected'] as const) {
    router.get(`${TESTCASE}/${part}`, async (req, res) =>
      sendVersion(judge, req, res, await shownVersion(req), param(req, 'name'), part),
    );
  }

  router.post(
    TESTCASE,
    form(testcasePage, (req, res) => {
      const [problem, testcase] = named(req);
      editTestcase(judge, adminOf(req), problem, testcase, parse(EDIT, req.body));
      redirectDone(res, adminUrl(problem));
    }),
  );

  router.post(`${TESTCASE}/move`, (req, res) => {
    const [problem, testcase] = named(req);
    moveTestcase(judge, adminOf(req), problem, testcase, parse(MOVE, req.body).direction);
    res.redirect(303, adminUrl(problem));
  });

  router.post(
    `${TESTCASE}/replace`,
    form(testcasePage, async (req, res) => {
      const [problem, testcase] = named(req);
      const content = await withUploads(
        judge,
        req,
        TESTCASE_UPLOADS,
        async (received): Promise<Content> =>
          testcase.recipe
            ? generateContent(judge, problem, parseGeneration(req.body, true))
            : prepareReplacement(judge, problem, testcase, await testcaseFiles(received)),
      );
      const outcome = replaceInput(
        judge,
        adminOf(req),
        problem,
        testcase.id,
        content,
        parse(REPLACE, req.body).earned === 'stand',
      );
      redirectDone(res, `${adminUrl(problem)}/testcases/${testcase.name}`, outcome);
    }),
  );

  return router;
}

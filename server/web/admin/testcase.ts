import { type Request, Router } from 'express';
import { z } from 'zod';
import { flagsFor } from '../../../solvers/words/flags.js';
import type { Judge } from '../../judge.js';
import { ProgramRefusal } from '../../pool.js';
import type { Problem } from '../../problems/problems.js';
import { isBuiltIn } from '../../problems/programs.js';
import { Refusal } from '../../refusal.js';
import { termsOf } from '../../sheets/changes.js';
import { versionFor } from '../../sheets/inputs.js';
import { describeSightings, sightingsOf } from '../../sheets/known.js';
import { practiceSheet } from '../../sheets/sheets.js';
import { blobExcerpt, type Excerpt } from '../../storage/blobs.js';
import { type Content, generateContent, prepareAnswer, prepareReplacement } from '../../testcases/prepare.js';
import { GROUP_RULES, type Testcase, testcaseById, testcaseNamed } from '../../testcases/testcases.js';
import { sharedVersion, type Version } from '../../testcases/versions.js';
import {
  correctAnswerOf,
  correctIfSameInputs,
  editTestcase,
  moveTestcase,
  replaceInput,
} from '../../workflows/testcases.js';
import { askFirst, type Wording } from '../ask-first.js';
import { sendVersion } from '../downloads.js';
import { checkbox, choice, id, optionalText, parse, text } from '../fields.js';
import { adminOf, param, problemFor } from '../request.js';
import { refuseIfStale } from '../stale.js';
import { POINTS, TESTCASE_UPLOADS, testcaseFiles, USE } from '../testcase-upload.js';
import { withUploads } from '../uploads.js';
import { form, type Handler, redirectDone, render } from '../views.js';
import { parseGeneration } from './generation.js';
import { adminUrl, type ProblemTab, problemTab } from './problem-page.js';

const TESTCASE = '/admin/problems/:slug/testcases/:name';
const EDIT = z.object({
  name: text('The name', 200),
  points: POINTS.optional(),
  use: USE.optional(),
  groupName: optionalText('The group', 100).transform((name) => name.trim() || null),
  groupRule: choice("The group's rule", GROUP_RULES).optional(),
  retired: checkbox,
});
const MOVE = z.object({ direction: choice('The direction', ['up', 'down']) });
const REPLACE = z.object({ earned: choice('"earned"', ['stand', 'again']).default('stand') });
const WHICH = z.object({ version: id('The version').optional(), variant: id('The variant').optional() });
const CORRECTION = { files: ['correction'], pasted: ['corrected'] };

/** One input of a testcase, with links to its other versions and variants. */
interface VersionView {
  version: Version;
  versions: number[];
  variants: number[];
  /** Names this input in the download links. */
  query: string;
  /** Where students have had this input. */
  seen: string[];
  input: Excerpt;
  expected: Excerpt;
  /** Whether its answer can be corrected by hand. */
  correctable: boolean;
}

/** It has a `failure` in place of a version where the generator's command fails. */
export interface TestcaseView extends ProblemTab, Partial<VersionView> {
  testcase: Testcase;
  /** Its own flags, joined with those of the problem that still apply. */
  flags: string;
  failure?: string;
}

function storedFields({ name, points, use, groupName, groupRule, retired }: Testcase): Partial<Testcase> {
  return { name, points, use, groupName, groupRule, retired };
}

function replacementQuestion({ name, version }: Testcase, pointsStand: boolean): Wording {
  return {
    question: `Give “${name}” a new input, as version ${version + 1}?`,
    consequences: [
      'Students must download it again. Outputs for the old input are no longer accepted.',
      pointsStand
        ? 'Points already earned on it stand.'
        : 'Everyone loses their points on it, until they solve the new input.',
      'A round that has started keeps the old input until you apply the change there.',
    ],
    button: 'Replace the input',
  };
}

export function testcaseAdmin(judge: Judge): Router {
  const router = Router();

  function named(req: Request): [Problem, Testcase] {
    const problem = problemFor(judge, req);
    return [problem, testcaseNamed(judge, problem, param(req, 'name'))];
  }

  /** The version that `fields` name, or else the latest. Of a personal testcase, the admin's own input. */
  async function versionIn(req: Request, fields: object): Promise<Version> {
    const [problem, testcase] = named(req);
    if (testcase.recipe) return versionFor(judge, practiceSheet(judge, problem), termsOf(testcase), adminOf(req));
    const { version = testcase.version, variant } = parse(WHICH, fields);
    return sharedVersion(judge, { ...testcase, version }, variant);
  }

  async function versionView(problem: Problem, testcase: Testcase, version: Version): Promise<VersionView> {
    return {
      version,
      versions: Array.from({ length: testcase.recipe ? 0 : testcase.version }, (_, index) => index + 1),
      query: `?version=${version.number}&variant=${version.variant}`,
      variants: testcase.inputKeys.map((_, index) => index + 1),
      seen: describeSightings(sightingsOf(judge, problem)([version.inputKey ?? ''])),
      input: await blobExcerpt(judge.db, version.inputId),
      expected: await blobExcerpt(judge.db, version.expectedId),
      correctable: !testcase.recipe && !isBuiltIn(problem.solver),
    };
  }

  const testcasePage: Handler = async (req, res) => {
    const [problem, testcase] = named(req);
    // If the generator's command fails, the page must still open, since the command is edited here.
    const shown = await versionIn(req, { ...req.query, ...req.body }).then(
      (version) => versionView(problem, testcase, version),
      (error) => (error instanceof ProgramRefusal ? { failure: error.report } : Promise.reject(error)),
    );
    render(req, res, 'admin/testcase', {
      ...problemTab(judge, problem),
      testcase,
      flags: flagsFor(testcase, problem),
      ...shown,
      stored: storedFields(testcase),
      values: { ...testcase, ...JSON.parse(testcase.recipe ?? '{}') },
    });
  };
  router.get(TESTCASE, testcasePage);
  for (const part of ['input', 'expected'] as const) {
    router.get(`${TESTCASE}/${part}`, async (req, res) =>
      sendVersion(judge, req, res, await versionIn(req, req.query), param(req, 'name'), part),
    );
  }

  router.post(
    TESTCASE,
    form(testcasePage, (req, res) => {
      const [problem, testcase] = named(req);
      refuseIfStale(req, storedFields(testcase));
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
      // Preparing the content took time, so the testcase is read again.
      const latest = testcaseById(judge, problem, testcase.id);
      const corrected = correctIfSameInputs(judge, adminOf(req), problem, latest, content);
      if (!corrected) {
        const pointsStand = parse(REPLACE, req.body).earned === 'stand';
        askFirst(req, replacementQuestion(latest, pointsStand));
        replaceInput(judge, adminOf(req), problem, latest, content, pointsStand);
      }
      redirectDone(res, `${adminUrl(problem)}/testcases/${latest.name}`, corrected ? 'corrected' : 'replaced');
    }),
  );

  router.post(
    `${TESTCASE}/answer`,
    form(testcasePage, (req, res) =>
      withUploads(judge, req, CORRECTION, async (received) => {
        const [problem, testcase] = named(req);
        const pasted = await received.pasted('corrected', 'The pasted answer');
        const [file, another] = [...received.files('correction'), ...(pasted ? [pasted] : [])];
        if (!file || another)
          throw new Refusal('Choose one answer file, or paste the answer.', { field: 'correction' });
        const version = await versionIn(req, req.body);
        correctAnswerOf(judge, adminOf(req), problem, version.id, await prepareAnswer(judge, problem, version, file));
        redirectDone(res, `${adminUrl(problem)}/testcases/${testcase.name}`, 'corrected');
      }),
    ),
  );

  return router;
}

import { z } from 'zod';
import { casesOf } from '../../judging/explain.js';
import { versionFor } from '../../sheets/inputs.js';
import { boardPage } from '../../standings/board.js';
import { isPersonal } from '../../testcases/testcases.js';
import { openBoard, openSubmission, openTestcase, visibleRounds, visibleSheets } from '../../workflows/access.js';
import { refuseFaulty, storeArrivals } from '../../workflows/import.js';
import { storeDraft } from '../../workflows/testcases.js';
import { receivePackages } from '../admin/packages.js';
import { sendInputsZip, sendTestcase } from '../downloads.js';
import { choice, parse } from '../fields.js';
import { adminOf, idParam, PAGE_QUERY, param, problemFor, sheetFor, userOf, visitFor } from '../request.js';
import { receiveSubmission, SUBMISSION_FIELDS } from '../submitting.js';
import { receiveTestcases, TESTCASE_FIELDS } from '../testcase-upload.js';
import * as answers from './answers.js';
import { CLASS_ENDPOINTS } from './classes.js';
import { DRY_RUN, isDryRun } from './dry-run.js';
import { type Endpoint, endpoint } from './endpoint.js';

const IMPORT_FIELDS = z.object({ published: choice('"published"', ['true', 'false']).default('false') });

export const ENDPOINTS: Endpoint[] = [
  endpoint({
    method: 'post',
    path: '/problems/:slug/submissions',
    summary: 'Submit outputs and get their verdicts',
    inRounds: true,
    token: 'user',
    form: {
      fields: SUBMISSION_FIELDS,
      files: { outputs: 'Files such as NAME.out, or a zip of them', source: "The program's source file" },
    },
    answer: answers.SUBMISSION,
    statuses: { 201: 'Judged and stored' },
    async handle({ judge, req, res }) {
      const id = await receiveSubmission(judge, req);
      res.status(201).location(`/api/v1/submissions/${id}`);
      return answers.submissionAnswer(judge, openSubmission(judge, userOf(req), id));
    },
  }),
  endpoint({
    method: 'get',
    path: '/submissions/:id',
    summary: 'A submission, for its owner or an admin',
    inRounds: true,
    token: 'user',
    answer: answers.SUBMISSION,
    handle: ({ judge, req }) => answers.submissionAnswer(judge, openSubmission(judge, userOf(req), idParam(req, 'id'))),
  }),
  endpoint({
    method: 'get',
    path: '/problems',
    summary: 'The problems',
    inRounds: true,
    token: 'optional',
    answer: answers.PROBLEMS,
    handle: ({ judge, req }) => ({
      problems: visibleSheets(judge, req.viewer, visitFor(judge, req)).map(({ problem: { slug, title } }) => ({
        slug,
        title,
      })),
    }),
  }),
  endpoint({
    method: 'get',
    path: '/problems/:slug',
    summary: 'A problem and its testcases',
    inRounds: true,
    token: 'optional',
    answer: answers.PROBLEM,
    handle({ judge, req }) {
      const { problem, testcases } = sheetFor(judge, req);
      return {
        slug: problem.slug,
        title: problem.title,
        testcases: testcases.map(({ name, sample, points, groupName, ...terms }) => ({
          name,
          sample,
          personal: isPersonal(terms),
          points,
          group: groupName ?? undefined,
        })),
      };
    },
  }),
  endpoint({
    method: 'get',
    path: '/problems/:slug/testcases/:name/input',
    summary: "The caller's input for a testcase",
    inRounds: true,
    token: 'user',
    answer: 'text/plain',
    handle: ({ judge, req, res }) => sendTestcase(judge, req, res, 'input'),
  }),
  endpoint({
    method: 'get',
    path: '/problems/:slug/testcases/:name/cases',
    summary: "The caller's input for a testcase, cut into its cases; built-in problems only",
    inRounds: true,
    token: 'user',
    answer: answers.CASES,
    async handle({ judge, req }) {
      const sheet = sheetFor(judge, req);
      const terms = openTestcase(req.viewer, sheet, param(req, 'name'), 'input');
      return casesOf(judge, sheet, await versionFor(judge, sheet, terms, req.viewer));
    },
  }),
  endpoint({
    method: 'get',
    path: '/problems/:slug/inputs.zip',
    summary: "All the caller's inputs for a problem",
    inRounds: true,
    token: 'user',
    answer: 'application/zip',
    handle: ({ judge, req, res }) => sendInputsZip(judge, req, res),
  }),
  endpoint({
    method: 'post',
    path: '/problems/:slug/testcases',
    summary: 'Add testcases: all are stored, or none',
    token: 'admin',
    query: DRY_RUN,
    form: { fields: TESTCASE_FIELDS, files: { files: 'Files such as NAME.in and NAME.ans, or a zip of them' } },
    answer: answers.TESTCASES,
    statuses: { 200: 'What would be stored', 201: 'Stored' },
    async handle({ judge, req, res }) {
      const draft = await receiveTestcases(judge, req);
      if (!isDryRun(req, res)) storeDraft(judge, adminOf(req), problemFor(judge, req), draft);
      return answers.testcasesAnswer(draft);
    },
  }),
  endpoint({
    method: 'post',
    path: '/problems',
    summary: 'Import packages: all are stored, or none',
    token: 'admin',
    query: DRY_RUN,
    form: { fields: IMPORT_FIELDS, files: { files: 'Zips of ICPC, DOMjudge, Polygon or Hydro packages' } },
    answer: answers.IMPORTED,
    statuses: { 200: 'What would be imported', 201: 'Imported' },
    async handle({ judge, req, res }) {
      const found = await receivePackages(judge, req);
      const published = parse(IMPORT_FIELDS, req.body).published === 'true';
      refuseFaulty(found);
      if (!isDryRun(req, res)) await storeArrivals(judge, adminOf(req), found.arrivals, published ? 1 : 0);
      return {
        problems: found.arrivals.map(({ fields: { slug, title }, points, notes }) => ({ slug, title, points, notes })),
      };
    },
  }),
  endpoint({
    method: 'get',
    path: '/leaderboard',
    summary: 'A page of the leaderboard',
    inRounds: true,
    token: 'optional',
    query: PAGE_QUERY,
    answer: answers.LEADERBOARD,
    handle({ judge, req, query: { page } }) {
      const ranking = openBoard(judge, visitFor(judge, req));
      return answers.leaderboardAnswer(ranking, boardPage(ranking, page, req.viewer), page);
    },
  }),
  endpoint({
    method: 'get',
    path: '/rounds',
    summary: 'The rounds that the caller may see',
    token: 'optional',
    answer: answers.ROUNDS,
    handle: ({ judge, req: { viewer } }) => ({
      rounds: visibleRounds(judge, viewer).map(({ round, member, staff, window }) => {
        const { startsAt, endsAt } = member && !staff ? window : round;
        const times = { startsAt: answers.isoTime(startsAt), endsAt: answers.isoTime(endsAt) };
        return { id: round.id, title: round.title, kind: round.kind, ...times };
      }),
    }),
  }),
  ...CLASS_ENDPOINTS,
];

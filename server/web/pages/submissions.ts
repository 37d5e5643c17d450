import { type Request, Router } from 'express';
import { z } from 'zod';
import { findUser } from '../../accounts/users.js';
import { isStaff } from '../../courses/assistants.js';
import { writeZip } from '../../files/zip.js';
import type { Judge } from '../../judge.js';
import { failingCase } from '../../judging/explain.js';
import { VERDICTS } from '../../judging/judgement.js';
import { agreedOutputs, messageOf, receiptOf, VERDICT_LABELS } from '../../judging/receipt.js';
import { sourceOf } from '../../judging/sources.js';
import { earlierVerdictsOf, listSubmissions, type Output, type Submission } from '../../judging/submissions.js';
import { allProblems, type Problem } from '../../problems/problems.js';
import { notFound, Refusal } from '../../refusal.js';
import { latenessOf } from '../../rounds/lateness.js';
import { SHEET_TABLES, sheetById, sheetsWith } from '../../sheets/sheets.js';
import { gainOf, standingOf } from '../../standings/standings.js';
import { blobStream } from '../../storage/blobs.js';
import { openSubmission, opensSubmission, readsOutput, visibleRounds, visibleSheets } from '../../workflows/access.js';
import { sendStream, sendTextBlob } from '../downloads.js';
import { choice, id, optionalText, parse } from '../fields.js';
import { idParam, listPage, userOf } from '../request.js';
import { renderView } from '../templates.js';
import { render } from '../views.js';
import { causeOf, explainedOutput } from './explanations.js';
import { roundBar } from './round-bar.js';

const FILTER = z.object({
  problem: optionalText('The problem', 100),
  user: optionalText('The user', 200),
  verdict: choice('The verdict', VERDICTS).optional(),
  round: z.union([z.literal('practice'), id('The round')], 'The round must be given by its number.').optional(),
});

/** Each explanation draws pictures, so a page holds only a few. The rest are a link away. */
const EXPLAINED_OUTPUTS = 4;
const NO_SUCH_ID = -1;

/** Undefined when the filter names neither a problem nor a round. */
function sheetIdsFor(judge: Judge, { problem, round }: z.output<typeof FILTER>): number[] | undefined {
  if (!problem && !round) return undefined;
  return allProblems(judge)
    .filter(({ slug }) => !problem || slug === problem)
    .flatMap((candidate) => sheetsWith(judge, candidate))
    .flatMap((sheet) => (!round || (sheet.round?.id ?? 'practice') === round ? sheet.id : []));
}

export function submissionPages(judge: Judge): Router {
  const router = Router();
  const submissionFor = (req: Request): Submission => openSubmission(judge, userOf(req), idParam(req, 'id'));

  function outputFor(req: Request, submission: Submission): Output {
    const output = submission.outputs.find(({ id }) => id === idParam(req, 'outputId'));
    if (!output) throw notFound('output');
    if (!readsOutput(userOf(req), output))
      throw new Refusal('Only an admin can read a graded output of someone else.', { status: 403 });
    return output;
  }

  router.get('/submissions', (req, res) => {
    const viewer = userOf(req);
    const values = parse(FILTER, req.query);
    const visits = visibleRounds(judge, viewer).filter(({ member }) => member);
    const rounds = visits.map(({ round }) => round);
    const round = rounds.find(({ id }) => id === values.round);
    const staff = isStaff(judge, viewer, round?.courseId);
    const named = values.user ? (findUser(judge, values.user)?.id ?? NO_SUCH_ID) : undefined;
    const filter = {
      verdict: values.verdict,
      sheetIds: sheetIdsFor(judge, values),
      userId: staff ? named : viewer.id,
    };
    const { rows, pager } = listPage(req, (before, count) => listSubmissions(judge, filter, before, count));
    const problems = (): Problem[] =>
      [undefined, ...visits].flatMap((visit) => visibleSheets(judge, viewer, visit).map(({ problem }) => problem));
    const begun = visits.filter((visit) => visit.staff || visit.window.startsAt <= judge.clock());
    const filtered = Object.values(values).some(Boolean);
    const filterForm = (): string =>
      renderView('partials/submission-filter', {
        problems: [...new Set(problems())],
        rounds,
        verdicts: VERDICT_LABELS,
        admin: staff,
        values,
      });
    render(req, res, 'submissions', {
      staff,
      title: staff ? 'Submissions' : 'Your submissions',
      menu: 'submissions',
      roundBar: roundBar(judge, viewer, round),
      rows:
        rows.length > 0 &&
        renderView('partials/submission-rows', {
          admin: staff,
          rows: rows
            .filter((row) => opensSubmission(judge, viewer, row))
            .map((row) => {
              const sheet = sheetById(judge, row.sheetId);
              return { row, sheet, lateness: latenessOf(judge, sheet.round, row) };
            }),
        }),
      pager,
      filtered,
      filterForm: filtered
        ? filterForm()
        : judge.db.cached(
            SHEET_TABLES,
            `filter ${viewer.admin} ${rounds.map(({ id }) => id)} ${begun.map((visit) => visit.round.id)}`,
            filterForm,
          ),
    });
  });

  router.get('/submissions/:id', async (req, res) => {
    const submission = submissionFor(req);
    const { sheet } = submission;
    const outputs = agreedOutputs(submission);
    const failed = outputs.filter(({ feedback, sample }) => feedback.line && (sample || feedback.found !== undefined));
    const asked = outputs.filter(({ id }) => String(id) === req.query.output);
    const explained = asked.length > 0 ? asked : failed.slice(0, EXPLAINED_OUTPUTS);
    if (outputs.some(({ verdict, feedback }) => verdict === 'judge-error' && !feedback.stuck)) res.set('Refresh', '5');
    const admin = req.viewer?.admin;
    const standing =
      sheet.round?.scoring !== 'icpc' &&
      submission.userId === req.viewer?.id &&
      !admin &&
      standingOf(judge, sheet, submission.userId);
    render(req, res, 'submission', {
      title: `Submission ${submission.id}`,
      menu: 'submissions',
      roundBar: roundBar(judge, req.viewer, sheet.round),
      submission,
      ...receiptOf(judge, submission),
      standing: standing && { ...standing, gain: gainOf(standing, submission.id) },
      sourceNames: sourceOf(judge, submission.id)
        .map(({ name }) => name)
        .join(', '),
      skipped: submission.skipped.filter(({ refused }) => !refused),
      outputs: outputs.map((output) => ({
        ...output,
        message: messageOf(output),
        readable: readsOutput(userOf(req), output),
        earlier: admin && earlierVerdictsOf(judge, output),
        explainable: failed.includes(output),
        shown: explained.includes(output),
      })),
      cause: await causeOf(judge, submission, outputs),
      explanations: await Promise.all(explained.map((output) => explainedOutput(judge, submission, output))),
    });
  });

  router.get('/submissions/:id/outputs/:outputId', (req, res) => {
    const output = outputFor(req, submissionFor(req));
    return sendTextBlob(judge, req, res, output.blobId, `${output.testcase}.out`);
  });

  router.get('/submissions/:id/outputs/:outputId/case', async (req, res) => {
    const submission = submissionFor(req);
    const output = outputFor(req, submission);
    const number = (req.query.which === 'smallest' ? output.feedback.smallest : output.feedback)?.case;
    if (number === undefined) throw notFound('case');
    const input = await failingCase(judge, submission, output, number);
    res.attachment(`${output.testcase}-case-${number}.in`).type('text/plain').send(input);
  });

  router.get('/submissions/:id/source', (req, res) => {
    const { id } = submissionFor(req);
    const files = sourceOf(judge, id);
    if (!files[0]) throw notFound('source file');
    if (files.length === 1) return sendTextBlob(judge, req, res, files[0].blobId, files[0].name);
    const entries = files.map(({ name, blobId }) => ({ name, open: () => blobStream(judge.db, blobId) }));
    return sendStream(res.attachment(`submission-${id}-source.zip`), writeZip(entries));
  });

  return router;
}

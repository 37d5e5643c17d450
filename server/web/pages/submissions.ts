import { type Request, Router } from 'express';
import { z } from 'zod';
import { isInRound, openSubmission, visibleSheets } from '../../access.js';
import { findUser } from '../../accounts/users.js';
import { cached, type Judge, PRACTICE } from '../../judge.js';
import { explain, failingCase, hasFailingCase } from '../../judging/explain.js';
import { messageOf, receiptOf, VERDICT_LABELS } from '../../judging/receipt.js';
import { listSubmissions, type Output, type Submission, VERDICTS } from '../../judging/submissions.js';
import { allProblems } from '../../problems/problems.js';
import { notFound } from '../../refusal.js';
import { allRounds } from '../../rounds/rounds.js';
import { scoreOf } from '../../standings/standings.js';
import { sheetOf } from '../../testcases/sheets.js';
import { sendTextBlob } from '../downloads.js';
import { choice, optionalText, parse, whole } from '../fields.js';
import { idParam, listPage, userOf } from '../request.js';
import { renderView } from '../templates.js';
import { render } from '../views.js';
import { roundBar } from './round-bar.js';

const FILTER = z.object({
  problem: optionalText('The problem', 100),
  user: optionalText('The user', 200),
  verdict: choice('The verdict', VERDICTS).optional(),
  round: whole('The round', 0, Number.MAX_SAFE_INTEGER).optional(),
});

/** Each explanation draws pictures, so a page holds only a few. The rest are a link away. */
const EXPLAINED_OUTPUTS = 4;
const NO_SUCH_ID = -1;

function sameMistakes({ feedback: first }: Output, { feedback: second }: Output): boolean {
  return Boolean(first.mistakes?.length) && first.mistakes?.join() === second.mistakes?.join();
}

export function submissionPages(judge: Judge): Router {
  const router = Router();
  const submissionFor = (req: Request): Submission => openSubmission(judge, userOf(req), idParam(req, 'id'));

  function outputFor(req: Request, submission: Submission): Output {
    const output = submission.outputs.find(({ id }) => id === idParam(req, 'outputId'));
    if (!output) throw notFound('output');
    return output;
  }

  router.get('/submissions', (req, res) => {
    const viewer = userOf(req);
    const values = parse(FILTER, req.query);
    const filter = {
      verdict: values.verdict,
      roundId: values.round,
      problemId: values.problem
        ? (allProblems(judge).find(({ slug }) => slug === values.problem)?.id ?? NO_SUCH_ID)
        : undefined,
      userId: values.user ? (findUser(judge, values.user)?.id ?? NO_SUCH_ID) : undefined,
    };
    const { rows, pager } = listPage(req, (before, count) => listSubmissions(judge, viewer, filter, before, count));
    const rounds = allRounds(judge).filter((round) => isInRound(viewer, round));
    const problems = [PRACTICE, ...rounds.map(({ id }) => id)].flatMap((id) =>
      visibleSheets(judge, viewer, id).map(({ problem }) => problem),
    );
    const filtered = Object.values(filter).some((value) => value !== undefined);
    const filterForm = (): string =>
      renderView('partials/submission-filter', {
        problems: [...new Set(problems)],
        rounds,
        verdicts: VERDICT_LABELS,
        admin: viewer.admin,
        values,
      });
    render(req, res, 'submissions', {
      title: viewer.admin ? 'Submissions' : 'Your submissions',
      menu: 'submissions',
      roundBar: roundBar(
        judge,
        viewer,
        rounds.find(({ id }) => id === values.round),
      ),
      rows:
        rows.length > 0 &&
        renderView('partials/submission-rows', {
          admin: viewer.admin,
          rows: rows.map((row) => ({ row, sheet: sheetOf(judge, row.roundId, row.problemId) })),
        }),
      pager,
      filtered,
      filterForm: filtered
        ? filterForm()
        : cached(
            judge,
            `filter ${viewer.admin} ${rounds.map(({ id }) => id)} ${problems.map(({ id }) => id)}`,
            filterForm,
          ),
    });
  });

  router.get('/submissions/:id', async (req, res) => {
    const submission = submissionFor(req);
    const { sheet, outputs } = submission;
    const failed = outputs.filter(({ feedback, sample }) => feedback.line && (sample || feedback.found !== undefined));
    const asked = outputs.filter(({ id }) => String(id) === req.query.output);
    const explained = asked.length > 0 ? asked : failed.slice(0, EXPLAINED_OUTPUTS);
    if (outputs.some(({ verdict }) => verdict === 'judge-error')) res.set('Refresh', '5');
    render(req, res, 'submission', {
      title: `Submission ${submission.id}`,
      menu: 'submissions',
      roundBar: roundBar(judge, req.viewer, sheet.round),
      submission,
      ...receiptOf(submission),
      standing: sheet.round?.scoring !== 'icpc' && !req.viewer?.admin && scoreOf(judge, sheet, submission.userId),
      outputs: outputs.map((output) => ({
        ...output,
        message: messageOf(output),
        explainable: failed.includes(output),
        shown: explained.includes(output),
      })),
      explanations: await Promise.all(
        explained.map(async (output, index) => ({
          ...output,
          ...(await explain(judge, submission, output)),
          message: messageOf(output),
          repeatsMistakes: explained.slice(0, index).some((earlier) => sameMistakes(earlier, output)),
          hasCase: hasFailingCase(submission, output),
        })),
      ),
    });
  });

  router.get('/submissions/:id/outputs/:outputId', (req, res) => {
    const output = outputFor(req, submissionFor(req));
    return sendTextBlob(judge, req, res, output.blobId, `${output.testcase}.out`);
  });

  router.get('/submissions/:id/outputs/:outputId/case', async (req, res) => {
    const submission = submissionFor(req);
    const output = outputFor(req, submission);
    const input = await failingCase(judge, submission, output);
    res.attachment(`${output.testcase}-case-${output.feedback.case}.in`).type('text/plain').send(input);
  });

  router.get('/submissions/:id/source', (req, res) => {
    const { sourceId, sourceName } = submissionFor(req);
    if (!sourceId || !sourceName) throw notFound('source file');
    return sendTextBlob(judge, req, res, sourceId, sourceName);
  });

  return router;
}

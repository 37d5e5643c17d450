import { type Request, Router } from 'express';
import type { Skipped } from '../../files/upload.js';
import { writeZip } from '../../files/zip.js';
import type { Judge } from '../../judge.js';
import { failingCase } from '../../judging/explain.js';
import { agreedOutputs, messageOf, receiptOf } from '../../judging/receipt.js';
import { sourceOf } from '../../judging/sources.js';
import { earlierVerdictsOf, type Output, type Submission } from '../../judging/submissions.js';
import { notFound, Refusal } from '../../refusal.js';
import { gainOf, standingOf } from '../../standings/standings.js';
import { blobStream } from '../../storage/blobs.js';
import { openSubmission, readsOutput } from '../../workflows/access.js';
import { sendStream, sendTextBlob } from '../downloads.js';
import { idParam, userOf } from '../request.js';
import { type Page, render } from '../views.js';
import { type Cause, causeOf, explanationHtml } from './explanations.js';
import { roundBar } from './round-bar.js';

/** Each explanation draws pictures, so a page holds only a few. The rest are a link away. */
const EXPLAINED_OUTPUTS = 4;

interface OutputRow extends Output {
  message: string;
  readable: boolean;
  earlier: ReturnType<typeof earlierVerdictsOf>;
  explainable: boolean;
  shown: boolean;
}

export interface SubmissionView extends Page {
  submission: Submission;
  receipt: string;
  /** Whether the receipt tells of lateness or of a refused file. */
  warns: boolean;
  standing: { score: number; gain: number } | false | undefined;
  sourceNames: string;
  skipped: Skipped[];
  outputs: OutputRow[];
  cause: Cause | undefined;
  explanations: string;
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
    const { receipt, late } = receiptOf(judge, submission);
    render(req, res, 'submission', {
      title: `Submission ${submission.id}`,
      menu: 'submissions',
      roundBar: roundBar(judge, req.viewer, sheet.round),
      submission,
      receipt,
      warns: Boolean(late || submission.skipped[0]?.refused),
      standing: standing && { score: standing.score, gain: gainOf(standing, submission.id) },
      sourceNames: sourceOf(judge, submission.id)
        .map(({ name }) => name)
        .join(', '),
      skipped: submission.skipped.filter(({ refused }) => !refused),
      outputs: outputs.map((output) => ({
        ...output,
        message: output.feedback.message || output.verdict === 'judge-error' ? messageOf(output) : '',
        readable: readsOutput(userOf(req), output),
        earlier: admin ? earlierVerdictsOf(judge, output) : [],
        explainable: failed.includes(output),
        shown: explained.includes(output),
      })),
      cause: await causeOf(judge, submission, outputs),
      explanations: (await Promise.all(explained.map((output) => explanationHtml(judge, submission, output)))).join(''),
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

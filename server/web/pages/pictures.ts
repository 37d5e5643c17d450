// Pictures that a problem's own programs drew. Each has an address of its own, so that no page waits for one.
import { type Response, Router } from 'express';
import type { Image } from '../../../solvers/solver.js';
import type { Judge } from '../../judge.js';
import { drawOutput } from '../../judging/illustrate.js';
import { underPresentRules } from '../../judging/judgement.js';
import { toJudgeAgain } from '../../judging/submissions.js';
import { LIMITS } from '../../limits.js';
import { ProgramRefusal } from '../../pool.js';
import { notFound } from '../../refusal.js';
import { openSubmission } from '../../workflows/access.js';
import { perMinute } from '../guards.js';
import { idParam, userOf } from '../request.js';

const NO_PICTURE: Image = {
  type: 'svg',
  bytes: Buffer.from(
    '<svg xmlns="http://www.w3.org/2000/svg" width="260" height="30"><text y="20" fill="#777">No picture was drawn of this output.</text></svg>',
  ),
};

/** An SVG may hold a script, which this policy keeps from running even when the picture is opened by itself. */
export function sendImage(res: Response, { type, bytes } = NO_PICTURE): void {
  res.set('Content-Security-Policy', "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:");
  res.type(type).send(Buffer.from(bytes));
}

export function picturePages(judge: Judge): Router {
  const countPicture = perMinute(judge, LIMITS.picturesPerMinute, 'pictures');
  return Router().get('/submissions/:id/outputs/:outputId/picture', async (req, res) => {
    const viewer = userOf(req);
    const { sheet, outputs } = openSubmission(judge, viewer, idParam(req, 'id'));
    const output = outputs.find(({ id }) => id === idParam(req, 'outputId'));
    if (!output?.feedback.drawn) throw notFound('picture');
    countPicture(req);
    const job = underPresentRules(judge, toJudgeAgain(judge, sheet, output));
    const image = await drawOutput(judge, job, viewer.admin ? 'admin' : 'student').catch((error) => {
      if (error instanceof ProgramRefusal) return undefined;
      throw error;
    });
    sendImage(res, image);
  });
}

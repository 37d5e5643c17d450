import { randomBytes } from 'node:crypto';
import { type Request, type Response, Router } from 'express';
import { z } from 'zod';
import type { Judge } from '../../judge.js';
import { messageOf } from '../../judging/receipt.js';
import { openLab, runLab } from '../../lab/lab.js';
import { LIMITS } from '../../limits.js';
import { optionalText, parse, whole } from '../fields.js';
import { perMinute } from '../guards.js';
import { originOf, sheetFor, userOf } from '../request.js';
import { form, render } from '../views.js';

const LAB_FIELDS = z.object({
  case: optionalText('One case', 10_000),
  output: optionalText('The output for one case', 10_000),
  seed: optionalText('The seed', 100),
  size: whole('The size', 1, 1000).optional(),
  random: optionalText('"random"', 10),
});

export function labPages(judge: Judge): Router {
  const router = Router();
  const limit = perMinute(judge, LIMITS.labCasesPerMinute, 'lab cases');

  function labPage(req: Request, res: Response, shown: { values?: object; [name: string]: unknown } = {}): void {
    const user = userOf(req);
    const sheet = sheetFor(judge, req);
    const sizes = openLab(judge, user, sheet.problem);
    render(req, res, 'lab', {
      title: `Lab: ${sheet.problem.title}`,
      menu: 'problems',
      sheet,
      sizes,
      ...shown,
      values: { size: sizes.typed, ...shown.values },
    });
  }

  async function experiment(req: Request, res: Response): Promise<void> {
    const user = userOf(req);
    const { problem, url } = sheetFor(judge, req);
    const sent = parse(LAB_FIELDS, req.body);
    const request = sent.random ? { size: sent.size, seed: randomBytes(6).toString('hex') } : sent;
    if (req.method === 'GET' && !sent.case && !sent.seed) return labPage(req, res);
    await limit(req, res);
    const size = request.size ?? openLab(judge, user, problem).typed;
    const result = await runLab(judge, user, problem, { ...request, size });
    const { check } = result.answer ?? {};
    const link = new URLSearchParams(
      result.random ? { seed: request.seed, size: String(size) } : { case: result.input },
    );
    labPage(req, res, {
      ...result,
      outcome:
        check &&
        messageOf({
          verdict: check.verdict,
          feedback: check.verdict === 'accepted' ? { message: check.layoutNote } : check,
        }),
      link: `${originOf(req)}${url}/lab?${link}`,
      values: {
        case: result.input,
        output: sent.random ? '' : sent.output,
        size,
        seed: result.random ? request.seed : '',
      },
    });
  }

  router.get(
    '/problems/:slug/lab',
    form(labPage, (req, res) => {
      req.body = req.query;
      return experiment(req, res);
    }),
  );
  router.post('/problems/:slug/lab', form(labPage, experiment));
  return router;
}

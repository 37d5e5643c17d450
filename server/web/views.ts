import type { Request, RequestHandler, Response } from 'express';
import { Refusal } from '../refusal.js';
import { storageFault } from '../storage/faults.js';
import { renderView } from './templates.js';

export interface Page {
  title: string;
  /** The item of the main menu that the page belongs under. */
  menu?: 'problems' | 'submissions' | 'leaderboard' | 'admin' | 'account';
  /** What its form starts with. A refused form shows what was sent instead. */
  values?: object;
  [name: string]: unknown;
}

/** What a page says after a form has worked, by the `done` in its address. No text comes from the address itself. */
const DONE = {
  saved: 'Saved.',
  password: 'Your password is changed, and your other sessions have ended.',
  revoked: 'The token is revoked.',
  added: 'The testcases are stored, with their expected outputs.',
  replaced: 'The input is replaced. Users are told on the problem page.',
  corrected:
    'The input is the same, so its expected output was corrected. To correct the verdicts, rejudge it in practice and in each round, with the buttons at the end of this page.',
  rejudged: 'The rejudge is applied.',
  imported: 'The roster is imported.',
};

export function render(req: Request, res: Response, view: string, page: Page): void {
  const { viewer, refusal } = req;
  const context = { ...page, viewer, refusal, values: refusal ? { ...page.values, ...req.body } : (page.values ?? {}) };
  const done =
    req.url.includes('done=') && !refusal
      ? Object.entries(DONE).find(([key]) => key === req.query.done)?.[1]
      : undefined;
  res.type('html').send(
    renderView('layouts/site', {
      ...context,
      done,
      at: { [page.menu ?? '']: true },
      body: renderView(`pages/${view}`, context),
    }),
  );
}

export function redirectDone(res: Response, path: string, done: keyof typeof DONE = 'saved'): void {
  res.redirect(303, `${path}?done=${done}`);
}

export function setRefusalStatus(res: Response, { status, retryAfterSeconds }: Refusal): void {
  if (retryAfterSeconds) res.set('Retry-After', String(retryAfterSeconds));
  res.status(status);
}

export type Handler = (req: Request, res: Response) => unknown;

/** When the action is refused, its page comes back filled in, with the message. */
export function form(page: Handler, action: Handler): RequestHandler {
  return async (req, res) => {
    try {
      await action(req, res);
    } catch (error) {
      const refusal = error instanceof Refusal ? error : storageFault(error);
      if (!refusal || refusal.status === 404 || (refusal.status === 401 && !refusal.field)) throw error;
      if (refusal !== error) console.error(error);
      setRefusalStatus(res, refusal);
      req.refusal = refusal;
      await page(req, res);
    }
  };
}

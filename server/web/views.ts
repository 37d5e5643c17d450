import { randomUUID } from 'node:crypto';
import type { Request, RequestHandler, Response } from 'express';
import type { Viewer } from '../accounts/users.js';
import { Refusal } from '../refusal.js';
import { storageFault } from '../storage/faults.js';
import type { RoundBar } from './pages/round-bar.js';
import { returnPath } from './return-path.js';
import { StalePage, seenField } from './stale.js';
import { renderView } from './templates.js';
import type { Pages } from './view-models.js';

export interface Page {
  title: string;
  /** The item of the main menu that the page belongs under. */
  menu?: 'problems' | 'submissions' | 'grades' | 'leaderboard' | 'admin' | 'account';
  roundBar?: RoundBar;
  /** What its form starts with. A refused form shows what was sent instead. */
  values?: object;
  /** In place of `values`, where the form edits something that is stored and its action calls `refuseIfStale`. */
  stored?: object;
}

/** What the fields of a form read. */
export interface FormView {
  values: Request['body'];
  refusal?: Refusal & Partial<StalePage>;
}

/** What `render` adds to the view model of every page. */
export interface RequestView extends FormView {
  viewer: Viewer;
  registrationOpen: boolean;
  returnPath: string;
}

export interface SiteView extends Omit<RequestView, 'values'>, Pick<Page, 'title' | 'roundBar'> {
  at: Partial<Record<NonNullable<Page['menu']>, boolean>>;
  done: string | undefined;
  live: boolean;
  body: string;
}

export interface HiddenFieldsView {
  nonce: string;
  seen: string | undefined;
}

/** What a page says after a form has worked, by the `done` in its address. No text comes from the address itself. */
const DONE = {
  saved: 'Saved.',
  password: 'Your password is changed, and your other sessions have ended.',
  'password-only': 'Your password is changed, and your other sessions have ended. Your API tokens below still work.',
  deleted: 'Deleted.',
  gone: 'This has been done. Its result was shown at the time, and cannot be shown again.',
  revoked: 'The token is revoked.',
  added: 'The testcases are stored, with their expected outputs.',
  replaced: 'The new input is stored. Students are told on the problem page as soon as it reaches them.',
  corrected:
    'The corrected answer is stored. Where outputs have been sent for it, it waits for the rejudge listed here.',
  rejudged:
    'The rejudge is applied. If it changed verdicts in a running round, tell the students with an announcement.',
  'held-back': 'The import is done, but this problem could not be published. Try it here to see why.',
  packages: 'Imported. A hidden problem can be set in a round as it is, or published under its Settings.',
  imported: 'The roster is imported.',
};

const FORM_THAT_POSTS = /<form [^>]*method="post"[^>]*>/g;

/** Gives each form the hidden fields that once.ts and stale.ts go by, so that no template can forget them. */
function withHiddenFields(req: Request, html: string, stored: object | undefined): string {
  const fields = { nonce: randomUUID(), seen: stored && seenField(req, stored) };
  return html.replace(FORM_THAT_POSTS, (tag) => tag + renderView('partials/hidden-fields', fields));
}

/** What the fields of a page's form show. */
export function valuesFor({ refusal, body }: Request, page: Page): object {
  const first = page.values ?? page.stored ?? {};
  return refusal ? { ...first, ...body, ...(refusal instanceof StalePage && refusal.newer) } : first;
}

function contextFor(req: Request, res: Response, page: Page): Page & RequestView {
  const { viewer, refusal } = req;
  const { registrationOpen } = res.locals;
  return { registrationOpen, returnPath: returnPath(req), ...page, viewer, refusal, values: valuesFor(req, page) };
}

/** Sends HTML that is rendered already, inside the site's layout. */
export function sendPage(req: Request, res: Response, html: string, page: Page): void {
  const { viewer, refusal } = req;
  const done =
    req.url.includes('done=') && !refusal
      ? Object.entries(DONE).find(([key]) => key === req.query.done)?.[1]
      : undefined;
  const layout: SiteView = {
    title: page.title,
    at: { [page.menu ?? '']: true },
    roundBar: page.roundBar,
    registrationOpen: res.locals.registrationOpen,
    returnPath: returnPath(req),
    viewer,
    refusal,
    done,
    live: page.roundBar !== undefined || html.includes('data-live='),
    body: withHiddenFields(req, html, page.stored),
  };
  res.type('html').send(renderView('layouts/site', layout));
}

export function render<Name extends keyof Pages>(req: Request, res: Response, name: Name, page: Pages[Name]): void {
  sendPage(req, res, renderView<`pages/${keyof Pages}`>(`pages/${name}`, contextFor(req, res, page)), page);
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

// Makes every form act once, however often a double click, a slow link or a reload sends it.
// A form that changes something ends in a redirect. That redirect is remembered, and a repeat is given it again.
import { randomUUID } from 'node:crypto';
import type { Request, RequestHandler, Response } from 'express';
import { LRUCache } from 'lru-cache';
import { sha256 } from '../../solvers/packed.js';
import { HOUR } from '../judge.js';
import type { Handler } from './views.js';

/** Thrown in place of acting again. It carries what the first request was answered with. */
export class Repeat {
  constructor(
    readonly location: string,
    readonly cookies: string[],
  ) {}
}

/** By a hash of the form and its nonce. An outcome is undefined if the request changed nothing, so a repeat may act. */
const outcomes = new LRUCache<string, Promise<Repeat | undefined>>({ max: 10_000, ttl: HOUR });

function outcomeOf(res: Response): Promise<Repeat | undefined> {
  return new Promise((resolve) => {
    // On a double click the browser drops its first request, and then no event tells of the answer.
    const { end } = res;
    res.end = (...args: unknown[]) => {
      const cookies = [res.get('Set-Cookie') ?? []].flat();
      resolve(res.statusCode === 303 ? new Repeat(String(res.get('Location')), cookies) : undefined);
      return Reflect.apply(end, res, args);
    };
    // A download is piped, and is never ended if it is cut short.
    res.once('pipe', () => resolve(undefined));
  });
}

/**
 * Throws a `Repeat` if this form has acted already, after waiting for a twin that is still under way.
 * The nonce stands for one showing of a page. A changed form is a new one, so the content counts too.
 */
export async function stopRepeat(req: Request, files: unknown[] = []): Promise<void> {
  const key = sha256(JSON.stringify([req.originalUrl, req.body, files]));
  const [earlier, own] = [outcomes.get(key), outcomeOf(req.res as Response)];
  outcomes.set(key, earlier?.then((repeat) => repeat ?? own) ?? own);
  const repeat = await earlier;
  if (repeat) throw repeat;
}

/** Runs before any check of the sender, since the first request may have ended their session or their rights. */
export const actOnce: RequestHandler = async (req, _res, next) => {
  if (req.body?.nonce) await stopRepeat(req);
  next();
};

const results = new LRUCache<string, { userId: number | undefined; show: Handler }>({ max: 500, ttl: HOUR });

/**
 * Ends a form whose result has no address, such as a new secret. Its sender can reload the result for an hour.
 * After that, and for anyone else, the same address shows the page at `path`.
 */
export function showOnce(req: Request, res: Response, path: string, show: Handler): unknown {
  // A request with no nonce comes from a script, which gets its result at once.
  if (!req.body?.nonce) return show(req, res);
  const id = randomUUID();
  results.set(id, { userId: req.viewer?.id, show });
  return res.redirect(303, `${path}?done=gone&result=${id}`);
}

export const showResult: RequestHandler = (req, res, next) => {
  const result = req.method === 'GET' && req.url.includes('result=') && results.get(String(req.query.result));
  if (!result || result.userId !== req.viewer?.id) return next();
  // Without its query, since "done=gone" would have the page say that the result is gone.
  req.url = req.path;
  return result.show(req, res);
};

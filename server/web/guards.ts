import type { NextFunction, Request, RequestHandler, Response } from 'express';
import helmet from 'helmet';
import { type Judge, MINUTE, SECOND } from '../judge.js';
import { Refusal } from '../refusal.js';

/** Nothing here asks for HTTPS, which would break every form on a classroom network. A TLS proxy adds that. */
export const securityHeaders: RequestHandler = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      baseUri: ["'none'"],
      formAction: ["'self'"],
      frameAncestors: ["'none'"],
      objectSrc: ["'none'"],
    },
  },
  // With no referrer at all, browsers send "Origin: null" even to the same site.
  referrerPolicy: { policy: 'same-origin' },
  xFrameOptions: { action: 'deny' },
  strictTransportSecurity: false,
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
  xDnsPrefetchControl: false,
  xDownloadOptions: false,
  xPermittedCrossDomainPolicies: false,
  xXssProtection: false,
});

function isSameOrigin(req: Request): boolean {
  const { 'sec-fetch-site': site, origin, referer } = req.headers;
  if (site) return site === 'same-origin' || site === 'none';
  // Over plain HTTP browsers send no Sec-Fetch-Site. A request with neither header does not come from a browser.
  const source = origin ?? referer;
  return source === undefined || (URL.canParse(source) && new URL(source).host === req.host);
}

export function refuseCrossSite(req: Request, _res: Response, next: NextFunction): void {
  if (req.method !== 'GET' && req.method !== 'HEAD' && !isSameOrigin(req)) {
    throw new Refusal('This form was sent from another site, so it was refused.', { status: 403 });
  }
  next();
}

/** Counts a request, and throws when it is one too many. */
export type RateLimit = (req: Request) => void;

/**
 * For each account, or each address where there is no account yet. Call it inside a form's action, so that the form
 * comes back filled in. The minute is on the monotonic clock, which setting the server's time does not move.
 */
export function perMinute(judge: Judge, limit: number, what: string): RateLimit {
  /** In the order of their start, so that the ones that are over are at the front. */
  const minutes = new Map<unknown, { endsAt: number; count: number }>();
  return (req) => {
    if (!judge.rateLimits) return;
    const now = performance.now();
    for (const [sender, { endsAt }] of minutes) {
      if (endsAt > now) break;
      minutes.delete(sender);
    }
    const sender = req.viewer?.id ?? req.ip;
    const minute = minutes.getOrInsert(sender, { endsAt: now + MINUTE, count: 0 });
    if (++minute.count <= limit) return;
    const seconds = Math.ceil((minute.endsAt - now) / SECOND);
    const message = `The limit is ${limit} ${what} a minute. Try again in ${seconds} s.`;
    throw new Refusal(message, { status: 429, retryAfterSeconds: seconds });
  };
}

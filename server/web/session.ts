import { randomUUID } from 'node:crypto';
import { parseCookie } from 'cookie';
import type { CookieOptions, Request, RequestHandler, Response } from 'express';
import { credentialOwner, issueCredential, LIFETIMES, revokeCredential } from '../accounts/credentials.js';
import { nameKey, type User } from '../accounts/users.js';
import { DAY, type Store } from '../judge.js';
import { Refusal } from '../refusal.js';
import { derivedSecret } from '../settings.js';

const SESSION = 'outjudge_session';
const KNOWN_BROWSER = 'outjudge_browser';

function cookie(req: Request, name: string): string | undefined {
  return parseCookie(req.headers.cookie ?? '')[name];
}

/** `secure` follows the request, since a classroom network has no TLS. */
function cookieOptions(req: Request, maxAge: number): CookieOptions {
  return { httpOnly: true, sameSite: 'lax', secure: req.secure, maxAge };
}

export function readSession(store: Store): RequestHandler {
  return (req, res, next) => {
    const secret = cookie(req, SESSION);
    req.viewer = secret ? credentialOwner(store, 'session', secret) : undefined;
    // By this, a page that refreshes itself learns that its session has ended.
    if (!req.viewer) res.setHeader('Outjudge-Visitor', '1');
    next();
  };
}

/** The API takes tokens only, never cookies, so another site cannot call it in a user's name. */
export function readToken(store: Store): RequestHandler {
  return (req, _res, next) => {
    const { authorization } = req.headers;
    req.viewer = authorization ? credentialOwner(store, 'token', authorization.replace(/^Bearer\s+/i, '')) : undefined;
    if (authorization && !req.viewer)
      throw new Refusal('This API token is not valid. Make one on your account page.', { status: 401 });
    next();
  };
}

/** Proves that one browser has been in this account. */
function browserMark(store: Store, name: string, browserId: string): string {
  return `${browserId}.${derivedSecret(store, 'browser', nameKey(name), browserId)}`;
}

/**
 * Failed logins are counted by account and address. Each browser that has been in the account is counted apart,
 * so that guesses from a classmate, even on a computer that the owner once used, do not slow the owner's own.
 */
export function guesserKey(store: Store, req: Request, name: string): string {
  const mark = cookie(req, KNOWN_BROWSER) ?? '';
  const [browserId = ''] = mark.split('.');
  return `${mark === browserMark(store, name, browserId) ? browserId : req.ip} ${nameKey(name)}`;
}

export function startSession(store: Store, req: Request, res: Response, user: User): void {
  res.cookie(SESSION, issueCredential(store, 'session', user.id), cookieOptions(req, LIFETIMES.session));
  res.cookie(KNOWN_BROWSER, browserMark(store, user.name, randomUUID()), cookieOptions(req, 365 * DAY));
}

export function endSession(store: Store, req: Request, res: Response): void {
  revokeCredential(store, cookie(req, SESSION) ?? '');
  res.clearCookie(SESSION);
}

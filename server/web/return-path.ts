import type { Request } from 'express';

/** The pages that let a visitor in, or a user out. They need no login, and nobody is led back to them. */
export const DOORS = /^\/(login|logout|register|setup|sign-in)\b/;

/** Only a path of this site: "//host" and "/\host" lead elsewhere. */
const LOCAL_PATH = /^\/(?![/\\])[!-~]*$/;

function wantedPath(req: Request): unknown {
  if (DOORS.test(req.path)) return req.body?.next ?? req.query.next;
  if (req.method === 'GET') return req.originalUrl;
  return req.headers.referer?.replace(/^https?:\/\/[^/]+/, '');
}

/** The page that the user is on, or that their form came from. Logging in and cancelling lead back to it. */
export function returnPath(req: Request): string {
  const path = wantedPath(req);
  return typeof path === 'string' && LOCAL_PATH.test(path) && !DOORS.test(path) ? path : '/';
}

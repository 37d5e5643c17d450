import { expect, it } from 'vitest';
import { PASSWORD } from '../../support/judge.js';
import { sharedJudge } from '../../support/shared-judge.js';

const site = await sharedJudge({ trustProxy: 1 });
const ada = await site.user('ada');

const CLASSROOM = { 'x-forwarded-host': 'judge.test:3000' };

it.each([
  [{ 'sec-fetch-site': 'same-origin' }, 200],
  [{ 'sec-fetch-site': 'same-site' }, 403],
  [{ 'sec-fetch-site': 'cross-site' }, 403],
  [{ ...CLASSROOM, origin: 'http://judge.test:3000' }, 200],
  [{ ...CLASSROOM, referer: 'http://judge.test:3000/account' }, 200],
  [{ ...CLASSROOM, origin: 'http://judge.test:8080' }, 403],
  [{ ...CLASSROOM, referer: 'http://other.test/judge.test:3000' }, 403],
  [{ origin: 'null' }, 403],
])('answers a form sent with %j with %i', async (headers, status) => {
  expect((await ada.send('/account/tokens', { method: 'POST', headers })).status).toBe(status);
});

it('takes no cookie on the API', async () => {
  const headers = { cookie: `outjudge_session=${ada.cookies.get('outjudge_session')}` };
  expect((await site.visitor().send('/api/v1/problems/abbott/testcases/small/input', { headers })).status).toBe(401);
});

it.each(['/', '/nowhere', '/api/v1/problems'])(
  'sends security headers on %s, and none that needs HTTPS',
  async (path) => {
    const headers = Object.fromEntries((await ada.get(path)).headers);
    expect(headers).toMatchObject({
      'x-content-type-options': 'nosniff',
      'x-frame-options': 'DENY',
      'referrer-policy': 'same-origin',
      'cache-control': 'no-store',
    });
    expect(headers['content-security-policy']).toContain("default-src 'self'");
    expect(JSON.stringify(headers)).not.toMatch(/unsafe-inline|upgrade-insecure|strict-transport|powered-by/);
  },
);

it('marks cookies secure only when a trusted proxy says that the request came over TLS', async () => {
  async function cookiesFor(protocol: string): Promise<string[]> {
    const body = new URLSearchParams({ username: 'ada', password: PASSWORD });
    const { headers } = await site
      .visitor()
      .send('/login', { method: 'POST', body, headers: { 'x-forwarded-proto': protocol } });
    return [...new Set(headers.getSetCookie().map((cookie) => cookie.replace(/.*GMT; /, '')))];
  }
  expect(await cookiesFor('https')).toEqual(['HttpOnly; Secure; SameSite=Lax']);
  expect(await cookiesFor('http')).toEqual(['HttpOnly; SameSite=Lax']);
  await site.restart({ trustProxy: 0 });
  expect(await cookiesFor('https')).toEqual(['HttpOnly; SameSite=Lax']);
});

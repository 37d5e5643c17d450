import { expect, it, vi } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../../server/judge.js';
import { LIMITS } from '../../../server/limits.js';
import type { Client } from '../../support/client.js';
import { PASSWORD } from '../../support/judge.js';
import { sharedJudge } from '../../support/shared-judge.js';

const site = await sharedJudge({ rateLimits: true, trustProxy: 1 });

let skipped = 0;
const monotonic = performance.now.bind(performance);
vi.spyOn(performance, 'now').mockImplementation(() => monotonic() + skipped);

async function logIn(client: Client, username: string, password: string, headers = {}): Promise<number> {
  return (await client.send('/login', { method: 'POST', headers, body: new URLSearchParams({ username, password }) }))
    .status;
}

/** Guesses until tries take turns, then moves the monotonic clock back, so that the wait for a turn is as long as under a flood. */
async function flood(client: Client, name: string): Promise<void> {
  for (let guess = 0; guess <= LIMITS.failedLoginsBeforeSlowing; guess++) await logIn(client, name, 'a guess');
  skipped -= MINUTE;
  expect(await logIn(client, name, PASSWORD)).toBe(429);
}

it('slows guesses after ten, also when sent together, and still lets the right password in', async () => {
  await site.user('ada');
  const guess = () => logIn(site.visitor(), 'ADA', 'a guess');
  const statuses = await Promise.all(Array.from({ length: LIMITS.failedLoginsBeforeSlowing + 1 }, guess));
  expect(statuses.sort()).toEqual([...Array(LIMITS.failedLoginsBeforeSlowing).fill(401), 429]);
  skipped += 2 * SECOND;
  expect(await logIn(site.visitor(), 'ada', PASSWORD)).toBe(303);
  skipped += 15 * MINUTE;
  expect(await guess()).toBe(401);
});

it("makes nobody wait longer when the judge's clock is set back", async () => {
  const eve = await site.user('eve');
  for (let guess = 0; guess <= LIMITS.failedLoginsBeforeSlowing; guess++) await logIn(site.visitor(), 'eve', 'a guess');
  const lab = () => eve.get('/problems/monocycle/lab?seed=1');
  for (let count = 0; count < LIMITS.labCasesPerMinute; count++) await lab();
  site.now -= HOUR;
  expect(Number((await lab()).headers.get('retry-after'))).toSatisfy((seconds) => seconds > 0 && seconds <= 60);
  skipped += MINUTE;
  expect([await logIn(site.visitor(), 'eve', PASSWORD), (await lab()).status]).toEqual([303, 200]);
});

it('keeps a flood of guesses to its own account and address', async () => {
  await Promise.all([site.user('bob'), site.user('cy')]);
  await flood(site.visitor(), 'bob');
  expect(await logIn(site.visitor(), 'cy', PASSWORD)).toBe(303);
  expect(await logIn(site.visitor(), 'bob', PASSWORD, { 'x-forwarded-for': '192.0.2.7' })).toBe(303);
});

it("lets the owner's browser in while a classmate floods, even from a computer that the owner has used", async () => {
  await site.user('di');
  const [laptop, labComputer] = [site.visitor(), site.visitor()];
  for (const browser of [laptop, labComputer]) {
    await logIn(browser, 'di', PASSWORD);
    await browser.post('/logout');
  }
  await flood(site.visitor(), 'di');
  await flood(labComputer, 'di');
  expect(await logIn(laptop, 'di', PASSWORD)).toBe(303);
});

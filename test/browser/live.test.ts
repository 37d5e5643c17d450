// Pages that keep themselves up to date, when things go wrong or nobody is looking.
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../server/judge.js';
import type { Client } from '../support/client.js';
import { createRound } from '../support/judge.js';
import { sharedJudge } from '../support/shared-judge.js';
import { link, openPage, sees } from './chromium.js';

const REFRESH_MS = 10_000;
const site = await sharedJudge();
const [ada, admin] = [await site.user('ada'), await site.admin()];

/** The page's timers run only when the test moves its clock. */
async function open(path: string, as?: Client): Promise<Page> {
  const page = await openPage(site, as);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(HOUR);
  await page.goto(path);
  return page;
}

async function newRound(startsIn: number): Promise<string> {
  site.now += 24 * HOUR;
  return `/rounds/${await createRound(admin, site.now + startsIn, { closePractice: '' })}`;
}

function setHidden(page: Page, hidden: boolean): Promise<unknown> {
  return page.evaluate(`Object.defineProperty(document, 'hidden', { value: ${hidden}, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'))`);
}

test('a tab that slept through the start, and then through the end, catches up when it is looked at', async () => {
  const page = await open(await newRound(MINUTE), ada);
  for (const [slept, clock] of [
    [HOUR + MINUTE, /^Ends .* in 02:00:00/],
    [3 * HOUR, /^Ended /],
  ] as const) {
    await setHidden(page, true);
    site.now += slept;
    await setHidden(page, false);
    await sees(page.locator('#round-clock'), clock);
    await sees(page.locator('#round-problems'), 'The Monocycle');
  }
});

test('the home page and a public board come alive at the start', async () => {
  const round = await newRound(MINUTE);
  site.now += MINUTE - 2000;
  const [home, board] = [await open('/', ada), await open(`${round}/leaderboard`)];
  await sees(home.locator('#rounds'), /upcoming.*in 00:00:02/);
  await sees(board, 'The board appears here at the start');
  site.now += 2000;
  await ada.solve(`${round}/problems/monocycle`, 'corners');
  await Promise.all([home.clock.runFor(2200), board.clock.runFor(2200)]);
  await sees(home.locator('#rounds'), /running.*in 03:00:00/);
  await sees(board.locator('#board'), 'ada');
});

test('the countdown goes while the judge cannot be reached, and comes back with it', async () => {
  const page = await open(await newRound(0), ada);
  await page.evaluate('window.realFetch = fetch; window.fetch = () => Promise.reject(new TypeError()); 0');
  await page.clock.runFor(REFRESH_MS);
  await sees(page, 'The judge cannot be reached');
  expect(await page.getByRole('timer').count()).toBe(0);
  await page.evaluate('window.fetch = realFetch; 0');
  site.now += HOUR;
  await page.clock.runFor(REFRESH_MS);
  await page.getByText('The judge cannot be reached').waitFor({ state: 'hidden' });
  await sees(page.getByRole('timer'), 'in 02:00:00');
});

test('a page says so when its session has ended, and does not turn into that of a visitor', async () => {
  const bob = await site.user('bob');
  const page = await open(await newRound(0), bob);
  await bob.post('/logout');
  await page.clock.runFor(REFRESH_MS);
  await sees(page, /You are logged out.*The Monocycle/s);
  expect(await page.getByRole('timer').count()).toBe(0);
});

test('a refresh keeps the keyboard on the link that it was on', async () => {
  const round = await newRound(0);
  const page = await open(round, ada);
  await link(page, 'The Monocycle').focus();
  const before = await page.locator('#round-problems').innerText();
  await ada.solve(`${round}/problems/monocycle`, 'corners');
  await page.clock.runFor(REFRESH_MS);
  await expect.poll(() => page.locator('#round-problems').innerText()).not.toBe(before);
  expect(await page.locator(':focus').innerText()).toBe('The Monocycle');
});

// What JavaScript adds to the pages.
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../server/judge.js';
import { createRound } from '../support/judge.js';
import { sharedJudge } from '../support/shared-judge.js';
import { button, file, follow, openPage, row, sees } from './chromium.js';
import { GRID } from './materials.js';

const PROBLEM = '/problems/monocycle';
const REFRESH_MS = 10_000;

const site = await sharedJudge();
const ada = await site.user('ada');

/** The page's timers run only when the test moves its clock. */
async function open(path: string, options = {}): Promise<Page> {
  const page = await openPage(site, ada, options);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(HOUR);
  await page.goto(path);
  return page;
}

describe('the submit form', () => {
  test('takes a file dropped anywhere, shows progress, and sends a double click once', async () => {
    const page = await open(PROBLEM);
    const output = JSON.stringify(await ada.rightOutput('monocycle', 'small'));
    const dataTransfer = await page.evaluateHandle(
      `(() => { const data = new DataTransfer(); data.items.add(new File([${output}], 'small.out')); return data; })()`,
    );
    await page.dispatchEvent('h1', 'dragover', { dataTransfer });
    expect(await page.locator('form.dragging').count()).toBe(1);
    await page.dispatchEvent('h1', 'drop', { dataTransfer });

    const held: (() => Promise<void>)[] = [];
    await page.route(`**${PROBLEM}/submissions`, (route) => void held.push(() => route.continue()));
    await button(page, 'Submit').dblclick();
    await page.getByRole('progressbar', { name: 'Upload' }).waitFor();
    await expect.poll(() => held.length, { timeout: 30_000 }).toBeGreaterThan(0);
    await Promise.all([page.waitForURL(/submissions\/\d+/), held[0]!()]);
    await sees(row(page, 'small.out'), 'Accepted');
    expect(held).toHaveLength(1);
  });

  test('keeps the chosen file through a refusal', async () => {
    const page = await open(PROBLEM);
    await page
      .getByLabel('Output files')
      .setInputFiles(file('mystery.txt', await ada.rightOutput('monocycle', 'sample')));
    await button(page, 'Submit').click();
    await sees(page.locator('form #refusal'), 'mystery.txt');
    await page.getByLabel('Testcase', { exact: true }).selectOption('sample');
    await follow(button(page, 'Submit'));
    await sees(row(page, 'sample.out'), 'Accepted');
  });
});

test('a copy button puts its block on the clipboard', async () => {
  const page = await open(PROBLEM, { permissions: ['clipboard-read'] });
  await button(page, 'Copy').first().click();
  expect(await page.evaluate('navigator.clipboard.readText()')).toContain(
    (await ada.input('monocycle', 'sample')).trim(),
  );
});

describe('a replay', () => {
  test('is driven by keyboard, and stands below its picture', async () => {
    const page = await open(PROBLEM);
    const figure = page.locator('[data-steps]').first();
    const caption = () => figure.locator('.replay-caption').innerText();
    const [picture, controls] = await Promise.all(
      ['.drawing', '.replay'].map((part) => figure.locator(part).boundingBox()),
    );
    expect(controls!.y).toBeGreaterThanOrEqual(picture!.y + picture!.height);
    expect(await caption()).toMatch(/^6 s/);

    await figure.locator('[data-replay=play]').press('Home');
    expect(await caption()).toMatch(/^0 s/);
    expect(await figure.locator('.future').count()).toBeGreaterThan(0);
    await page.keyboard.press('ArrowRight');
    expect(await caption()).toMatch(/^1 s/);
    await page.keyboard.press('Space');
    await page.clock.runFor(1600);
    await page.keyboard.press('Space');
    await page.clock.runFor(1600);
    expect(await caption()).toMatch(/^3 s/);
    await page.keyboard.press('End');
    expect(await figure.locator('.future').count()).toBe(0);
  });

  test('with reduced motion is a still picture that can be stepped', async () => {
    const page = await open(PROBLEM, { reducedMotion: 'reduce' });
    const replay = page.locator('.replay').first();
    await replay.locator('[data-replay=back]').click();
    await sees(replay, '5 s');
    await replay.locator('[data-replay=forward]').click();
    await sees(replay, '6 s');
    expect(await replay.locator('[data-replay=play]').isVisible()).toBe(false);
  });
});

describe('the lab', () => {
  test('edits the grid by clicks on its cells', async () => {
    const page = await open(`${PROBLEM}/lab?${new URLSearchParams({ case: GRID })}`);
    const cell = (line: number, column: number) =>
      page.locator(`[data-line="${line}"] [data-column="${column}"]`).first();
    await cell(2, 2).click();
    await cell(3, 1).click();
    await button(page.locator('.cell-tools'), 'Target').click();
    await cell(3, 4).click();
    expect(await page.getByLabel('One case').inputValue()).toBe('2 4\nS#..\n##.T\n0 0\n');
    await sees(page.locator('#lab-expected'), 'destination not reachable');
    expect(await button(page, 'Target').getAttribute('aria-pressed')).toBe('true');
  });

  test('goes back to the case before, and keeps what is typed while an answer is on its way', async () => {
    const page = await open(`${PROBLEM}/lab?${new URLSearchParams({ case: GRID })}`);
    await page.route('**/lab', async (route) => {
      await page.getByLabel('Your output').fill('typed meanwhile');
      await route.continue();
    });
    await page.getByLabel('One case').fill('1 3\nS#T');
    await button(page, 'Solve and check').click();
    await sees(page.locator('#lab-expected'), 'destination not reachable');
    expect(await page.getByLabel('Your output').inputValue()).toBe('typed meanwhile');
    await page.goBack();
    await sees(page.locator('#lab-expected'), 'minimum time');
    expect(await page.getByLabel('One case').inputValue()).toBe(GRID);
  });

  test.each([true, false])(
    'refuses a bad case, checks an output and deals a case (JavaScript: %s)',
    async (javaScriptEnabled) => {
      const page = await openPage(site, ada, { javaScriptEnabled });
      await page.goto(`${PROBLEM}/lab`);
      await page.getByLabel('One case').fill('1 2\nSS\n');
      await button(page, 'Solve and check').click();
      await sees(page.locator('[data-lab]'), /line 2/i);
      await page.getByLabel('One case').fill('1 2\nST\n');
      await page.getByLabel('Your output').fill('Case #1\nminimum time = 2 sec\n');
      await button(page, 'Solve and check').click();
      await sees(page.locator('#lab-verdict'), 'Wrong answer');
      expect(await page.locator('#refusal, .error').count()).toBe(0);
      await page.getByLabel('Size').fill('12');
      await page.getByLabel('Size').press('Enter');
      await page.waitForURL(/size=12/);
      const dealt = await page.getByLabel('One case').inputValue();
      expect(dealt).toMatch(/^(12 \d+|\d+ 12)\n/);

      await page.getByLabel('Size').fill('5');
      await page.getByLabel('Your output').fill('Case #1\nminimum time = 1 sec\n');
      await button(page, 'Solve and check').click();
      await page.waitForURL(/size=12&output=/);
      await page.reload();
      await sees(page.locator('#lab-verdict'), 'The least time is not 1 sec');
      expect(await page.getByLabel('One case').inputValue()).toBe(dealt);

      await page.getByLabel('One case').fill('1 2\nSS\n');
      await button(page, 'Solve and check').click();
      await sees(page.locator('[data-lab]'), /second S/);
      expect(await page.locator('#lab-verdict, .picture').count()).toBe(0);
    },
  );
});

describe('an open page', () => {
  test('shows a new leader on the board', async () => {
    const page = await open('/leaderboard');
    await (await site.user('grace')).solve('abbott', 'large');
    await page.clock.runFor(REFRESH_MS);
    await sees(page.locator('tbody tr').first(), 'grace');
  });

  test("counts down on the judge's clock, shows the problems at the start, and then an announcement", async () => {
    const admin = await site.admin();
    const round = `/rounds/${await createRound(admin, site.now + MINUTE, { closePractice: '' })}`;
    site.now += MINUTE - 5000;
    const page = await open(round);
    await sees(page.getByRole('timer'), 'in 00:00:05');
    await page.clock.runFor(3000);
    await sees(page.getByRole('timer'), 'in 00:00:02');

    site.now += 5000;
    await page.clock.runFor(2000);
    await sees(page.locator('#round-problems'), 'The Monocycle');
    await sees(page.locator('#round-clock'), /^Ends .* in 03:00:00/);

    await admin.post(`/admin${round}/announcements`, { text: 'Mind the wheel' });
    await page.clock.runFor(REFRESH_MS);
    await sees(page.locator('#announcements'), 'Mind the wheel');
  });
});

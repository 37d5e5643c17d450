import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startJudge, type TestJudge } from '../support/judge.js';
import { tourAdminPages, tourEmptyPages, tourStudentPages } from './tour.js';

const MODES = [
  { colorScheme: 'dark', width: 360 },
  { colorScheme: 'light', width: 1280 },
] as const;

let site: TestJudge;
beforeAll(async () => {
  site = await startJudge();
});
afterAll(() => site.close());

async function check(page: Page, name: string): Promise<void> {
  await page.evaluate(axe.source);
  for (const { colorScheme, width } of MODES) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const where = `${name}, ${colorScheme} at ${width} px`;
    const { violations } = await page.evaluate<axe.AxeResults>(
      "axe.run({ preload: false, resultTypes: ['violations'] }).then(({ violations }) => ({ violations }))",
    );
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(found, where).toEqual([]);
    expect.soft(await page.evaluate('document.documentElement.scrollWidth'), where).toBe(width);
  }
}

test.each([
  ['empty pages', tourEmptyPages],
  ['pages of practice and of a round', tourStudentPages],
  ["admin's pages", tourAdminPages],
])('the %s pass axe in light and dark, and never scroll sideways', (_, tour) => tour(site, check), 300_000);

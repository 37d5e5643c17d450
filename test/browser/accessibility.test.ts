import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect, test, vi } from 'vitest';
import { packagePath } from '../../server/package-root.js';
import { renderView } from '../../server/web/templates.js';
import { sharedJudge } from '../support/shared-judge.js';
import { tourProgramPages } from './program-pages.js';
import { tourCrowdedPages, tourLatePages, tourTroubledPages } from './rare-pages.js';
import { tourTermPages } from './term-pages.js';
import { tourAdminPages, tourEmptyPages, tourStudentPages } from './tour.js';

vi.mock('../../server/web/templates.js', { spy: true });
// The last test reads what all the others have rendered.
vi.setConfig({ clearMocks: false });

const MODES = (['dark', 'light'] as const).flatMap((colorScheme) =>
  [360, 1280].map((width) => ({ colorScheme, width })),
);
const SCREENSHOTS = process.env.OUTJUDGE_SCREENSHOTS;

const site = await sharedJudge();
let looks = 0;

async function check(page: Page, name: string): Promise<void> {
  await page.evaluate(axe.source);
  await page.evaluate("for (const folded of document.querySelectorAll('details')) folded.open = true");
  expect.soft(await page.locator('#refusal').count(), name).toBeLessThan(2);
  const number = String(++looks).padStart(3, '0');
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
    if (SCREENSHOTS)
      await page.screenshot({ path: join(SCREENSHOTS, `${number}-${where.replace(/\W+/g, '-')}.png`), fullPage: true });
  }
}

test.each([
  ['empty pages', tourEmptyPages],
  ['pages of practice and of a round', tourStudentPages],
  ["admin's pages", tourAdminPages],
  ['crowded pages', tourCrowdedPages],
  ['pages of a term', tourTermPages],
  ['pages after a deadline', tourLatePages],
  ['pages that report trouble', tourTroubledPages],
  ["pages of a problem's programs", tourProgramPages],
])('the %s pass axe in light and dark, and never scroll sideways', (_, tour) => tour(site, check), 600_000);

test('those tours have shown every page', () => {
  const shown = new Set(vi.mocked(renderView).mock.calls.map(([view]) => `${view}.hbs`));
  const pages = readdirSync(packagePath('views/pages'), { recursive: true }).filter((name) => /\.hbs$/.test(name));
  expect(pages.length).toBeGreaterThan(0);
  expect(pages.filter((name) => !shown.has(`pages/${name}`))).toEqual([]);
});

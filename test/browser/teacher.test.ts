import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { HOUR } from '../../server/judge.js';
import { solverNamed } from '../../solvers/registry.js';
import { type Person, START, startJudge, type TestJudge } from '../support/judge.js';
import { download, file, follow, link, openPage, row, SCRIPTING, sees, send } from './chromium.js';

/** From the judge's home page. */
async function solveMonocycle(student: Page, round: string, testcases: string[], source?: string): Promise<void> {
  await student.goto('/');
  await follow(link(student, round));
  await follow(link(student, 'The Monocycle'));
  const outputs = [];
  for (const name of testcases) {
    const input = String(await download(link(student, `${name}.in`)));
    outputs.push(file(`${name}.out`, solverNamed('monocycle').solve(input)));
  }
  await student.getByLabel('Output files').setInputFiles(outputs);
  if (source) await student.getByLabel('source file').setInputFiles(file('main.py', source));
  await send(student, 'Submit');
}

describe.each(SCRIPTING)('$mode, a teacher', ({ javaScriptEnabled }) => {
  let site: TestJudge;
  let teacher: Person;
  beforeAll(async () => {
    site = await startJudge();
    teacher = await site.admin();
  });
  afterAll(() => site.close());

  async function newRound(page: Page, kind: string, fields: Record<string, string>): Promise<void> {
    await page.goto('/admin');
    await follow(link(page, `New ${kind}`));
    await page.getByLabel('The Monocycle').check();
    await page.getByLabel('Time zone').selectOption('UTC');
    await send(page, 'Create the round', fields);
  }

  test('runs a contest with an announcement, a freeze and a reveal', async () => {
    const page = await openPage(site, teacher, { javaScriptEnabled });
    const times = { Start: '2030-01-08T09:00', End: '2030-01-08T12:00', 'Freeze the board at': '2030-01-08T11:00' };
    await newRound(page, 'contest', { Title: 'Final', ...times });
    await follow(link(page, 'Settings'));
    await page.getByLabel('Who takes part').selectOption('Everyone with an account');
    await send(page, 'Save');
    site.now = START + 26.5 * HOUR;
    await send(page, 'Announce', { 'New announcement': 'Half an hour <b>left</b>' });

    const ada = await openPage(site, await site.user('ada'), { javaScriptEnabled });
    await solveMonocycle(ada, 'Final', ['corners', 'large']);
    await sees(ada.locator('#announcements'), 'Half an hour <b>left</b>');
    await follow(link(ada, 'Board'));
    await sees(ada, /The board is frozen.*1 pending/s);

    site.now += HOUR;
    await page.reload();
    await send(page, 'Reveal the board');
    await ada.reload();
    await sees(row(ada, 'ada'), '✓ 150 min');
  });
});

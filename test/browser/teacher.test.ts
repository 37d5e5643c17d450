import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { HOUR } from '../../server/judge.js';
import { solverNamed } from '../../solvers/registry.js';
import { PASSWORD, type Person, START, startJudge, type TestJudge } from '../support/judge.js';
import { download, file, follow, link, openPage, row, SCRIPTING, sees, send } from './chromium.js';
import { ROSTER } from './materials.js';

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

  test('takes a class from the roster through a homework to its grades', async () => {
    const page = await openPage(site, teacher, { javaScriptEnabled });
    await page.goto('/admin/roster');
    await page.getByLabel('Roster file').setInputFiles(file('roster.csv', ROSTER));
    await send(page, 'Preview');
    await sees(page, '3 new');
    await send(page, 'Import');
    await send(page, 'Show links to print');

    const zoe = await openPage(site, undefined, { javaScriptEnabled });
    await zoe.goto(await page.locator('.slips li', { hasText: 'Zoë Müller' }).locator('.url').innerText());
    await send(zoe, 'Save and log in', { Password: PASSWORD });

    const times = { Start: '2030-01-07T10:00', End: '2030-01-07T12:00', 'Late window in hours': '5' };
    await newRound(page, 'homework', { Title: 'Week 1', ...times });
    site.now = START + 4 * HOUR;
    await solveMonocycle(zoe, 'Week 1', ['large'], 'print()');
    await sees(zoe.locator('#receipt.warn'), 'late and counts with 20% off');
    await send(page, 'Extend', { 'User name': 'zoe', 'Their deadline, UTC': '2030-01-07T14:00' });
    await zoe.reload();
    await sees(zoe, /Your extension ends.*This submission counts\./s);
    expect(String(await download(link(page, 'Download the sources')))).toMatch(/zoe\/monocycle\/.*main\.py/);

    await follow(link(page, 'Grades'));
    await send(page, 'Override', { 'User name': 'omar', Grade: '12.5', Reason: 'Oral exam' });
    await sees(row(page, 'omar'), /12\.5\s+was 0: Oral exam/);
    const grades = String(await download(link(page, 'Download CSV')));
    expect(grades).toMatch(/Zoë Müller.*,50\b/);
    expect(grades).toMatch(/Omar Haddad.*,12\.5\b/);
    expect(grades).toContain('李明');
  });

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

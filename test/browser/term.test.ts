// One class from its roster to next year's copy, by clicking and typing alone.
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../server/judge.js';
import { solverNamed } from '../../solvers/registry.js';
import { PASSWORD, START, startJudge, type TestJudge } from '../support/judge.js';
import { button, download, file, follow, link, openPage, row, SCRIPTING, sees, send } from './chromium.js';
import { ROSTER } from './materials.js';

const MAIN = `from collections import deque

from maze import moves, read_mazes


def least_time(maze):
    """Breadth-first search over (cell, heading, colour)."""
    seen = {maze.start: 0}
    queue = deque([maze.start])
    while queue:
        state = queue.popleft()
        if maze.is_goal(state):
            return seen[state]
        for after in moves(maze, state):
            if after not in seen:
                seen[after] = seen[state] + 1
                queue.append(after)
`;
const MAZE = 'def moves(maze, state):\n    return maze.turns(state) + maze.steps(state)\n';

async function handIn(student: Page, round: string, source: Record<string, string>): Promise<void> {
  await student.goto('/');
  await follow(link(student, round));
  await follow(link(student, 'The Monocycle'));
  const input = String(await download(link(student, 'large.in')));
  await student.getByLabel('Output files').setInputFiles(file('large.out', solverNamed('monocycle').solve(input)));
  await student.getByLabel('source file').setInputFiles(Object.entries(source).map(([name, text]) => file(name, text)));
  await send(student, 'Submit');
}

async function pressEnter(page: Page): Promise<void> {
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
}

describe.each(SCRIPTING)('$mode', ({ javaScriptEnabled }) => {
  let site: TestJudge;
  beforeAll(async () => {
    site = await startJudge();
  });
  afterAll(() => site.close());

  async function signIn(teacher: Page, name: string): Promise<Page> {
    const page = await openPage(site, undefined, { javaScriptEnabled });
    await page.goto(await teacher.locator('.slips li', { hasText: name }).locator('.url').innerText());
    if (!javaScriptEnabled) await send(page, 'Continue', { 'Your sign-in link': page.url() });
    await send(page, 'Save and log in', { Password: PASSWORD });
    return page;
  }

  async function setHomework(teacher: Page, fields: Record<string, string>): Promise<void> {
    await teacher.goto('/admin');
    await follow(link(teacher, 'New homework'));
    await teacher.getByLabel('The Monocycle').check();
    await teacher.getByLabel('Time zone').selectOption('UTC');
    await send(teacher, 'Create the round', fields);
  }

  async function openCourse(teacher: Page, tab: string): Promise<void> {
    await teacher.goto('/admin');
    await follow(link(teacher, 'My class'));
    await follow(link(teacher, tab));
  }

  test('a teacher and an assistant take a class through a term', { timeout: 180_000 }, async () => {
    const teacher = await openPage(site, await site.admin(), { javaScriptEnabled });
    await teacher.goto('/admin/roster');
    await teacher.getByLabel('Roster file').setInputFiles(file('roster.csv', ROSTER));
    await send(teacher, 'Preview');
    await sees(teacher, '3 new');
    await send(teacher, 'Import');
    await send(teacher, 'Show links to print');
    const [zoe, omar] = [await signIn(teacher, 'Zoë Müller'), await signIn(teacher, 'Omar Haddad')];

    await openCourse(teacher, 'Assistants and next year');
    await send(teacher, 'Add an assistant', { 'User name': 'tam' });
    await send(teacher, 'Add the assistant');
    await send(teacher, 'Make a sign-in link');
    const tam = await signIn(teacher, 'tam');

    await setHomework(teacher, {
      ...{ Title: 'Week 1', Start: '2030-01-07T10:00', End: '2030-01-07T12:00' },
      ...{ 'Late window in hours': '5', 'Points for marking by hand': '10' },
    });
    await setHomework(teacher, { Title: 'Week 2', Start: '2030-01-09T10:00', End: '2030-01-09T12:00' });

    // The first homework: both are late, and the assistant extends one deadline.
    site.now = START + 4 * HOUR;
    await zoe.goto('/');
    await sees(zoe, 'Due next: Week 1');
    await handIn(zoe, 'Week 1', { 'main.py': MAIN, 'maze.py': MAZE });
    await handIn(omar, 'Week 1', { 'solve.py': MAIN.replaceAll('    ', '\t'), 'maze.py': MAZE });
    await sees(omar.locator('#receipt.warn'), 'late and counts with 20% off');
    await follow(link(zoe, 'Questions'));
    await send(zoe, 'Ask', { 'Your question': 'I was ill. May I have more time?' });
    await tam.goto('/');
    await follow(link(tam, 'Week 1'));
    await follow(link(tam, 'Questions 1 open'));
    await tam.getByRole('textbox').fill('Yes, until two.');
    await send(tam, 'Answer privately');
    await zoe.reload();
    await sees(zoe.locator('#questions'), 'Yes, until two.');
    await tam.goto('/');
    await follow(link(tam, 'Week 1'));
    await follow(link(tam, 'Manage'));
    await send(tam, 'Extend', { 'User name': 'zoe', 'Their deadline, UTC': '2030-01-07T14:00' });
    await zoe.goto('/submissions/1');
    await sees(zoe, /Your extension ends.*This submission counts\./s);
    expect(String(await download(link(tam, 'Download the sources')))).toMatch(/zoe\/monocycle\/.*main\.py/);
    await follow(link(tam, 'Copies'));
    await sees(tam, 'zoe, omar');

    // Marking, with no mouse.
    site.now = START + DAY;
    await follow(link(tam, 'Grades'));
    await follow(link(tam, 'Next unmarked'));
    await sees(tam, /Omar Haddad.*large: Accepted.*late.*solve\.py/s);
    await sees(tam.locator('.hljs-keyword').first(), 'def');
    await tam.keyboard.press('PageDown');
    await expect.poll(async () => (await tam.locator('h1').boundingBox()).y).toBeLessThan(20);
    await tam.keyboard.type('4');
    await pressEnter(tam);
    await sees(tam.locator('h1'), 'Zoë Müller');
    for (const text of ['8.5', 'Clear and short.']) {
      await tam.keyboard.type(text);
      await tam.keyboard.press('Tab');
    }
    await pressEnter(tam);
    await sees(tam, '0 students to mark');
    await follow(link(zoe, 'My grades'));
    await sees(row(zoe, 'Week 1'), /not released yet.*50 of 90/s);

    await openCourse(teacher, 'Week 1');
    await send(teacher, 'Release the marks');
    await zoe.reload();
    await sees(row(zoe, 'Week 1'), /8\.5 of 10.*Clear and short\..*58\.5 of 90/s);

    // The second homework: one grade is overridden, and one student is excused.
    site.now = START + 2 * DAY + 2 * HOUR;
    await handIn(omar, 'Week 2', { 'solve.py': MAIN });
    site.now += DAY;
    await openCourse(teacher, 'Week 2');
    await send(teacher, 'Override', { 'User name': 'omar', Grade: '5', Reason: 'Shared', Comment: 'Come and see me.' });
    await send(teacher, 'Excuse', { 'User name': 'zoe', Reason: 'Ill' });
    await follow(link(omar, 'My grades'));
    await sees(omar, /10 taken off for being late.*44 of 90.*Come and see me\..*5 of 80.*49 of 170/s);

    await openCourse(teacher, 'Gradebook');
    await sees(row(teacher, 'Omar Haddad'), /49\s+of 170\s+44\s+late\s+5\s+overridden/);
    await follow(link(row(teacher, 'Zoë Müller'), '58.5'));
    await sees(teacher, 'Marked by tam');
    await openCourse(teacher, 'Export');
    expect(String(await download(button(teacher, 'For Canvas')))).toMatch(/Zoë Müller.*,58\.5,EX\r/);
    await teacher.getByLabel('Week 2').uncheck();
    await teacher.getByLabel('As percentages').check();
    expect(String(await download(button(teacher, 'For Moodle')))).toMatch(/Week 1\r.*Zoë Müller,65\r/s);

    await follow(link(teacher, 'Assistants and next year'));
    await send(teacher, 'Archive the course');
    await send(teacher, 'Copy the rounds…', { 'Title of the new course': 'Next year', 'First day': '2031-01-06' });
    await sees(teacher, /Week 1: from 6 Jan 2031, 10:00.*Week 2: from 8 Jan 2031, 10:00/s);
    await send(teacher, 'Make the course');
    await follow(link(teacher, 'Import its roster'));
    await teacher.getByLabel('Roster file').setInputFiles(file('roster.csv', 'username\nnoor'));
    await send(teacher, 'Preview');
    await send(teacher, 'Import');
    await follow(link(teacher, 'Users'));
    expect(await teacher.locator('tbody th a').allInnerTexts()).toEqual(['noor', 'teacher']);
    await teacher.goto('/admin');
    await follow(link(teacher, 'Week 1'));
    await sees(teacher, /6 Jan 2031.*open to 1 user/s);
    await zoe.reload();
    await sees(zoe, '58.5 of 90');
  });
});

// The contest room: messages that find their reader, and the projector.
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../server/judge.js';
import { addQuiz, RIGHT, setRound } from '../support/classroom.js';
import type { Client } from '../support/client.js';
import { START } from '../support/judge.js';
import { sharedJudge } from '../support/shared-judge.js';
import { button, follow, link, openPage, sees, send } from './chromium.js';

const REFRESH_MS = 10_000;
const site = await sharedJudge();
const teacher = await site.admin();
const people = await Promise.all(Array.from({ length: 25 }, (_, index) => site.user(`team${index}`)));
const [ada, bob] = people;

/** The page's timers run only when the test moves its clock. */
async function open(path: string, as: Client): Promise<Page> {
  const page = await openPage(site, as, { viewport: { width: 1920, height: 1080 } });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(HOUR);
  await page.goto(path);
  return page;
}

test('a question is counted for staff, and its answer shows at the submit form and in a hidden tab', async () => {
  const { url } = await setRound(site, teacher, { closePractice: '' });
  site.now = START + MINUTE;
  const [student, staff] = [await open(`${url}/questions`, ada), await open(`/admin${url}`, teacher)];
  await send(student, 'Ask', { 'Your question': 'Does a turn roll the wheel?' });
  await student.goto(`${url}/problems/monocycle#submit`);
  await staff.clock.runFor(REFRESH_MS);
  await expect.poll(() => staff.title()).toMatch(/^\(1\) To answer/);
  await follow(link(staff, 'Questions 1 open'));
  await send(staff, 'Answer privately', { 'Answer to team0': 'It does not.' });

  await student.evaluate("Object.defineProperty(document, 'hidden', { value: true })");
  await student.clock.runFor(3 * REFRESH_MS);
  await expect.poll(() => student.title()).toMatch(/^\(1\) New message/);
  const box = await student.locator('#unread', { hasText: 'It does not.' }).boundingBox();
  expect([await student.evaluate('scrollY > 1000'), box!.y > 0, box!.y < 1080]).toEqual([true, true, true]);

  await student.reload();
  await button(student, 'Mark as read').click();
  await student.reload();
  expect([await student.locator('#unread').count(), await student.title()]).toEqual([0, 'The Monocycle · outjudge']);
});

test('an answer that is being typed outlasts the sending of another', async () => {
  const { url } = await setRound(site, teacher, { closePractice: '' });
  site.now = START + MINUTE;
  for (const person of people.slice(0, 2)) await person.post(`${url}/questions`, { text: 'Why?' });
  const staff = await open(`${url}/questions`, teacher);
  await staff.getByLabel('Answer to team0').fill('Sent first.');
  await staff.getByLabel('Answer to team1').fill('Still typing');
  await follow(staff.locator('form', { has: staff.getByLabel('Answer to team0') }).getByText('Answer privately'));
  await expect.poll(() => staff.getByLabel('Answer to team1').inputValue()).toBe('Still typing');
  expect(await staff.locator('main').innerText()).toContain('Sent first.');
});

test('the projector fits 15 problems, turns its pages, freezes by itself and reveals by keyboard', async () => {
  const problems = Array.from({ length: 15 }, (_, index) => `quiz${index}`);
  for (const slug of problems) await addQuiz(teacher, slug, { a: 10 });
  const round = await setRound(site, teacher, { problems, scoring: 'icpc', freezes: '2030-01-07T11:00' });
  for (const [minute, person] of people.entries()) await round.send(person, minute, 'quiz0', { a: RIGHT });
  const page = await open(`${round.url}/projector`, teacher);
  const overflows =
    '[document.documentElement, board].some((box) => box.scrollWidth > 1920 || box.scrollHeight > 1080)';
  expect(await page.evaluate(overflows)).toBe(false);

  await round.send(people[24], 150, 'quiz14', { a: RIGHT });
  await round.send(bob, 160, 'quiz1', { a: RIGHT });
  await page.clock.runFor(REFRESH_MS);
  await sees(page, /Frozen since.*25\s+team24\s+1\s.*\?1.*Page 2 of 2/s);

  site.now = START + 4 * HOUR;
  await page.clock.runFor(REFRESH_MS);
  await button(page, 'Reveal row by row').press('Enter');
  await sees(page, 'team24 is at rank 1');
  await page.keyboard.press('Enter');
  await sees(page, /team1 is at rank 1.*End the freeze/s);
});

// The states of pages that an ordinary day does not bring: a crowd, a late hand-in, and things going wrong.
import type { Page } from 'playwright-core';
import { vi } from 'vitest';
import { DAY, HOUR } from '../../server/judge.js';
import { PoolFailure } from '../../server/pool.js';
import { createProblem, done, editTestcase, replaceInput } from '../support/authoring.js';
import { addQuiz, previewRoster } from '../support/classroom.js';
import { createRound, type TestJudge } from '../support/judge.js';
import { button, file, follow, openPage, send } from './chromium.js';
import { type Look, visit } from './tour.js';

const CROWD = 55;

export async function tourCrowdedPages(site: TestJudge, look: Look): Promise<void> {
  const admin = await site.admin('registrar');
  await createProblem(admin, 'crowd', { a: '1', b: '2' });
  const last = await site.user('straggler');
  for (let number = 1; number <= CROWD; number++) {
    site.now += 1000;
    await (await site.user(`student${number}`)).submit('crowd', { a: '1', b: `${1 + (number % 2)}` });
  }
  site.now += 1000;
  await last.submit('crowd', { a: '1' });
  await visit(look, await openPage(site, last), 'crowded', '/leaderboard', '/leaderboard?page=2');
  const page = await openPage(site, admin);
  await visit(look, page, 'crowded', '/submissions', '/admin/users?page=2', '/submissions?user=nobody');
}

export async function tourLatePages(site: TestJudge, look: Look): Promise<void> {
  const [admin, student] = [await site.admin('lecturer'), await site.user('tardy')];
  site.now += 10 * DAY;
  const homework = { title: 'Homework 2', kind: 'homework', lateHours: 24, latePercent: 20, requireSource: 1 };
  const round = `/rounds/${await createRound(admin, site.now, { ...homework, feedback: 'verdict' })}`;
  const problem = `${round}/problems/monocycle`;
  const outputs = { corners: await student.rightOutput(problem, 'corners'), large: 'Case #1\n' };
  site.now += 4 * HOUR;
  const { json } = await student.submit(problem, outputs, ['main.py', 'print()']);
  const page = await openPage(site, student);
  await visit(look, page, 'late', json.url, round, `${round}/leaderboard`, '/problems/monocycle');
  await page.goto('/problems/monocycle/lab');
  await look(page, 'closed lab');

  site.now += 2 * DAY;
  await done(editTestcase(admin, 'monocycle', 'large', { retired: 1 }));
  await done(editTestcase(admin, 'monocycle', 'corners', { points: 40 }));
  await done(admin.post(`/admin${round}/grades`, { user: 'tardy', grade: '30', reason: 'Was ill, with a note' }));
  const desk = await openPage(site, admin);
  await visit(look, desk, 'ended', `/admin${round}`, `/admin${round}/grades`);
  await desk.goto('/admin/problems/abbott/statement');
  await done(admin.upload('/admin/problems/abbott/statement', {}, { title: 'Abbott', statement: 'Theirs' }));
  await send(desk, 'Save', { 'Statement in Markdown': 'Mine' });
  await look(desk, 'save from an older page');
  await desk.goto('/admin/users?q=tardy');
  await send(desk, 'Reset password');
  await look(desk, 'asking first');
  await visit(look, await openPage(site), 'pasted', '/sign-in');
  await addQuiz(admin, 'exam', { first: 10, second: 20 });
  await createRound(admin, site.now + DAY, { title: 'Midterm', problems: 'exam', course: 1, sections: 'Monday' });
  await desk.goto('/admin/new-round');
  await desk.getByLabel('Quiz exam').check();
  await look(desk, 'round whose testcases are taken');
  await visit(look, desk, 'taken', '/admin/problems/exam');
  await send(desk, 'Preview', { 'Or paste one input': '1', 'Its answer': '2' });
  await look(desk, 'preview with a round to come');
  await visit(look, desk, 'moving', (await previewRoster(admin, 'username,section\nzoe,Friday')).location);
  for (const name of ['small', 'corners']) await done(editTestcase(admin, 'monocycle', name, { retired: 1 }));
  await visit(look, desk, 'weak', '/admin/problems/monocycle/strength');
}

/** A page that reloads itself would not hold still for a look. */
async function withoutReloads(page: Page): Promise<Page> {
  await page.route(/\/(submissions|rejudges)\/[\w-]+$/, async (route) => {
    const response = await route.fetch();
    const { refresh: _, ...headers } = response.headers();
    await route.fulfill({ response, headers });
  });
  return page;
}

export async function tourTroubledPages(site: TestJudge, look: Look): Promise<void> {
  const [admin, student] = [await site.admin('mender'), await site.user('unlucky')];
  await createProblem(admin, 'layout', { a: '1 2', b: '3' });
  await done(admin.post('/admin/problems/layout/settings', { published: 1, strict: 1 }));
  const page = await withoutReloads(await openPage(site, student));
  await visit(look, page, 'strict', (await student.submit('layout', { a: '1\n2', b: '4' })).json.url);
  await done(replaceInput(admin, 'layout', 'a', { input: 'new', answer: '5', earned: 'again' }));
  await visit(look, page, 'replaced', '/problems/layout');
  await page.goto(`/problems/abbott/lab?${new URLSearchParams({ case: 'Big\n1 1 E 6 6\n1 2 ER *\n0' })}`);
  await look(page, 'lab case that is too large');
  await page.goto(`/problems/abbott/lab?${new URLSearchParams({ case: 'A\n1 1 E 1 2\n0', output: 'A\n (1,1)' })}`);
  await look(page, 'lab case with a wrong output');
  await page.goto('/account');
  await page.context().clearCookies();
  await send(page, 'Make a token');
  await look(page, 'form sent after a logout');

  const desk = await withoutReloads(await openPage(site, admin));
  await desk.goto('/admin/problems/abbott');
  await desk.getByLabel('Input files').setInputFiles([file('1.in', 'Maze\n1 1 Q 2 2\n'), file('2.ans', 'Maze\n')]);
  await button(desk, 'Preview').click();
  await desk.locator('#refusal').waitFor();
  await look(desk, 'refused testcases');

  let fail = (_failure: Error): void => {};
  const stuck = new Promise<never>((_, reject) => {
    fail = reject;
  });
  const run = vi.spyOn(site.judge.pool, 'run').mockReturnValue(stuck);
  const rejudge = await done(admin.post('/admin/problems/layout/rejudge'));
  await visit(look, desk, 'running', rejudge);
  fail(new PoolFailure('A worker of the judge failed.'));
  await visit(look, desk, 'failed', rejudge, '/admin');
  await visit(look, desk, 'not judged', (await student.submit('layout', { b: '6' })).json.url);
  run.mockRestore();

  await desk.goto('/admin');
  await desk.getByLabel('Anyone can register').uncheck();
  await follow(button(desk, 'Save the settings'));
  await visit(look, page, 'closed', '/register');
}

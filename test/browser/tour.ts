// Visits every page of a new judge while it is empty, fills the judge, and visits them again.
import type { Page } from 'playwright-core';
import { HOUR, MINUTE } from '../../server/judge.js';
import { run as runAbbott } from '../solvers/abbott/programs.js';
import { run as runMonocycle } from '../solvers/monocycle/programs.js';
import { createRound, type Person, START, type TestJudge } from '../support/judge.js';
import { button, file, follow, openPage, send } from './chromium.js';
import { FIGURE, GRID, problemPackage, ROSTER, STATEMENT } from './materials.js';

/** Called with the page as it stands. */
export type Look = (page: Page, name: string) => Promise<void>;

const LONGEST_NAME = 'wolfeschlegelsteinhausenbergerdo';
const MONOCYCLE = '/admin/problems/monocycle';

export async function visit(look: Look, page: Page, state: string, ...paths: string[]): Promise<void> {
  for (const path of paths) {
    const response = await page.goto(path);
    if (!response?.ok()) throw new Error(`${path} answered ${response?.status()}`);
    await look(page, `${state} ${path}`);
  }
}

export async function tourEmptyPages(site: TestJudge, look: Look): Promise<void> {
  const visitor = await openPage(site);
  await visit(look, visitor, 'visitor', site.server.setupPath!, '/', '/leaderboard', '/register', '/login');
  await send(visitor, 'Log in', { 'User name': 'nobody', Password: 'not the password' });
  await look(visitor, 'refused login');
  await visitor.goto('/nowhere');
  await look(visitor, 'not found');

  const student = await openPage(site, await site.user('newcomer'));
  await visit(look, student, 'empty', '/problems/abbott', '/problems/abbott/lab', '/submissions');
  await student.goto('/account');
  await send(student, 'Revoke');
  await look(student, 'account with no token');
  await send(student, 'Make a token');
  await look(student, 'new token');

  const admin = await site.admin('founder');
  const page = await openPage(site, admin);
  await visit(look, page, 'empty', '/admin', '/admin/roster', '/admin/copies', '/admin/audit', '/admin/users?q=zzz');
  await visit(look, page, 'empty', '/admin/new-problem', '/admin/import-problem', '/admin/new-round');
  await admin.post('/admin/new-problem', { title: 'Sum', slug: 'sum' });
  await visit(look, page, 'empty', '/admin/problems/sum', '/admin/problems/sum/statement', '/problems/sum');
  const round = `/rounds/${await createRound(admin, START + 100 * HOUR, { title: 'Final' })}`;
  await visit(look, page, 'empty', `/admin${round}`, `${round}/leaderboard`);
  await visit(look, student, 'empty', round);
}

async function submitMistake(person: Person, problem: string, testcase: string, mistake: string): Promise<string> {
  const run = problem === 'abbott' ? runAbbott : runMonocycle;
  const { json } = await person.submit(problem, { [testcase]: run(await person.input(problem, testcase), mistake) });
  return `/submissions/${json.id}`;
}

export async function tourStudentPages(site: TestJudge, look: Look): Promise<void> {
  const [ada, other] = [await site.user('ada'), await site.user(LONGEST_NAME)];
  await other.solve('monocycle', 'small', 'corners', 'large');
  await other.submit('abbott', { corners: await ada.rightOutput('abbott', 'corners') });
  const submissions = [
    `/submissions/${(await ada.solve('abbott', 'small', 'corners')).json.id}`,
    await submitMistake(ada, 'abbott', 'large', 'visited-without-heading'),
    await submitMistake(ada, 'abbott', 'small', 'swaps-left-right'),
    await submitMistake(ada, 'monocycle', 'small', 'turn-advances-wheel'),
    await submitMistake(ada, 'monocycle', 'sample', 'ignores-colour'),
  ];
  const page = await openPage(site, ada);
  await visit(look, page, 'full', '/', '/leaderboard', '/submissions', ...submissions, '/problems/monocycle');
  await page.getByText('From the terminal').click();
  await button(page, 'Submit').click();
  await page.locator('#refusal').waitFor();
  await look(page, 'refused submission');
  await visit(look, page, 'full', '/problems/monocycle/lab?seed=1&size=6', '/problems/abbott/lab?seed=1&size=9');

  const admin = await site.admin('coach');
  const contest = { title: 'Spring contest', problems: ['abbott', 'monocycle'], scoring: 'icpc', closePractice: '' };
  const round = `/rounds/${await createRound(admin, START + HOUR, { ...contest, freezes: '2030-01-07T11:00' })}`;
  site.now = START + HOUR + 20 * MINUTE;
  await admin.post(`/admin${round}/announcements`, { text: 'A turn takes one second.\nGood luck!' });
  await admin.post(`/admin${round}/extensions`, { user: 'ada', until: '2030-01-07T14:00' });
  await other.submit(`${round}/problems/abbott`, { large: 'No idea' });
  await other.solve(`${round}/problems/abbott`, 'corners', 'large');
  site.now += 20 * MINUTE;
  await ada.solve(`${round}/problems/monocycle`, 'corners', 'large');
  site.now += 40 * MINUTE;
  await other.solve(`${round}/problems/monocycle`, 'corners');
  for (const text of ['Does a turn roll the wheel?', 'Is there lunch?']) await ada.post(`${round}/questions`, { text });
  await visit(look, page, 'running', `${round}/questions`, `${round}/projector`);
  await admin.post(`${round}/questions/1`, { answer: 'It does not.', to: 'all' });
  await visit(look, page, 'running', '/', round, `${round}/leaderboard`, `${round}/problems/monocycle`);
  const coach = await openPage(site, admin);
  const tabs = ['', '/grades', '/settings'].map((tab) => `/admin${round}${tab}`);
  await visit(look, coach, 'running', ...tabs, `${round}/questions`, '/submissions', '/admin/copies');
}

export async function tourAdminPages(site: TestJudge, look: Look): Promise<void> {
  const admin = await site.admin();
  const page = await openPage(site, admin);
  const tabs = ['/generate', '/strength', '/settings', '/testcases/small', '/testcases/large', ''];
  await visit(look, page, 'full', ...tabs.map((tab) => MONOCYCLE + tab));
  await page.getByLabel('Input files').setInputFiles([file('extra.in', GRID), file('notes.md', 'To do')]);
  await send(page, 'Preview');
  await look(page, 'testcase preview');

  await page.goto('/admin/import-problem');
  await page.getByLabel('Packages').setInputFiles(file('double.zip', await problemPackage()));
  await send(page, 'Preview');
  await look(page, 'package preview');
  await send(page, 'Import');
  const double = '/admin/problems/double';
  const fields = { title: 'Double it', statement: STATEMENT };
  await admin.upload(`${double}/statement`, { attachments: [['squares.svg', FIGURE]] }, fields);
  await admin.post(`${double}/settings`, { published: 1 });
  await visit(look, page, 'full', `${double}/statement`, '/problems/double');
  await (await site.user('li')).submit('double', { big: '42' });
  await admin.upload(`${double}/testcases/big/replace`, {}, { input: '21\n', answer: '43\n' });
  await page.goto(double);
  await send(page, 'Rejudge practice…');
  await button(page, 'Apply').waitFor();
  await look(page, 'rejudge');

  await page.goto('/admin/roster');
  await page.getByLabel('Roster file').setInputFiles(file('roster.csv', ROSTER));
  await send(page, 'Preview');
  await look(page, 'roster preview');
  await send(page, 'Import');
  await look(page, 'roster');
  await follow(button(page, 'Show links to print'));
  await look(page, 'sign-in links');
  await visit(look, await openPage(site), 'visitor', await page.locator('.url').first().innerText());
  await visit(look, page, 'full', '/admin', '/admin/users', '/admin/audit');
}

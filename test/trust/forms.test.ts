// Every form acts once, asks where it should, refuses an older page, and tells a logged-out sender how to keep their work.
import { expect, it } from 'vitest';
import { allProblems } from '../../server/problems/problems.js';
import { programsOf } from '../../server/problems/programs.js';
import { programCheckOf } from '../../server/workflows/program-check.js';
import { builds } from '../../server/workflows/programs.js';
import { rejudges } from '../../server/workflows/rejudge.js';
import type { Answer } from '../support/client.js';
import { type FilledForm, fillForm, type Typed } from '../support/page-form.js';
import { wordsOn } from '../support/page-text.js';
import { sharedJudge } from '../support/shared-judge.js';
import { ACCESS } from './access-table.js';
import { FORMS, NEXT, OLD_LINK, SETUP_LINK } from './form-table.js';

/** No page sends a form there any more. */
const WITHOUT_FORM = ['POST /sign-in/:secret'];
const OPEN_TO_VISITORS = /^\/(login|register|setup|sign-in|logout)/;

// The table's one program is its own line of JavaScript, so the test needs no bubblewrap.
const site = await sharedJudge({ pool: { sandbox: false } });
const browser = site.visitor();
const pages = new Map([[SETUP_LINK, site.server.setupPath]]);
const actions: string[] = [];

const writes = () => site.judge.db.get<{ count: number }>('SELECT total_changes() AS count').count;
const audited = () => site.judge.db.all<{ action: string }>('SELECT action FROM audit').map(({ action }) => action);
const send = ({ action, body }: FilledForm, client = browser) => client.send(action, { method: 'POST', body });

/** Some forms only start their work. */
function workFinished(): Promise<unknown> {
  const checks = allProblems(site.judge).filter(({ solver }) => programsOf(site.judge, solver).length > 0);
  const work = [...rejudges.all(site.judge), ...builds.all(site.judge)].map(([, one]) => one);
  return Promise.all(
    [...work, ...checks.map((problem) => programCheckOf(site.judge, problem))].map((one) => one.finished),
  );
}

async function filled(path: string, button: string, typed?: Typed): Promise<FilledForm> {
  return fillForm(await browser.get(path), path, button, typed);
}

async function refused(form: FilledForm, status: number, client = browser): Promise<Answer> {
  const before = audited();
  const answer = await send(form, client);
  expect([answer.status, audited()], wordsOn(answer)).toEqual([status, before]);
  return answer;
}

/** The form of the page that asks, by its first button. */
async function agreed(form: FilledForm): Promise<FilledForm> {
  const question = await refused(form, 428);
  return fillForm(question, form.action, /name="confirmed"[^>]*>([^<]*)/.exec(question.text)[1]);
}

/** Lets another tab save first. The form that comes back must hold the work of both. */
async function overtaken(form: FilledForm, path: string, button: string, typed: Typed, meanwhile: Typed) {
  expect((await send(await filled(path, button, meanwhile))).status).toBe(303);
  await workFinished();
  const texts = Object.entries(typed).filter(([, value]) => !(value instanceof File));
  for (const name of Object.keys(typed)) if (typed[name] instanceof File) form.body.delete(name);
  const page = await refused(form, 409);
  expect(page.text.match(/(?<=id="changed-)\w+/g)).toEqual(Object.keys(meanwhile));
  const { body } = fillForm(page, path, button);
  for (const [name, value] of [...texts, ...Object.entries(meanwhile)])
    expect(body.getAll(name)).toContain(String(value));
  return fillForm(page, path, button, typed);
}

async function actsOnce(form: FilledForm): Promise<void> {
  const [cookies, earlier] = [new Map(browser.cookies), audited().length];
  const [first, second] = await Promise.all([send(form), send(form)]);
  expect([first.status, second.status, second.location], wordsOn(first)).toEqual([303, 303, first.location]);
  expect(audited().slice(earlier)).toEqual([...new Set(audited().slice(earlier))]);
  await workFinished();
  const result = await browser.get(first.location);
  expect(result.status).toBeLessThan(400);

  // A browser that never got the first answer still has its old cookies.
  const before = writes();
  browser.cookies = cookies;
  expect((await send(form)).location).toBe(first.location);
  expect(wordsOn(await browser.get(first.location))).toBe(wordsOn(result));
  // A submission's repeat may only bring its arrival time forward.
  if (!form.action.endsWith('/submissions')) expect(writes()).toBe(before);

  pages.set(NEXT, first.location);
  const secret = /\/sign-in#(\w+)/.exec(result.text)?.[1];
  if (secret) pages.set(OLD_LINK, `/sign-in/${secret}`);
}

for (const row of FORMS) {
  if (typeof row === 'function') continue;
  const [page, button, typed = {}, { asks, meanwhile, reads } = {}] = row;
  it(`"${button}" on ${page}`, async () => {
    const step = FORMS[FORMS.indexOf(row) - 1];
    if (typeof step === 'function') await step(site);
    const path = pages.get(page) ?? page;
    let form = await filled(path, button, typed);
    actions.push(form.action.split(/[?#]/)[0]);
    if (!OPEN_TO_VISITORS.test(form.action))
      expect((await refused(form, 401, site.visitor())).text).toContain('Log in, in a new tab');
    if (meanwhile) form = await overtaken(form, path, button, typed, meanwhile);
    if (asks) form = await agreed(form);
    if (reads) expect((await Promise.all([send(form), send(form)])).map(({ status }) => status)).toEqual([200, 200]);
    else await actsOnce(form);
  });
}

it('has a row for every form', () => {
  const routes = Object.keys(ACCESS).filter(
    (route) => /^POST (?!\/api\/)/.test(route) && !WITHOUT_FORM.includes(route),
  );
  const isTried = (route: string) =>
    actions.some((action) => new RegExp(`^${route.slice('POST '.length).replace(/:\w+/g, '[^/]+')}$`).test(action));
  expect(routes.filter((route) => !isTried(route))).toEqual([]);
});

// What a teacher does elsewhere must not spoil a round: other rounds, publishing, a new roster.
import { beforeEach, describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../../server/judge.js';
import { editTestcase, replaceInput } from '../../support/authoring.js';
import {
  addQuiz,
  addTestcase,
  enrol,
  importRoster,
  previewRoster,
  RIGHT,
  setRound,
  tableOf,
  worked,
} from '../../support/classroom.js';
import type { Fields } from '../../support/client.js';
import { createRound, START } from '../../support/judge.js';
import { wordsOn } from '../../support/page-text.js';
import { sharedClass } from '../../support/shared-judge.js';

const { site, admin, ada, bob } = await sharedClass();

async function scored(round: number, slug: string): Promise<string[]> {
  const { testcases } = (await admin.get(`/api/v1/rounds/${round}/problems/${slug}`)).json;
  return testcases.filter(({ sample }) => !sample).map(({ name }) => name);
}

/** The values of the boxes that a form comes with ticked. */
async function ticked(form: string, name: string): Promise<string[]> {
  const boxes = (await admin.get(form)).text.matchAll(new RegExp(`name="${name}" value="(\\d+)" checked`, 'g'));
  return [...boxes].map(([, value]) => value!);
}

/** Sets a round with the testcases that the form proposes. */
async function propose(startsAt: number, problems: string, form = '/admin/new-round'): Promise<number> {
  return createRound(admin, startsAt, { problems, testcases: await ticked(form, 'testcases') });
}

async function preview(slug: string, name: string): Promise<string> {
  const fields = { name, use: 'rounds', input: name, answer: name };
  return (await worked(admin.upload(`/admin/problems/${slug}/testcases`, {}, fields))).location;
}

const change = (slug: string, name: string, fields: Fields) => editTestcase(admin, slug, name, fields);

beforeEach(() => {
  site.now = START - HOUR;
});

describe('a shared testcase', () => {
  test('is proposed for one round only, while personal ones are for all', async () => {
    await addQuiz(admin, 'once', { exam: 10 });
    const exam = await propose(START + DAY, 'once');
    expect(wordsOn(await admin.get('/admin/new-round'))).toContain('exam (10) kept for rounds It is also in');
    await expect(propose(START, 'once')).rejects.toThrow('Tick at least one testcase of Quiz once');

    await worked(admin.post(await preview('once', 'homework')));
    const homework = await propose(START, 'once');
    expect([await scored(homework, 'once'), await scored(exam, 'once')]).toEqual([['homework'], ['exam']]);
    const copy = await propose(START, 'once', `/admin/new-round?like=${homework}`);
    expect(await scored(copy, 'once')).toEqual(['homework']);

    await propose(START, 'abbott');
    expect(await scored(await propose(START, 'abbott'), 'abbott')).toEqual(['corners', 'large']);
  });

  test('that is new goes to the only coming round, or else where the admin says', async () => {
    await addQuiz(admin, 'later', { a: 10 });
    const homework = await propose(START, 'later');
    expect(await ticked(await preview('later', 'x'), 'rounds')).toEqual([`${homework}`]);
    await addTestcase(admin, 'later', 'b', { use: 'rounds' });
    const exam = await createRound(admin, START + DAY, { problems: 'later' });
    await addTestcase(admin, 'later', 'spare', { use: 'rounds' });
    const draft = await preview('later', 'secret');
    expect(await ticked(draft, 'rounds')).toEqual([]);
    await worked(admin.post(draft, { rounds: exam }));
    expect([await scored(homework, 'later'), await scored(exam, 'later')]).toEqual([
      ['a', 'b'],
      ['a', 'b', 'secret'],
    ]);
  });

  test("does not come into a running round with that round's edits", async () => {
    await addQuiz(admin, 'exam', { a: 10 });
    const { id, send, previewRejudge } = await setRound(site, admin, { problems: 'exam' });
    await send(ada, 1, 'exam', { a: RIGHT });
    await addTestcase(admin, 'exam', 'secret', { use: 'rounds' });
    await worked(change('exam', 'a', { points: 15 }));
    const rejudge = await previewRejudge('exam');
    expect(wordsOn(await admin.get(rejudge))).toContain('will be worth 15 points instead of 10');
    await worked(admin.post(rejudge));
    expect(await scored(id, 'exam')).toEqual(['a']);
  });

  test('keeps its input in a closed round, and comes back to it after being retired', async () => {
    await addQuiz(admin, 'over', { a: 10, b: 20 });
    const { url, send, board, previewRejudge } = await setRound(site, admin, { problems: 'over' });
    await send(ada, 1, 'over', { a: RIGHT, b: RIGHT });
    site.now = START + 3 * HOUR;
    await worked(replaceInput(admin, 'over', 'a', { input: 'for the exam', answer: 'new', earned: 'again' }));
    for (const [retired, row] of [
      ['1', '1 ada 10'],
      ['', '1 ada 30'],
    ]) {
      await worked(change('over', 'b', { retired }));
      await worked(admin.post(await previewRejudge('over')));
      expect([await board(), await bob.input(`${url}/problems/over`, 'a')]).toEqual([[row], 'question over a\n']);
    }
    expect((await admin.get('/admin/problems/over/testcases/a')).text).toContain(`/admin${url}/problems/over/rejudge`);
  });

  test.each([
    ['deleted', ({ manage }) => manage('delete')],
    ['changed', ({ edit }) => edit({ problems: 'abbott' })],
  ])('is not proposed again when the round that handed it out is %s', async (slug, undo) => {
    await addQuiz(admin, slug, { a: 10 });
    const round = await setRound(site, admin, { problems: slug });
    site.now = START;
    await worked(undo(round));
    await expect(propose(START + DAY, slug)).rejects.toThrow('Tick at least one');
  });

  test('that is unticked in a running round stays secret until that edit is applied', async () => {
    await addQuiz(admin, 'dropped', { a: 10, b: 10 });
    const { url, edit, previewRejudge } = await setRound(site, admin, { problems: 'dropped' });
    site.now = START;
    await worked(edit({ testcases: (await ticked(`/admin${url}/settings`, 'testcases')).slice(0, -1) }));
    expect((await change('dropped', 'b', { use: 'sample' })).status).toBe(400);
    await worked(admin.post(await previewRejudge('dropped')));
    await worked(change('dropped', 'b', { use: 'sample' }));
  });

  test.each([
    ['coming', START - 1],
    ['running', START],
  ])('of a %s round can be neither published, opened for practice nor made a sample', async (slug, now) => {
    await addQuiz(admin, slug, {});
    await addTestcase(admin, slug, 'a', { use: 'practice' });
    const { id } = await setRound(site, admin, { problems: slug });
    site.now = now;
    const publish = () => admin.post(`/admin/problems/${slug}/settings`, { published: 1 });
    const refusal = '"Week 1" scores "a" and has not closed';
    expect(wordsOn(await publish())).toContain(refusal);
    await worked(change(slug, 'a', { use: 'rounds' }));
    await worked(publish());
    for (const use of ['practice', 'sample']) expect(wordsOn(await change(slug, 'a', { use }))).toContain(refusal);
    expect(await scored(id, slug)).toEqual(['a']);
    site.now = START + 3 * HOUR;
    await worked(change(slug, 'a', { use: 'practice' }));
  });
});

describe('a new roster', async () => {
  await addQuiz(admin, 'quiz', { a: 10 });
  const MONDAY = { problems: 'quiz', who: 'sections', sections: 'Monday', board: 'participants' };

  test('leaves those who change section in the rounds that have started, and in no later one', async () => {
    await enrol(admin, 'Monday', ada, bob);
    const { url, send, board } = await setRound(site, admin, MONDAY);
    const later = await createRound(admin, START + DAY, MONDAY);
    await send(ada, 1, 'quiz', { a: RIGHT });
    const { location } = await previewRoster(admin, 'username,section\nada,Friday');
    expect(wordsOn(await admin.get(location))).toContain('1 student will no longer take part in “Week 1”');
    for (const section of ['Friday', 'Sunday']) await enrol(admin, section, ada, bob);
    expect(await board(bob)).toEqual(['1 ada 10']);
    const grades = tableOf(await admin.get(`/admin${url}/grades.csv?shape=moodle`)).slice(1);
    expect(grades.map((row) => `${row[2]} ${row[4]}`)).toEqual(['ada 10', 'bob 0']);
    expect((await ada.get(`/rounds/${later}`)).status).toBe(404);
    expect(wordsOn(await admin.get(`/admin/rounds/${later}`))).toContain('Nobody takes part yet');
  });

  test("gives a student no 0 in their new section's finished rounds", async () => {
    await enrol(admin, 'Monday', bob);
    await enrol(admin, 'Friday', ada);
    const { url } = await setRound(site, admin, MONDAY);
    site.now = START + DAY;
    await enrol(admin, 'Monday', ada);
    expect(tableOf(await admin.get(`/admin${url}/grades.csv`)).map(([name]) => name)).toEqual(['Username', 'bob']);
  });

  test.each([
    ['Monday and Friday', 'Monday', 200],
    ['Sunday, Monday, and Friday', 'Monday and Friday', 200],
    ['Arts and Crafts 1 and Arts and Crafts 2', 'Arts and Crafts 2', 200],
    ['Monday evening and Friday', 'Monday', 404],
  ])('with the section "%s" gets from a round for "%s" %i', async (section, sections, status) => {
    const { url } = await setRound(site, admin, { ...MONDAY, sections });
    await importRoster(admin, `username,section\nada,"${section}"`, { taken: '2 keep' });
    expect((await ada.get(url)).status).toBe(status);
  });
});

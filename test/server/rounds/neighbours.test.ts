// What a teacher does elsewhere must not spoil a round: other rounds, publishing, uploading again.
import { beforeEach, describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../../server/judge.js';
import { correctAnswer, createProblem, editTestcase, replaceInput } from '../../support/authoring.js';
import { addQuiz, addTestcase, RIGHT, setRound, unzipped, worked } from '../../support/classroom.js';
import type { Fields } from '../../support/client.js';
import { createRound, START } from '../../support/judge.js';
import { wordsOn } from '../../support/page-text.js';
import { sharedClass } from '../../support/shared-judge.js';
import { zipOf } from '../files/samples.js';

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
    expect(wordsOn(await admin.get('/admin/new-round'))).toContain('exam (10) kept for rounds It is kept secret for');
    await expect(propose(START, 'once')).rejects.toThrow('Tick at least one testcase of Quiz once');

    await worked(admin.post(await preview('once', 'homework')));
    const homework = await propose(START, 'once');
    expect([await scored(homework, 'once'), await scored(exam, 'once')]).toEqual([['homework'], ['exam']]);
    const copy = () => propose(START + DAY, 'once', `/admin/new-round?like=${homework}`);
    await expect(copy()).rejects.toThrow('This would give it away');
    site.now = START;
    expect(await scored(await copy(), 'once')).toEqual(['homework']);

    await propose(START, 'abbott');
    expect(await scored(await propose(START, 'abbott'), 'abbott')).toEqual(['corners', 'large']);
  });

  test('that is new goes to the only coming round, or else where the admin says', async () => {
    await addQuiz(admin, 'later', { a: 10 });
    const homework = await propose(START, 'later');
    expect(await ticked(await preview('later', 'x'), 'rounds')).toEqual([`${homework}`]);
    await addTestcase(admin, 'later', 'b', { use: 'rounds' });
    await worked(admin.post(await preview('later', 'c'), { rounds: '' }));
    const exam = await propose(START + DAY, 'later');
    await addTestcase(admin, 'later', 'spare', { use: 'rounds' });
    const draft = await preview('later', 'secret');
    expect(await ticked(draft, 'rounds')).toEqual([]);
    await worked(admin.post(draft, { rounds: exam }));
    expect([await scored(homework, 'later'), await scored(exam, 'later')]).toEqual([
      ['a', 'b'],
      ['c', 'secret'],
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
    await worked(edit({ testcases: (await ticked(`/admin${url}/settings`, 'testcases')).slice(0, 1) }));
    expect((await change('dropped', 'b', { use: 'sample' })).status).toBe(409);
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

describe('a known input', () => {
  const upload = (slug: string, input: string, use: string) =>
    admin.upload(`/api/v1/problems/${slug}/testcases`, {}, { name: 'again', use, input, answer: 'a right' });

  test('that a running round scores cannot come back as a sample after it has been replaced', async () => {
    await addQuiz(admin, 'replaced', { a: 10 });
    await setRound(site, admin, { problems: 'replaced' });
    site.now = START;
    await worked(replaceInput(admin, 'replaced', 'a', { input: 'new', answer: 'new' }));
    for (const input of ['question replaced a\n', 'question replaced a\r\n\r\n'])
      expect((await upload('replaced', input, 'sample')).json.detail).toContain('would give it away as a sample');
  });

  test('stays known when its testcase is retired and it is uploaded again for rounds', async () => {
    await createProblem(admin, 'retired', { a: 'a right' });
    await worked(change('retired', 'a', { retired: 1 }));
    await worked(upload('retired', 'input of a', 'rounds'));
    expect(wordsOn(await admin.get('/admin/new-round'))).toContain(
      'again (10) kept for rounds Known: students have had it in practice',
    );
    await expect(propose(START, 'retired')).rejects.toThrow('Tick at least one');
  });

  test("of last year's homework, published and hidden again, is marked and can be set for a new class", async () => {
    await addQuiz(admin, 'yearly', { a: 10 });
    await setRound(site, admin, { problems: 'yearly', title: 'Last year' });
    site.now = START + DAY;
    await worked(change('yearly', 'a', { use: 'practice' }));
    for (const published of [1, '']) await worked(admin.post('/admin/problems/yearly/settings', { published }));
    const form = (await admin.get('/admin/new-round')).text;
    const [, id, label] = /value="yearly".*?name="testcases" value="(\d+)"(.*?)<\/label>/s.exec(form)!;
    expect(label).toMatch(/^>.*Known: students have had it in “Last year” from 7 Jan 2030.* and practice from 8 Jan/s);
    const round = await createRound(admin, START + 2 * DAY, { problems: 'yearly', testcases: id! });
    expect(await scored(round, 'yearly')).toEqual(['a']);
    expect((await admin.post('/admin/problems/yearly/settings', { published: 1 })).status).toBe(409);
  });

  test('is kept secret, and then known, in a problem that has been imported under another short name', async () => {
    const input = 'a long input '.repeat(10);
    await addQuiz(admin, 'original', {});
    await worked(upload('original', input, 'practice'));
    const exported = Object.entries(await unzipped(await admin.get('/admin/problems/original/export')));
    const zip = await zipOf(
      Object.fromEntries(exported.map(([name, text]) => [name.replace('original', 'twin'), text])),
    );
    await propose(START, 'original');
    await worked(correctAnswer(admin, 'original', 'again', 'another answer'));
    const { json } = await admin.upload('/api/v1/problems', { files: [['twin.zip', zip]] }, { published: 'true' });
    expect(json.problems[0].notes.join(' ')).toContain('would give it away in practice through the problem twin');
    expect((await ada.get('/problems/twin')).status).toBe(404);
    site.now = START + DAY;
    await expect(propose(START + DAY, 'twin')).rejects.toThrow('Tick at least one');
  });

  test('is not known if its round is deleted before the start', async () => {
    await addQuiz(admin, 'unused', { a: 10 });
    await worked(admin.post(`/admin/rounds/${await propose(START, 'unused')}/delete`));
    site.now = START + DAY;
    expect(await scored(await propose(START + DAY, 'unused'), 'unused')).toEqual(['a']);
  });
});

test('students are told of a new input only when theirs changes, and then it costs nothing to be out of date', async () => {
  await addQuiz(admin, 'told', { a: 10 });
  const { url, send, board, previewRejudge } = await setRound(site, admin, { problems: 'told', scoring: 'icpc' });
  const replace = (text: string) => worked(replaceInput(admin, 'told', 'a', { input: text, answer: `a ${text}` }));
  const told = async () => wordsOn(await ada.get(`${url}/problems/told`)).includes('was replaced');
  await replace('second');
  site.now = START;
  const { location } = await replace('third');
  expect(wordsOn(await admin.get(location))).toContain('Pending for Quiz told in "Week 1": a has a new input');
  expect([await told(), await ada.input(`${url}/problems/told`, 'a')]).toEqual([false, 'second\n']);
  await worked(admin.post(await previewRejudge('told')));
  expect(await told()).toBe(true);
  expect(await send(ada, 1, 'told', { a: 'second' })).toMatchObject({
    counted: false,
    results: [{ verdict: 'wrong-answer' }],
  });
  await send(ada, 2, 'told', { a: 'third' });
  expect(await board()).toEqual(['1 ada 1 2']);
});

test('new flags wait in a round until its rejudge, which takes every testcase and shows changed minutes', async () => {
  await addQuiz(admin, 'flags', { a: 10, b: 10 });
  const { send, board, url, previewRejudge } = await setRound(site, admin, { problems: 'flags', scoring: 'icpc' });
  await send(ada, 1, 'flags', { a: 'RIGHT', b: 'RIGHT' });
  await worked(admin.post('/admin/problems/flags/settings', { flags: 'case_sensitive' }));
  await send(bob, 2, 'flags', { a: 'RIGHT', b: 'RIGHT' });
  for (const person of [ada, bob]) await send(person, 3, 'flags', { a: RIGHT, b: RIGHT });
  expect(await board()).toEqual(['1 ada 1 1', '2 bob 1 2']);
  expect(wordsOn(await admin.get(`/admin${url}`))).toContain('pending outputs are checked by other rules');
  const preview = await previewRejudge('flags');
  expect(wordsOn(await admin.get(preview))).toContain('ada rank 1, score 1, 1 minute rank 1, score 1, 23 minutes');
  await worked(admin.post(preview));
  expect(await board()).toEqual(['1 ada 1 23', '1 bob 1 23']);
});

describe("a closed round cannot give away a coming round's input", () => {
  const examAfter = (slug: string) => propose(START + 9 * DAY, slug);
  const inputIn = async (url: string, slug: string, name: string) =>
    (await ada.get(`${url}/problems/${slug}/testcases/${name}/input`)).text;

  test('by an extension, which leaves its inputs and points as they were', async () => {
    await addQuiz(admin, 'extended', { a: 10 });
    const { url, manage, send, board, previewRejudge } = await setRound(site, admin, { problems: 'extended' });
    await send(ada, 1, 'extended', { a: RIGHT });
    site.now = START + DAY;
    await worked(replaceInput(admin, 'extended', 'a', { input: 'next year', answer: 'new', earned: 'again' }));
    await worked(manage('extensions', { user: 'bob', until: '2030-01-10T00:00' }));
    await worked(admin.post(await previewRejudge('extended')));
    expect([await inputIn(url, 'extended', 'a'), await board()]).toEqual(['question extended a\n', ['1 ada 10']]);
  });

  test('by being opened for practice after an input was replaced', async () => {
    await addQuiz(admin, 'opened', { a: 10, b: 10 });
    const { manage } = await setRound(site, admin, { problems: 'opened' });
    site.now = START + DAY;
    await worked(replaceInput(admin, 'opened', 'a', { input: 'next year', answer: 'new' }));
    await worked(manage('practice'));
    expect(await inputIn('', 'opened', 'a')).toContain('no such testcase');
    expect(await inputIn('', 'opened', 'b')).toBe('question opened b\n');
  });

  test('by its edits, once a later end has opened it again', async () => {
    await addQuiz(admin, 'again', { a: 10 });
    const { url, edit, previewRejudge } = await setRound(site, admin, { problems: 'again' });
    site.now = START + DAY;
    await worked(replaceInput(admin, 'again', 'a', { input: 'for the exam', answer: 'new' }));
    await examAfter('again');
    expect(wordsOn(await edit({ ends: '2030-01-10T00:00' }))).toMatch(/give it away in "Week 1" \(starting 7 Jan/);
    await worked(admin.post(await previewRejudge('again')));
    expect(await inputIn(url, 'again', 'a')).toBe('question again a\n');
  });

  test('by a testcase that was added to it and never applied', async () => {
    await addQuiz(admin, 'unapplied', { a: 10 });
    const { id, url, previewRejudge } = await setRound(site, admin, { problems: 'unapplied' });
    site.now = START + HOUR;
    await worked(admin.post(await preview('unapplied', 'secret'), { rounds: id }));
    site.now = START + DAY;
    await examAfter('unapplied');
    await admin.post(await previewRejudge('unapplied'));
    expect(await inputIn(url, 'unapplied', 'secret')).toContain('no such testcase');
  });

  test('by getting its problem', async () => {
    const { edit } = await setRound(site, admin, { problems: 'abbott' });
    site.now = START + DAY;
    await addQuiz(admin, 'added', { a: 10 });
    await examAfter('added');
    expect(wordsOn(await edit({ problems: ['abbott', 'added'] }))).toContain('This would give it away');
  });
});

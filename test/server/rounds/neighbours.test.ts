// What a teacher does elsewhere must not spoil a round: other rounds, publishing, a new roster.
import { describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../../server/judge.js';
import {
  addQuiz,
  addTestcase,
  enrol,
  importRoster,
  RIGHT,
  setRound,
  tableOf,
  worked,
} from '../../support/classroom.js';
import { createRound, roundFields, START } from '../../support/judge.js';
import { wordsOn } from '../../support/page-text.js';
import { sharedClass } from '../../support/shared-judge.js';

const { site, admin, ada, bob } = await sharedClass();

async function scored(round: number, slug: string): Promise<string[]> {
  const { testcases } = (await admin.get(`/api/v1/rounds/${round}/problems/${slug}`)).json;
  return testcases.filter(({ sample }) => !sample).map(({ name }) => name);
}

describe('a shared testcase', () => {
  test('stays with the first round that has it, unless the teacher shares it', async () => {
    await addQuiz(admin, 'once', { a: 10 });
    const own = { problems: 'once', reuse: '' };
    const first = await setRound(site, admin, own);
    expect((await admin.get('/admin/new-round')).text).not.toMatch(/name="reuse"[^>]* checked/);
    const refused = await admin.post('/admin/new-round', roundFields(START + DAY, own));
    expect(wordsOn(refused)).toMatch(/another round has 1 of them.*Other rounds have every testcase of Quiz once/);

    const second = await createRound(admin, START + DAY, { ...own, reuse: 1 });
    await worked(first.edit({ title: 'Renamed' }));
    expect([await scored(first.id, 'once'), await scored(second, 'once')]).toEqual([['a'], ['a']]);

    site.now = START;
    await addTestcase(admin, 'once', 'b', { use: 'rounds' });
    await worked(admin.post(`/admin/rounds/${second}/settings`, roundFields(START + DAY, own)));
    expect([await scored(first.id, 'once'), await scored(second, 'once')]).toEqual([['a'], ['b']]);
  });

  test("for a later round does not come into a running one with that one's edits", async () => {
    await addQuiz(admin, 'exam', { a: 10 });
    const homework = await setRound(site, admin, { problems: 'exam', reuse: '' });
    await homework.send(ada, 1, 'exam', { a: RIGHT });
    await addTestcase(admin, 'exam', 'secret', { use: 'rounds' });
    const final = await createRound(admin, START + DAY, { problems: 'exam', reuse: '' });
    await worked(admin.post('/admin/problems/exam/testcases/a', { name: 'a', points: 15 }));
    const preview = await homework.previewRejudge('exam');
    expect(wordsOn(await admin.get(preview))).toContain('will be worth 15 points instead of 10');
    await worked(admin.post(preview));
    expect([await scored(homework.id, 'exam'), await scored(final, 'exam')]).toEqual([['a'], ['secret']]);
  });

  test('that is added after the deadline does not come into that round', async () => {
    await addQuiz(admin, 'over', { a: 10 });
    const { id, previewRejudge } = await setRound(site, admin, { problems: 'over', lateHours: 24 });
    site.now = START + 3 * HOUR;
    await addTestcase(admin, 'over', 'b', { use: 'rounds' });
    await worked(admin.post(await previewRejudge('over')));
    expect(await scored(id, 'over')).toEqual(['a']);
  });

  test('is not lost to a coming round by publishing its problem', async () => {
    await addQuiz(admin, 'early', {});
    await addTestcase(admin, 'early', 'a', { use: 'practice' });
    const { id } = await setRound(site, admin, { problems: 'early' });
    const publish = () => admin.post('/admin/problems/early/settings', { published: 1 });
    expect(wordsOn(await publish())).toContain('"Week 1" is to score testcases such as "a"');
    await worked(admin.post('/admin/problems/early/testcases/a', { name: 'a', use: 'rounds' }));
    await worked(publish());
    expect(await scored(id, 'early')).toEqual(['a']);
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
    for (const section of ['Friday', 'Sunday']) await enrol(admin, section, ada, bob);
    expect(await board(bob)).toEqual(['1 ada 10']);
    const grades = tableOf(await admin.get(`/admin${url}/grades.csv?shape=moodle`)).slice(1);
    expect(grades.map((row) => `${row[2]} ${row[4]}`)).toEqual(['ada 10', 'bob 0']);
    expect((await ada.get(`/rounds/${later}`)).status).toBe(404);
  });

  test.each([
    ['Monday and Friday', 200],
    ['Sunday, Monday, and Friday', 200],
    ['Monday evening and Friday', 404],
  ])('with the section "%s" gets %i from a round for Monday', async (section, status) => {
    const { url } = await setRound(site, admin, MONDAY);
    await importRoster(admin, `username,section\nada,"${section}"`, { taken: '2 keep' });
    expect((await ada.get(url)).status).toBe(status);
  });
});

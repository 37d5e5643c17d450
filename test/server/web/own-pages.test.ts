import { expect, test, vi } from 'vitest';
import { HOUR } from '../../../server/judge.js';
import { addQuiz, enrol, RIGHT, setRound, WRONG, worked } from '../../support/classroom.js';
import { START } from '../../support/judge.js';
import { rowsOn, wordsOn } from '../../support/page-text.js';
import { sharedClass } from '../../support/shared-judge.js';

const { site, admin, ada, bob } = await sharedClass();

test("a student's kept pages equal fresh ones after each thing that changes them", async () => {
  await enrol(admin, 'A', ada, bob);
  await addQuiz(admin, 'kept', { a: 10, b: 10 });
  const settings = { problems: 'kept', kind: 'homework', course: 1, lateHours: 2, latePercent: 50, markPoints: 5 };
  const round = await setRound(site, admin, settings);
  const paths = ['/', '/grades', '/submissions', `${round.url}/problems/kept`];
  const pagesAt = (query: string) => Promise.all(paths.map(async (path) => wordsOn(await ada.get(path + query))));
  const atHour = (hour: number) => () => {
    site.now = START + hour * HOUR;
  };
  const steps: Record<string, () => unknown> = {
    'the start': atHour(0),
    'a wrong output': () => round.send(ada, 1, 'kept', { a: WRONG }),
    'a rejudge': async () => {
      await worked(admin.upload('/admin/problems/kept/testcases/a/answer', { correction: [['a.ans', `a ${WRONG}`]] }));
      await pagesAt('');
      await worked(admin.post(await round.previewRejudge('kept')));
    },
    'the deadline': atHour(3),
    'a late output': () => round.send(ada, 200, 'kept', { b: RIGHT }),
    'an extension': () => worked(round.manage('extensions', { user: 'ada', until: '2030-01-07T15:00' })),
    'the end of the extension': atHour(6),
    'the end of its late window': atHour(8),
    'released marks': () => worked(round.manage('release', { confirmed: 'yes' })),
    'a mark': () => worked(admin.post(`/admin${round.url}/students/${ada.id}`, { points: 3, comment: 'Neat' })),
    'an override': () => worked(round.manage('grades', { user: 'ada', grade: 7, reason: 'Oral exam' })),
    'an excuse': () => worked(round.manage('grades', { user: 'ada', excuse: 1, reason: 'Ill' })),
    'a new title': () => worked(round.edit({ title: 'Renamed' })),
    'an archived course': () => worked(admin.post('/admin/courses/1/archive', { archived: 1, confirmed: 'yes' })),
  };
  let before = await pagesAt('');
  for (const [name, step] of Object.entries(steps)) {
    await step();
    const kept = await pagesAt('');
    // Nothing is kept for an address that has not been opened before.
    expect(kept, name).toEqual(await pagesAt(`?after=${name}`));
    expect(kept, name).not.toEqual(before);
    before = kept;
  }
});

test('the home page counts down from the time at which it is sent', async () => {
  await addQuiz(admin, 'timed', { a: 10 });
  await setRound(site, admin, { problems: 'timed' });
  const cy = await site.user('cy');
  for (const left of [5000, 1]) {
    site.now = START - left;
    expect((await cy.get('/')).text).toContain(`data-countdown="${left}"`);
  }
});

test('a problem lists its testcases fifty at a time, under the total of all', async () => {
  await worked(admin.post('/admin/new-problem', { slug: 'many', title: 'Many' }));
  const names = Array.from({ length: 60 }, (_, index) => `t${index + 10}`);
  const files = names.flatMap((name) => ['in', 'ans'].map((kind) => [`${name}.${kind}`, `${name} ${kind}`]));
  await worked(admin.upload('/api/v1/problems/many/testcases', { files }, { use: 'practice', points: 1 }));
  await worked(admin.post('/admin/problems/many/settings', { published: 1 }));
  await worked(bob.submit('many', { t10: 't10 ans', t69: 't69 ans' }));

  const [first, second] = [await bob.get('/problems/many'), await bob.get('/problems/many?page=2')];
  expect(first.text).toContain('#testcases" rel="next"');
  const listed = [first, second].map((page) => rowsOn(page).filter(([name]) => name.endsWith('.in')));
  expect(listed.map((rows) => rows.length)).toEqual([50, 10]);
  expect(listed[1].at(-1)).toEqual(['t69.in', '1', 'Accepted']);
  for (const page of [first, second]) expect(wordsOn(page)).toContain('Total 60 2 points');
  expect(rowsOn(await bob.get('/problems/many?page=9'))).toEqual(rowsOn(second));
});

test('a table is not kept past an edit that is made while its page waits for pictures', async () => {
  await site.restart();
  const { pool } = site.judge;
  const { run } = pool;
  vi.spyOn(pool, 'run').mockImplementationOnce(async (...task) => {
    await worked(admin.post('/admin/problems/monocycle/testcases/large', { name: 'huge', points: 7, use: 'practice' }));
    return run(...task);
  });
  await ada.get('/problems/monocycle');
  expect(wordsOn(await ada.get('/problems/monocycle'))).toContain('huge.in');
});

import { expect, it, vi } from 'vitest';
import { MINUTE } from '../../../server/judge.js';
import { storeAnswer } from '../../../server/testcases/versions.js';
import { pack } from '../../../solvers/packed.js';
import {
  boardOf,
  correctAnswer,
  createProblem,
  done,
  editTestcase,
  previewRejudge,
  replaceInput,
  verdictsOf,
} from '../../support/authoring.js';
import { START } from '../../support/judge.js';
import { rowsOn, wordsOn } from '../../support/page-text.js';
import { sharedClass } from '../../support/shared-judge.js';

const { site, admin, ada, bob } = await sharedClass();

const correct = (slug: string, name: string, answer: string) => done(correctAnswer(admin, slug, name, answer));

it('previews what a corrected answer file changes, and applied is as if it had been right from the start', async () => {
  await createProblem(admin, 'typo', { a: '41' });
  const wronged = await ada.submit('typo', { a: '42' });
  site.now += MINUTE;
  await bob.submit('typo', { a: '41' });
  expect(await correct('typo', 'a', '42')).toContain('done=corrected');
  site.now += MINUTE;
  expect(verdictsOf(await ada.submit('typo', { a: '42' }))).toEqual(['wrong-answer']);
  expect(wordsOn(await admin.get('/admin'))).toContain('Pending for typo in practice: a has a corrected answer');

  const dropped = await previewRejudge(site, admin, 'typo');
  expect(rowsOn(await admin.get(dropped))).toEqual([
    ['#1', 'ada', 'a', 'Wrong answer', 'Accepted'],
    ['#2', 'bob', 'a', 'Accepted', 'Wrong answer'],
    ['#3', 'ada', 'a', 'Wrong answer', 'Accepted'],
    ['ada', 'not ranked', 'rank 1, score 10'],
    ['bob', 'rank 1, score 10', 'not ranked'],
  ]);
  await done(admin.post(`${dropped}/drop`));
  expect((await admin.post(dropped)).status).toBe(404);
  expect(await boardOf(ada)).toEqual(['1 bob 10']);
  expect(verdictsOf(await ada.get(wronged.location))).toEqual(['wrong-answer']);

  await done(admin.post(await previewRejudge(site, admin, 'typo')));
  const { rows } = (await ada.get('/api/v1/leaderboard')).json;
  expect(rows).toEqual([{ rank: 1, user: 'ada', score: 10, improvedAt: new Date(START).toISOString() }]);
  expect(rowsOn(await admin.get('/submissions?verdict=accepted')).map(([id]) => id)).toEqual(['#3', '#1']);
  expect(wordsOn(await admin.get('/admin/audit'))).toContain('Rejudged typo in practice: 3 verdicts changed');
  expect(wordsOn(await admin.get('/admin'))).not.toContain('Pending');
  const seen = await Promise.all([admin, ada].map(async (viewer) => wordsOn(await viewer.get(wronged.json.url))));
  expect(seen.map((page) => /Until .* UTC: Wrong answer/.test(page))).toEqual([true, false]);
});

it('shows its progress, cannot be applied before it is done, and holds up no submission', async () => {
  await createProblem(admin, 'busy', { a: 'x' });
  await ada.submit('busy', { a: 'x' });
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  const job = { solver: 'monocycle', source: { seed: '', size: 2 }, output: '' };
  const hogs = Array.from({ length: 8 }, () => site.judge.pool.run('experiment', 'bulk', () => held.then(() => job)));
  try {
    const preview = await done(admin.post('/admin/problems/busy/rejudge'));
    const page = await admin.get(preview);
    expect([page.headers.get('refresh'), wordsOn(page)]).toEqual([
      '1',
      expect.stringContaining('0 of 1 output judged'),
    ]);
    expect((await admin.post(preview)).status).toBe(409);
    expect(verdictsOf(await bob.submit('busy', { a: 'x' }))).toEqual(['accepted']);
    await done(admin.post(`${preview}/drop`));
  } finally {
    release();
    await Promise.all(hogs);
  }
});

it('corrects an older version, and an input that is sent again with a blank line at its end', async () => {
  await createProblem(admin, 'older', { a: 'typo', b: 'typo' });
  const { location } = await ada.submit('older', { a: 'one', b: 'two' });
  await done(replaceInput(admin, 'older', 'a', { input: 'another', answer: 'new' }));
  await done(correctAnswer(admin, 'older', 'a', 'one', { version: 1 }));
  expect(await done(replaceInput(admin, 'older', 'b', { input: 'input of b\r\n\r\n', answer: 'two' }))).toContain(
    'corrected',
  );
  await done(admin.post(await previewRejudge(site, admin, 'older')));
  expect(verdictsOf(await ada.get(location))).toEqual(['accepted', 'accepted']);
  expect(rowsOn(await admin.get('/admin/problems/older')).map((row) => row[3])).toEqual(['2', '1']);
  expect(verdictsOf(await bob.submit('older', { a: 'new' }))).toEqual(['accepted']);
});

it('puts right the outputs that were sent while two answer files were swapped', async () => {
  const [first, second] = ['a b c d e f g h', '1 2 3 4 5 6 7 8'];
  await createProblem(admin, 'swapped', { a: second, b: first, c: 'fine' });
  const sent = await ada.submit('swapped', { a: first, b: second, c: 'fine' });
  expect(verdictsOf(sent)).toEqual(['wrong-answer', 'wrong-answer', 'accepted']);
  await correct('swapped', 'a', first);
  await correct('swapped', 'b', second);
  await done(admin.post(await previewRejudge(site, admin, 'swapped')));
  expect(verdictsOf(await ada.get(sent.location))).toEqual(['accepted', 'accepted', 'accepted']);
});

it('takes new rules and answers at once where nothing has been submitted', async () => {
  await createProblem(admin, 'fresh', { a: 'x' });
  await correct('fresh', 'a', 'y');
  await done(admin.post('/admin/problems/fresh/settings', { published: 1, flags: 'case_sensitive' }));
  expect(wordsOn(await admin.get('/admin/problems/fresh'))).not.toContain('Pending');
  expect([await ada.submit('fresh', { a: 'Y' }), await ada.submit('fresh', { a: 'y' })].flatMap(verdictsOf)).toEqual([
    'wrong-answer',
    'accepted',
  ]);
});

it('judges an output again if its answer is corrected while it is being checked', async () => {
  await createProblem(admin, 'raced', { a: 'x' });
  const { commit } = site.judge.db;
  vi.spyOn(site.judge.db, 'commit').mockImplementationOnce((work) =>
    correct('raced', 'a', 'y').then(() => commit(work)),
  );
  expect(verdictsOf(await ada.submit('raced', { a: 'y' }))).toEqual(['accepted']);
});

it('judges each output against its own version', async () => {
  await createProblem(admin, 'own', { a: 'old' });
  await ada.submit('own', { a: 'old' });
  await bob.submit('own', { a: 'new' });
  await done(replaceInput(admin, 'own', 'a', { input: 'another', answer: 'new' }));
  const page = await admin.get(await previewRejudge(site, admin, 'own'));
  expect(wordsOn(page)).toContain('2 outputs judged again. Applying it changes 0 verdicts');
});

it.each([
  ['answer', () => correct('stale-answer', 'a', 'z')],
  ['points', () => done(editTestcase(admin, 'stale-points', 'a', { points: 1 }))],
  ['flags', () => done(admin.post('/admin/problems/stale-flags/settings', { published: 1, flags: 'case_sensitive' }))],
])('is not applied when the %s changed after its preview', async (what, edit) => {
  const slug = `stale-${what}`;
  await createProblem(admin, slug, { a: 'x' });
  const { location } = await ada.submit(slug, { a: 'y' });
  await correct(slug, 'a', 'y');
  const preview = await previewRejudge(site, admin, slug);
  await edit();
  const refused = await admin.post(preview);
  expect([refused.status, wordsOn(refused)]).toEqual([409, expect.stringContaining('Start a new rejudge')]);
  expect(verdictsOf(await ada.get(location))).toEqual(['wrong-answer']);
});

it('corrects an expected output that an earlier solver got wrong, for outputs sent since the preview too', async () => {
  const { id } = site.judge.db.get<{ id: number }>(
    "SELECT max(versions.id) AS id FROM versions JOIN testcases ON testcases.id = testcaseId WHERE name = 'small'",
  )!;
  const right = await ada.rightOutput('monocycle', 'small');
  const expected = await pack(Buffer.from(right.replace(/= \d+/, '= 999')));
  storeAnswer(site.judge, id, { expected, fingerprint: null });
  await site.restart();

  const early = await ada.solve('monocycle', 'small');
  const preview = await previewRejudge(site, admin, 'monocycle');
  expect(wordsOn(await admin.get(preview))).toContain('It corrects 1 expected output');
  const late = await bob.solve('monocycle', 'small');
  expect([early, late].flatMap(verdictsOf)).toEqual(['wrong-answer', 'wrong-answer']);
  await done(admin.post(preview));
  for (const { location } of [early, late]) expect(verdictsOf(await admin.get(location))).toEqual(['accepted']);
  expect((await admin.get('/problems/monocycle/testcases/small/expected')).text).toBe(right);
});

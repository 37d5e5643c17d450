import { afterAll, expect, test } from 'vitest';
import {
  addTestcases,
  createProblem,
  done,
  editTestcase,
  inputAndAnswer,
  verdictsOf,
} from '../../support/authoring.js';
import type { Fields } from '../../support/client.js';
import { startJudge } from '../../support/judge.js';
import { rowsOn, wordsOn } from '../../support/page-text.js';
import { filesIn, zipOf } from '../files/samples.js';
import { data, inFolder } from './samples.js';

const site = await startJudge();
const [admin, ada] = [await site.admin(), await site.user('ada')];
afterAll(() => site.close());

const post = (zips: Buffer[], fields?: Fields, path = '/api/v1/problems') =>
  admin.upload(path, { files: zips.map((zip) => ['upload.zip', zip]) }, fields);
const exported = async (slug: string) => (await admin.get(`/admin/problems/${slug}/export`)).bytes;
const simple = {
  'problem.yaml': 'name: Sum\nvalidator_flags: case_sensitive\n',
  'problem_statement/problem.tex': 'Add \\emph{them}. \\includegraphics{a} \\includegraphics{lost}',
  'problem_statement/a.png': 'png',
  ...data('sample/1', 'secret/big'),
};

test('subtasks that share testcases by links, and repeat a sample, keep the total of the package', async () => {
  const files = inFolder('Odd_Echo', {
    'problem.yaml': 'type: scoring',
    'data/testdata.yaml': 'grader_flags: ignore_sample',
    'data/secret/g1/testdata.yaml': 'accept_score: 40\ngrader_flags: min',
    'data/secret/g2/testdata.yaml': 'accept_score: 60\ngrader_flags: min',
    ...data('sample/0', 'secret/g1/a', 'secret/g2/b', 'secret/g2/c'),
  });
  const links = ['in', 'ans'].flatMap((end) => [
    [`Odd_Echo/data/secret/g1/s.${end}`, `../../sample/0.${end}`],
    [`Odd_Echo/data/secret/g2/a.${end}`, `../g1/a.${end}`],
  ]);
  const zip = await zipOf(files, { ...Object.fromEntries(links), 'Odd_Echo/tools': '../../tools' });
  const { status, json } = await post([zip], { published: 'true' });
  expect([status, json.problems]).toMatchObject([201, [{ slug: 'odd_echo', title: 'Odd_Echo', points: 100 }]]);
  expect(json.problems[0].notes.join()).toMatch(/repeat a sample.*tools is a link/);

  const score = async () => (await ada.get('/api/v1/leaderboard')).json.rows[0].score;
  await ada.submit('odd_echo', { 'g1-a': 'secret/g1/a ans', 'g2-a': 'secret/g1/a ans', 'g2-b': 'secret/g2/b ans' });
  expect(await score()).toBe(40);
  await ada.submit('odd_echo', { 'g2-c': 'secret/g2/c ans' });
  expect(await score()).toBe(100);
});

test('the preview shows each package and stores nothing, and only the ticked ones are imported', async () => {
  const talk = { ...simple, 'problem.yaml': 'validation: custom interactive' };
  const zips = [
    await zipOf({ ...inFolder('set/sum', simple), ...inFolder('set/talk', talk) }),
    await zipOf({ ...inFolder('abbott', simple), ...inFolder('spare', simple) }),
  ];
  const preview = await done(post(zips, {}, '/admin/import-problem'));
  const page = await admin.get(preview);
  expect(wordsOn(page)).toMatch(/talk cannot be imported.*is interactive.*10 points.*shows lost.*Add them.*is taken/);
  expect([...page.text.matchAll(/name="chosen" value="(\d)" checked/g)].map((match) => match[1])).toEqual(['0', '2']);
  expect((await admin.get(/<img src="([^"]*a\.png)"/.exec(page.text)![1]!)).text).toBe('png');
  expect((await admin.get('/problems/sum')).status).toBe(404);

  expect((await admin.post(preview, { chosen: ['0', '1'] })).status).toBe(409);
  await done(admin.post(preview, { chosen: ['0', '1'], 'slug-1': 'other' }));
  const statusFor = (client) =>
    Promise.all(['sum', 'other', 'spare'].map(async (slug) => (await client.get(`/problems/${slug}`)).status));
  expect([await statusFor(admin), await statusFor(ada)]).toEqual([
    [200, 200, 404],
    [404, 404, 404],
  ]);
  expect(verdictsOf(await admin.submit('sum', { 1: 'sample/1 ans', big: 'SECRET/big ans' }))).toEqual([
    'accepted',
    'wrong-answer',
  ]);
});

test.each([
  [{ 'data/secret/more.in': '1' }, 'bad: data/secret/more.in: line 1: found no answer file'],
  [{ 'data/secret/big.ans': '%PDF-1.4' }, 'big.ans: this is a PDF'],
  [{ 'problem.yaml': 'name: [' }, 'bad: problem.yaml is not valid YAML'],
])('the API imports nothing when one package has %o', async (change, cause) => {
  const { status, json } = await post([
    await zipOf({ ...inFolder('good', simple), ...inFolder('bad', { ...simple, ...change }) }),
  ]);
  expect([status, json.detail]).toEqual([422, expect.stringContaining(cause)]);
  expect((await admin.get('/problems/good')).status).toBe(404);
});

test('an exported problem imports again as the same problem', async () => {
  await createProblem(admin, 'first', { größe: 'A', b: 'B', 10: 'C', gone: 'D' });
  await addTestcases(admin, 'first', inputAndAnswer('exam', 'E'), { use: 'rounds', points: 33.5 });
  await done(editTestcase(admin, 'first', 'größe', { use: 'sample' }));
  await done(editTestcase(admin, 'first', 'b', { points: 0 }));
  await done(editTestcase(admin, 'first', 'gone', { retired: 1 }));
  const fields = { title: 'Title', statement: 'Sum $a$. ![](a.svg)' };
  await done(admin.upload('/admin/problems/first/statement', { attachments: [['a.svg', '<svg/>']] }, fields));
  await done(admin.post('/admin/problems/first/settings', { strict: 1, flags: 'float_tolerance 1e-6' }));

  const inside = async (slug: string) =>
    Object.fromEntries(
      Object.entries(await filesIn(await exported(slug))).map(([name, text]) => [name.slice(slug.length + 1), text]),
    );
  expect((await post([await zipOf(inFolder('second', await inside('first')))])).status).toBe(201);
  expect(await inside('second')).toEqual(await inside('first'));
  const rows = async (slug: string) =>
    rowsOn(await admin.get(`/admin/problems/${slug}`)).map((cells) => cells.join().replace(' known', ''));
  expect(await rows('second')).toEqual((await rows('first')).filter((row) => !row.includes('gone')));
});

test('the export of a built-in problem is its shared testcases with their answers', async () => {
  expect(await filesIn(await exported('monocycle'))).toEqual({
    'data/sample/sample.in': await ada.input('monocycle', 'sample'),
    'data/sample/sample.ans': await ada.rightOutput('monocycle', 'sample'),
    'data/secret/small.in': await ada.input('monocycle', 'small'),
    'data/secret/small.ans': await ada.rightOutput('monocycle', 'small'),
  });
});

import { describe, expect, it } from 'vitest';
import { MINUTE } from '../../../server/judge.js';
import { createProblem, done, previewRejudge, verdictsOf } from '../../support/authoring.js';
import type { Fields, File } from '../../support/client.js';
import { createRound, type Person } from '../../support/judge.js';
import { linkOn, rowsOn, textareaOn, wordsOn } from '../../support/page-text.js';
import { sharedJudge } from '../../support/shared-judge.js';
import { zipOf } from '../files/samples.js';

const FORM = '/problems/abbott/submissions';
const API = `/api/v1${FORM}`;
const utf16 = (text: string) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');

const site = await sharedJudge();
const [admin, ada] = [await site.admin(), await site.user('ada')];
const solve = (name: string) => ada.rightOutput('abbott', name);
const right = { sample: await solve('sample'), small: await solve('small'), large: await solve('large') };

describe('a submission', () => {
  it('through the API gets its verdicts at once, and the same again for its owner and admins only', async () => {
    const sent = await ada.submit('abbott', { small: right.small, large: right.large.replace(/\(\d,\d\)/, '(x)') });
    expect(sent.status).toBe(201);
    expect(sent.json.results).toMatchObject([
      { testcase: 'small', verdict: 'accepted' },
      { testcase: 'large', verdict: 'wrong-answer', message: expect.stringMatching(/^Case \d+, line \d+: /) },
    ]);
    expect((await ada.get(sent.location)).json).toEqual(sent.json);
    expect(sent.json.results[1]).not.toHaveProperty('expected');
    expect((await admin.get(sent.location)).json.results[1].expected).toContain('(');
    const output = linkOn(await ada.get(sent.json.url), /outputs\/\d+$/)!;
    expect((await ada.get(output)).text).toBe(right.small);
    const other = await site.user('other');
    for (const path of [sent.location, sent.json.url, output]) expect((await other.get(path)).status).toBe(404);
    expect((await site.visitor().get(sent.location)).status).toBe(401);
  });

  it('pasted into the form leads to its page, and shows on the problem page', async () => {
    const bob = await site.user('bob');
    const page = await bob.get(await done(bob.upload(FORM, {}, { testcase: 'small', output: right.small })));
    expect(wordsOn(page)).toContain('You have 20 of 100 points');
    const states = rowsOn(await bob.get('/problems/abbott')).map((row) => row.at(-1));
    expect(states).toEqual(['Not tried', 'Accepted', 'Not tried', 'Not tried', '20 points']);
  });

  it('on a sample is free, and shows the difference side by side in any encoding', async () => {
    const sent = await ada.submit('abbott', { sample: utf16(right.sample.replace('Circling', 'Circus')) });
    expect(sent.json).toMatchObject({
      counted: false,
      results: [{ case: 3, expected: expect.stringMatching(/No S/) }],
    });
    const marked = rowsOn(await ada.get(sent.json.url)).filter(([line]) => /^[✗≠]/.test(line!));
    expect(marked.map((row) => row.slice(1))).toEqual([
      ['Circus No Solution Possible', 'Circling No Solution Possible'],
    ]);
  });

  it('is one submission when the form is sent twice, and another when its content differs', async () => {
    const send = (output: string) => done(ada.upload(FORM, {}, { nonce: 'n', testcase: 'small', output }));
    const [first, second] = await Promise.all([send('x'), send('x')]);
    expect(second).toBe(first);
    expect(await send('y')).not.toBe(first);
  });

  it.each([
    'small.ans',
    'SMALL.TXT',
    'small.out.txt',
    'small.in.out',
    'output_small.txt',
    'small (1).out',
    'C:\\work\\small.out',
  ])('may be a file named %s, in UTF-16 with CRLF', async (name) => {
    const { json } = await ada.upload(API, { outputs: [[name, utf16(right.small)]] });
    expect(json.results).toEqual([{ testcase: 'small', verdict: 'accepted', score: 1, message: 'Accepted.' }]);
  });

  it('may be a single file of any name when the testcase is picked', async () => {
    const sent = await ada.upload(API, { outputs: [['result.log', right.large]] }, { testcase: 'large' });
    expect(verdictsOf(sent)).toEqual(['accepted']);
  });

  it('may be a zip with a wrapper folder, macOS entries, inputs and sources', async () => {
    const zip = await zipOf({
      'work/large.out': right.large,
      'work/small.out': right.small,
      'work/small.in': 'input',
      'work/small.pdf': '%PDF-',
      'work/main.cpp': 'int main() {}',
      'work/.DS_Store': '',
      '__MACOSX/work/._small.out': '\0',
    });
    const sent = await ada.upload(API, { outputs: [['work.zip', zip]] });
    expect(verdictsOf(sent)).toEqual(['accepted', 'accepted']);
    const skipped = sent.json.skipped.map(({ name }: { name: string }) => name);
    expect(skipped.sort()).toEqual(['work/main.cpp', 'work/small.in', 'work/small.pdf']);
  });

  it('in the wrong layout is accepted with a note, or on a strict problem a presentation error', async () => {
    const loose = { small: right.small.replaceAll('\n  ', '\n') };
    const [noted] = (await ada.submit('abbott', loose)).json.results;
    expect(noted).toMatchObject({ verdict: 'accepted', message: expect.stringMatching(/line 2/i) });
    await done(admin.post('/admin/problems/abbott/settings', { published: 1, strict: 1 }));
    await done(admin.post(await previewRejudge(site, admin, 'abbott')));
    const strict = await ada.submit('abbott', { ...loose, large: utf16(right.large) });
    expect(verdictsOf(strict)).toEqual(['presentation-error', 'accepted']);
    await done(admin.post('/admin/problems/abbott/settings', { published: 1 }));
    await done(admin.post(await previewRejudge(site, admin, 'abbott')));
  });
});

describe('a refusal records nothing and names the cause', () => {
  const recorded = () =>
    site.judge.db.get(
      'SELECT count(*), (SELECT count(*) FROM blobs), (SELECT sum(usedBytes) FROM quotas) FROM outputs',
    );
  const zip = () => zipOf({ 'small.out': right.small });
  const besideRight = (file: File): File[] => [['large.out', right.large], file];

  it.each<[string, () => File[] | Promise<File[]>, string]>([
    ['an empty form', () => [], 'The form was empty'],
    ['a misnamed file', () => [['smal.out', 'x']], 'smal.out matches no testcase. Names that work: sample.out'],
    ['only a source file', () => [['main.py', 'x']], 'main.py: a source file'],
    ['the input', async () => [['small.out', utf16(await ada.input('abbott', 'small'))]], 'this is the input itself'],
    ['two files for one testcase', () => besideRight(['large.txt', 'x']), 'large.txt'],
    ['a PDF under the right name', () => [['small.out', '%PDF-1.7']], 'small.out: this is a PDF file'],
    ['a Word file for a testcase', () => [['small.docx', 'PK\x03\x04']], 'small.docx is a document'],
    ['an output printed to PDF', () => [['small.out.pdf', '%PDF-']], 'small.out.pdf is a document'],
    ['a file that is no zip', () => [['out.zip', right.small]], 'out.zip is not a zip archive'],
    ['a damaged zip', async () => [['out.zip', (await zip()).subarray(0, 200)]], 'out.zip'],
  ])('%s', async (_, files, cause) => {
    const outputs = await files();
    const before = recorded();
    const [api, page] = [await ada.upload(API, { outputs }), await ada.upload(FORM, { outputs })];
    expect([400, 422]).toContain(api.status);
    expect(api.headers.get('content-type')).toContain('application/problem+json');
    expect(api.json.detail).toContain(cause);
    expect(page.status).toBe(api.status);
    expect(wordsOn(page)).toContain(cause);
    expect(textareaOn(page, 'output')).toBe('');
    expect(recorded()).toEqual(before);
  });

  it.each<[Fields, string]>([
    [{}, 'Choose the testcase'],
    [{ testcase: 'gone' }, 'There is no testcase named "gone"'],
    [{ testcase: 'small' }, 'two outputs for "small"'],
  ])('a paste with %o comes back in the form', async (fields, cause) => {
    const output = '\n</textarea> (nonce) $& é\n';
    const page = await ada.upload(FORM, { outputs: [['small.out', 'x']] }, { ...fields, output });
    expect(wordsOn(page)).toContain(cause);
    expect(page.text).toMatch(/id="error-(testcase|outputs)"/);
    expect(textareaOn(page, 'output').replaceAll('\r', '')).toBe(output);
    expect(/value="small" selected/.test(page.text)).toBe(fields.testcase === 'small');
  });

  it.each<File>([
    ['smal.out', 'x'],
    ['small.out', '%PDF-1.7'],
  ])('%s takes no other file with it', async (...file) => {
    const sent = await ada.upload(API, { outputs: besideRight(file) });
    expect([verdictsOf(sent), sent.json.skipped]).toMatchObject([['accepted'], [{ name: file[0], refused: true }]]);
    expect(wordsOn(await ada.get(sent.json.url))).toContain(`Not judged: ${file[0]}`);
  });

  it('is never for an input that is its own answer', async () => {
    await createProblem(admin, 'echo', { a: 'INPUT of  a' });
    expect(verdictsOf(await ada.submit('echo', { a: 'input of a' }))).toEqual(['accepted']);
  });

  it('an output over the limit', async () => {
    const { status, json } = await ada.submit('abbott', { small: Buffer.alloc(32 * 2 ** 20 + 1, 'x') });
    expect([status, json.detail]).toEqual([413, expect.stringMatching(/small\.out.*32 MiB/)]);
  });
});

it.each(['large', 'sample'] as const)('says that a wrong answer is the right output for "%s"', async (name) => {
  const { json } = await ada.submit('abbott', { small: right[name] });
  const message = expect.stringContaining(`right output for "${name}", not for "small"`);
  expect(json).toMatchObject({ counted: true, results: [{ verdict: 'wrong-answer', message }] });
});

it.each([
  [{ scoring: 'icpc' }, { score: 1, penalty: 20 }],
  [{ feedback: 'verdict' }, { score: 80 }],
])('gives no free try at an input of a round with %j, wherever the guess is sent', async (fields, row) => {
  const round = `/rounds/${await createRound(admin, site.now, { ...fields, closePractice: '' })}`;
  const problem = `${round}/problems/monocycle`;
  const large = await ada.rightOutput(problem, 'large');
  const answers = [
    await ada.submit(problem, { corners: large, sample: await ada.input(problem, 'sample') }),
    await ada.submit(problem, { sample: large }),
    await ada.submit('monocycle', { large }),
  ];
  expect(answers.flatMap(verdictsOf)).toEqual(Array(3).fill('wrong-answer'));
  expect(answers.map(({ text }) => text).join()).not.toContain('right output');
  await ada.solve(problem, 'corners', 'large');
  expect((await ada.get(`/api/v1${round}/leaderboard`)).json.rows).toMatchObject([row]);
});

it('lists submissions newest first, filtered and paged, and to a user only their own', async () => {
  await createProblem(admin, 'listed', { a: 'yes' });
  const [cy, di] = [await site.user('cy'), await site.user('di')];
  const ids: string[] = [];
  for (let count = 0; count < 30; count++)
    ids.unshift(`#${(await cy.submit('listed', { a: count < 3 ? 'yes' : 'no' })).json.id}`);
  const own = `#${(await di.submit('listed', { a: 'yes' })).json.id}`;
  const listed = async (viewer: Person, query: string) =>
    rowsOn(await viewer.get(`/submissions?${query}`)).map(([id]) => id);

  const older = linkOn(await admin.get('/submissions?user=CY'), /before=/)!.split('?')[1]!;
  expect([await listed(admin, 'user=CY'), await listed(admin, older)]).toEqual([ids.slice(0, 25), ids.slice(25)]);
  expect(await listed(admin, 'problem=listed&verdict=accepted')).toEqual([own, ...ids.slice(27)]);
  expect(await listed(di, 'user=cy')).toEqual([own]);
  for (const query of ['user=nobody', 'problem=none', 'user=cy&round=1'])
    expect(await listed(admin, query)).toEqual([]);
  expect((await admin.get('/submissions?verdict=odd')).status).toBe(400);
});

it('slows guessing on one testcase, and limits each account by itself behind one address', async () => {
  await createProblem(admin, 'guessed', { a: 'yes', b: 'yes' });
  await site.restart({ rateLimits: true });
  const [eve, fay] = [await site.user('eve'), await site.user('fay')];
  const statuses = async (person: Person, count: number, outputs: Record<string, string>) =>
    (await Promise.all(Array.from({ length: count }, () => person.submit('guessed', outputs))))
      .map(({ status }) => status)
      .sort();
  expect(await statuses(eve, 12, { a: 'no' })).toEqual([...Array(10).fill(201), 429, 429]);
  const { json } = await eve.submit('guessed', { a: 'no', b: 'no' });
  expect(json).toMatchObject({ results: [{ testcase: 'b' }], receipt: expect.stringContaining('Try again in 60 s') });
  site.now += MINUTE;
  expect(await statuses(eve, 2, { a: 'no' })).toEqual([201, 429]);
  expect(await statuses(fay, 31, { a: 'yes' })).toEqual([...Array(30).fill(201), 429]);
});

import { describe, expect, it } from 'vitest';
import { solverNamed, tutorNamed } from '../../../solvers/registry.js';
import * as abbott from '../../solvers/abbott/programs.js';
import { addTestcases, done } from '../../support/authoring.js';
import type { Fields, File } from '../../support/client.js';
import { rowsOn, textareaOn, wordsOn } from '../../support/page-text.js';
import { sharedClass } from '../../support/shared-judge.js';
import { zipOf } from '../files/samples.js';

const { site, admin, ada } = await sharedClass();

const BASE = '/admin/problems/monocycle';
const API = '/api/v1/problems/monocycle/testcases';

let seed = 0;

const fresh = (slug = 'monocycle', cases = 3) =>
  tutorNamed(slug).generate(`add ${seed++}`, { cases, minSize: 5, maxSize: 7, style: 'random' });
const solve = (input: string) => solverNamed('monocycle').solve(input);
const names = async () => rowsOn(await admin.get(BASE)).map(([, name]) => name);
const add = (files: File[], fields?: Fields) => addTestcases(admin, 'monocycle', files, fields);

describe('an upload through the form', () => {
  it('does not report the line ends that a browser gives a paste', async () => {
    const preview = await done(admin.upload(`${BASE}/testcases`, {}, { input: fresh().replaceAll('\n', '\r\n') }));
    expect(wordsOn(await admin.get(preview))).toMatch(/^(?!.*Tidied).*Catches/s);
  });

  it('is previewed with names, cases, tidying, duplicates and skipped files, and stored only when confirmed', async () => {
    const input = fresh();
    const untidy = Buffer.from(`\uFEFF${input.replace('0 0\n', '').replaceAll('\n', '\r\n')}`, 'utf16le');
    const zip = await zipOf({
      'w/10.in': await admin.input('monocycle', 'small'),
      'w/2.in': untidy,
      'w/gen.py': '',
      '__MACOSX/w/._2.in': '\0',
    });
    const before = await names();
    const preview = await done(admin.upload(`${BASE}/testcases`, { files: [['w.zip', zip]] }, { points: 7 }));
    const page = await admin.get(preview);
    expect(rowsOn(page)).toEqual([
      ['2', 'w/2.in', '7', '3', expect.stringMatching(/Tidied: .*0 0/)],
      ['10', 'w/10.in', '7', '200', expect.stringMatching(/^Known: .* in practice .* The same input as small\./)],
    ]);
    expect(wordsOn(page)).toMatch(/w\/gen\.py.{1,3}a source file/);
    expect(await names()).toEqual(before);

    await done(admin.post(preview));
    expect(await names()).toEqual([...before, '2', '10']);
    expect(await admin.input('monocycle', '2')).toBe(input);
    expect((await admin.get(`${BASE}/testcases/2/expected`)).text).toBe(solve(input));
    expect(wordsOn(await admin.get('/admin/audit'))).toContain('Added to monocycle: 2, 10');
    expect((await admin.post(preview)).status).toBe(404);
  });

  it('stores nothing when cancelled, or when one of its names has been taken since the preview', async () => {
    const preview = () =>
      done(admin.upload(`${BASE}/testcases`, { files: ['p.in', 'q.in'].map((name): File => [name, fresh()]) }));
    const [cancelled, overtaken] = [await preview(), await preview()];
    await done(admin.post(`${cancelled}/drop`));
    expect((await admin.post(cancelled)).status).toBe(404);
    await add([['Q.in', fresh()]]);
    expect(wordsOn(await admin.post(overtaken))).toContain('q.in: there is already a testcase named "Q"');
    expect(await names()).not.toContain('p');
  });

  it('may be a paste, which comes back with the line when it is bad', async () => {
    const paste = (input: string) => admin.upload(`${BASE}/testcases`, {}, { input, name: 'shown', use: 'sample' });
    const refused = await paste('1 3\nST');
    expect(wordsOn(refused)).toContain('line 2');
    expect(textareaOn(refused, 'input')).toMatch(/^1 3\r?\nST$/);
    expect(refused.text).toContain('value="shown"');
    await done(admin.post(await done(paste('1 2\nST'))));
    const { testcases } = (await admin.get('/api/v1/problems/monocycle')).json;
    expect(testcases.at(-1)).toEqual({ name: 'shown', sample: true, personal: false, points: 0 });
  });
});

describe('an upload through the API', () => {
  it('is for admins only, as is every admin page', async () => {
    expect((await addTestcases(ada, 'monocycle', [['x.in', fresh()]])).status).toBe(403);
    expect((await ada.get(`${BASE}/testcases/small/expected`)).status).toBe(403);
    expect((await site.visitor().upload(API, {})).status).toBe(401);
  });

  it('stores nothing on a dry run, nor on one that is asked for in the wrong way', async () => {
    const files: File[] = [['dry.in', fresh()]];
    const dry = await admin.upload(`${API}?dryRun=true`, { files });
    expect([dry.status, dry.json.testcases]).toMatchObject([200, [{ name: 'dry', points: 10, cases: 3 }]]);
    for (const query of ['dryRun', 'dryrun=true', 'dry_run=1', 'dryRun=perhaps'])
      expect((await admin.upload(`${API}?${query}`, { files })).status).toBe(400);
    expect((await add(files, { dryRun: 'true' })).status).toBe(400);
    expect(await names()).not.toContain('dry');
    const stored = await admin.upload(`${API}?dryRun=false`, { files });
    expect([stored.status, stored.json]).toEqual([201, dry.json]);
  });

  it.each([
    ['kattis/data/secret/group/k.in', 'kattis/data/secret/group/k.ans', 'k'],
    ['p.2.3.in', 'p.2.3.out', 'p.2.3'],
    ['input41.txt', 'output41.txt', '41'],
    ['input/input0.txt', 'output/output0.txt', '0'],
    ['tests/01', 'tests/01.a', '01'],
  ])('pairs %s with %s, and judges the answer', async (inputName, answerName, name) => {
    const input = fresh();
    const send = async (answer: string) => add([['t.zip', await zipOf({ [inputName]: input, [answerName]: answer })]]);
    const refused = await send(solve(input).replace(/(#2\n).*/, '$1minimum time = 999 sec'));
    expect(refused.json.causes).toEqual([expect.stringMatching(/case 2, line 5.*999 sec.*The solver has/s)]);
    expect(refused.json.causes[0]).toContain(answerName);
    expect((await send(solve(input).replaceAll('\n', '\r\n'))).json.testcases).toMatchObject([{ name }]);
  });

  it('takes an answer file with other shortest routes, and with names as they stood before tidying', async () => {
    const input = fresh('abbott', 40);
    const answer = abbott.run(input, '', 'RLF');
    expect(answer).not.toBe(solverNamed('abbott').solve(input));
    const renamed = (text: string) => text.replace(/^.*/, 'My maze!');
    const { status } = await addTestcases(admin, 'abbott', [
      ['own.in', renamed(input)],
      ['own.ans', renamed(answer)],
    ]);
    expect(status).toBe(201);
    expect((await admin.get('/admin/problems/abbott/testcases/own/expected')).text).toMatch(/^Mymaze\n/);
  });

  it('reports every bad file at once, with its line, and stores none of the good ones', async () => {
    const { status, json } = await add([
      ['good.in', fresh()],
      ['a.in', '2 2\nS.\n..\n0 0\n'],
      ['b.in', fresh('abbott')],
      ['c.in', '%PDF-1.4'],
      ['d.in', ''],
      ['lone.ans', 'x'],
    ]);
    expect(status).toBe(422);
    expect(json.causes).toEqual(
      [/^lone\.ans/, /^a\.in: line \d/, /^b\.in: line 1/, /^c\.in: this is a PDF/, /^d\.in: /].map((cause) =>
        expect.stringMatching(cause),
      ),
    );
    expect(await names()).not.toContain('good');
  });

  it.each<[Fields, string[], string]>([
    [{ points: -1 }, ['x.in'], 'Points must be a number'],
    [{ points: 'ten' }, ['x.in'], 'Points must be a number'],
    [{ name: '../x' }, ['x.in'], 'only letters, digits'],
    [{ name: 'one' }, ['x.in', 'y.in'], 'Leave the name empty'],
    [{}, ['x.in', 'X.in.txt'], 'x.in'],
    [{}, ['x.zip'], 'x.zip is not a zip'],
    [{}, ['x.docx'], 'x.docx: a document'],
    [{}, [], 'The form was empty'],
  ])('refuses %o with %o', async (fields, files, cause) => {
    const { status, json } = await add(
      files.map((name): File => [name, fresh()]),
      fields,
    );
    expect([400, 422]).toContain(status);
    expect(json.detail).toContain(cause);
  });

  it("never grades a sample's input, nor shows a graded one as a sample", async () => {
    const again = async (name: string, use: string) =>
      (await add([['again.in', await admin.input('monocycle', name)]], { use })).json.detail;
    expect(await again('sample', 'practice')).toContain('can never be graded');
    expect(await again('small', 'sample')).toContain('"small" has the input of the sample "again"');
  });
});

describe('a generated testcase', () => {
  const recipe = { cases: 12, minSize: 3, maxSize: 4, seed: '7' };
  const generate = (fields: Fields) => admin.post(`${BASE}/generate`, { ...recipe, ...fields });

  it('has the cases and sizes asked for, and is the same for the same seed', async () => {
    await done(admin.post(await done(generate({ name: 'made' }))));
    const first = tutorNamed('monocycle').extractCase(await admin.input('monocycle', 'made'), 1);
    expect(first).toMatchObject({ cases: 12, size: expect.toBeOneOf([3, 4]) });
    expect(wordsOn(await admin.get(await done(generate({ name: 'twin' }))))).toContain('The same input as made');
  });

  it.each<[Fields, string]>([
    [{ maxSize: 26 }, 'Sizes run from'],
    [{ minSize: 5 }, 'the smallest first'],
    [{ cases: 50_001 }, 'from 1 to 50000'],
    [{ personal: 1 }, 'from 200 to 1000 cases'],
    [{ personal: 1, cases: 200 }, 'since the lab answers those'],
  ])('is refused with %o', async (fields, cause) => {
    expect(wordsOn(await generate({ name: 'bad', ...fields }))).toContain(cause);
  });
});

import { describe, expect, it } from 'vitest';
import {
  addTestcases,
  createProblem,
  done,
  editTestcase,
  inputAndAnswer,
  verdictsOf,
} from '../../support/authoring.js';
import type { Fields, File } from '../../support/client.js';
import { linkOn, rowsOn, textareaOn, unescaped, wordsOn } from '../../support/page-text.js';
import { sharedClass } from '../../support/shared-judge.js';
import { filesIn, zipOf } from '../files/samples.js';

const { admin, ada } = await sharedClass();

const SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>';

const publish = (slug: string, fields?: Fields) =>
  admin.post(`/admin/problems/${slug}/settings`, { published: 1, ...fields });
const write = (slug: string, statement: string, attachments: File[] = [], action = 'save') =>
  admin.upload(`/admin/problems/${slug}/statement`, { attachments }, { title: 'Title', statement, action });
const importZip = (slug: string, zip: Buffer) =>
  admin.upload('/admin/import-problem', { files: [['p.kpp', zip]] }, { slug });
const exported = async (slug: string) => (await admin.get(`/admin/problems/${slug}/export`)).bytes;

describe('a new problem', () => {
  it("offers a package's statement as a PDF, and never the solution beside it", async () => {
    const pdfs = ['problem.en', 'solution.en', 'table'].map((name) => [`statement/${name}.pdf`, `%PDF-${name}`]);
    const files = { 'problem.yaml': 'name: P\n', 'statement/problem.en.md': '[A table](table.pdf)' };
    const imported = await importZip('papers', await zipOf({ ...files, ...Object.fromEntries(pdfs) }));
    expect(wordsOn(imported)).toContain('statement/solution.en.pdf: not needed');
    const offered = wordsOn(await admin.get('/problems/papers')).match(/(?<=Download )\S+\.pdf/g);
    expect(offered).toEqual(['problem.en.pdf', 'table.pdf']);
  });

  it('offers Markdown that shows an attached image, whatever its name', async () => {
    await done(admin.post('/admin/new-problem', { slug: 'figure', title: 'Figure' }));
    const page = await admin.get(await done(write('figure', '', [['my fig (1).svg', '<svg/>']])));
    const markdown = unescaped(/<code>(!\[.*?)<\/code>/.exec(page.text)![1]!);
    const [, source] = /<img src="([^"]+)" alt="what/.exec((await write('figure', markdown, [], 'preview')).text)!;
    expect((await admin.get(source!)).text).toBe('<svg/>');
  });

  it('is hidden until published, and then judged by its flags', async () => {
    await done(admin.post('/admin/new-problem', { slug: 'area', title: 'Secret area' }));
    expect((await addTestcases(admin, 'area', [['1.in', '2']])).json.detail).toContain('no answer file');
    await addTestcases(admin, 'area', inputAndAnswer('1', 'Area 3.1416', '\uFEFF  1 \r\n\r\n2'));
    await done(write('area', '![](a.svg)', [['a.svg', SVG]]));
    for (const path of ['', '/testcases/1/input', '/inputs.zip', '/files/a.svg'])
      expect((await ada.get(`/problems/area${path}`)).status).toBe(404);
    expect((await ada.submit('area', { 1: 'x' })).status).toBe(404);
    for (const path of ['/', '/api/v1/problems', '/submissions', '/leaderboard'])
      expect((await ada.get(path)).text).not.toMatch(/\barea\b/);

    expect(wordsOn(await publish('area', { flags: 'float_tolerence 1e-3' }))).toContain('float_tolerence');
    await done(publish('area', { flags: 'float_tolerance 1e-3' }));
    expect(await ada.input('area', '1')).toBe('  1 \n\n2\n');
    expect(verdictsOf(await ada.submit('area', { 1: 'area\r\n3.142' }))).toEqual(['accepted']);
    const wrong = await ada.submit('area', { 1: 'Area 3.2' });
    expect(verdictsOf(wrong)).toEqual(['wrong-answer']);
    expect(wrong.text + (await ada.get(wrong.json.url)).text).not.toContain('3.1416');
    expect((await ada.get('/problems/area/lab')).status).toBe(404);
  });

  it('refuses an input, an answer file or an output in a legacy encoding, naming the file and line', async () => {
    const legacy = Buffer.from('one\ncafé\n', 'latin1');
    await done(admin.post('/admin/new-problem', { slug: 'accents', title: 'Accents' }));
    const { causes } = (
      await addTestcases(admin, 'accents', [
        ['1.in', legacy],
        ['1.ans', 'x'],
        ['2.in', 'x'],
        ['2.ans', legacy],
      ])
    ).json;
    expect(causes).toEqual(
      ['1.in', '2.ans'].map((name) => expect.stringContaining(`${name}: line 2 holds bytes that are not Unicode`)),
    );
    await addTestcases(admin, 'accents', inputAndAnswer('3', 'one\ncafé'));
    expect((await admin.submit('accents', { 3: legacy })).json.detail).toContain(
      '3.out: line 2 holds bytes that are not Unicode',
    );
  });

  it.each([
    ['abbott', 'already a problem'],
    ['Two Sum', 'lower-case letters'],
  ])('cannot have the short name "%s"', async (slug, cause) => {
    expect(wordsOn(await admin.post('/admin/new-problem', { slug, title: 'T' }))).toContain(cause);
  });
});

describe('a statement', () => {
  it('is previewed with its maths, and shown only once saved', async () => {
    const preview = await write('abbott', 'New words $n^2$', [], 'preview');
    expect(preview.text).toMatch(/<p>New words .*<math/);
    expect(textareaOn(preview, 'statement')).toBe('New words $n^2$');
    expect((await ada.get('/problems/abbott')).text).not.toContain('New words');
    await done(write('abbott', 'New words'));
    expect((await ada.get('/problems/abbott')).text).toContain('New words');
  });

  it('runs no script, from its text or from its files', async () => {
    await createProblem(admin, 'script', { a: '<script>alert(2)</script>' });
    await done(editTestcase(admin, 'script', 'a', { use: 'sample' }));
    const markdown = '<script>alert(3)</script> [x](javascript:alert(4)) <img src=x onerror=alert(5)> ![](<a b.svg>)';
    const files: File[] = [
      ['a b.svg', SVG],
      ['page.png', '<html><script>alert(6)</script>'],
      ['text.pdf', '%PDF-1.4'],
    ];
    await done(write('script', markdown, files));
    const { text } = await ada.get('/problems/script');
    expect(text).not.toMatch(/<script>alert|href="javascript|<img[^>]*onerror/);
    expect(text).toContain('src="/problems/script/files/a%20b.svg"');
    for (const [name, content] of files) {
      const file = await ada.get(`/problems/script/files/${name}`);
      expect(file.text).toBe(content);
      expect(file.headers.get('content-security-policy')).toMatch(/^sandbox; default-src 'none'/);
      expect(file.headers.get('x-content-type-options')).toBe('nosniff');
      expect(file.headers.get('content-type')).toMatch(/^image\/|^application\/pdf/);
    }

    const refused = await write('script', 'kept', [['x.html', '<p>']]);
    expect([refused.status, textareaOn(refused, 'statement')]).toEqual([400, 'kept']);
    await done(admin.post('/admin/problems/script/remove-file', { name: 'page.png' }));
    expect((await ada.get('/problems/script/files/page.png')).status).toBe(404);
  });
});

describe('a package', () => {
  const legacy = {
    'sum/problem.yaml': 'name: Sum\nvalidator_flags: case_sensitive\n',
    'sum/problem_statement/problem.tex': '\\problemname{Sum} Add them.',
    'sum/problem_statement/problem.pdf': '%PDF-1.4',
    'sum/data/sample/1.in': '1 2\r\n',
    'sum/data/sample/1.ans': 'Three\r\n',
    'sum/data/secret/big.in': '5 5\n',
    'sum/data/secret/big.ans': 'Ten\n',
    'sum/submissions/accepted/a.py': 'print()',
  };

  it('is imported hidden, with its flags, its PDF offered and its LaTeX handed over', async () => {
    expect(wordsOn(await importZip('sum', await zipOf(legacy)))).toMatch(/Imported with 2 testcases.*LaTeX.*a\.py/);
    expect((await ada.get('/problems/sum')).status).toBe(404);
    expect(wordsOn(await admin.get('/admin/problems/sum/statement'))).toContain('\\problemname{Sum} Add them.');
    const pdf = await admin.get(linkOn(await admin.get('/problems/sum'), /\.pdf$/)!);
    expect([pdf.text, pdf.headers.get('content-disposition')]).toEqual(['%PDF-1.4', expect.stringMatching(/^attach/)]);
    expect(verdictsOf(await admin.submit('sum', { 1: 'Three', big: 'ten' }))).toEqual(['accepted', 'wrong-answer']);
    expect(Object.values(await filesIn(await exported('sum')))).toContain('\\problemname{Sum} Add them.');
  });

  it.each([
    [{ 'sum/problem.yaml': 'validation: custom' }, 'needs its own checker'],
    [{ 'sum/problem.yaml': 'validation: custom interactive' }, 'is interactive'],
    [{ 'sum/data/secret/more.in': '1' }, 'more.in has no answer file'],
    [{ 'sum/data/secret/big.ans': '%PDF-1.4' }, 'big.ans: this is a PDF'],
  ])('with %o is refused, and leaves no problem behind', async (change, cause) => {
    expect(wordsOn(await importZip('refused', await zipOf({ ...legacy, ...change })))).toContain(cause);
    expect((await admin.get('/problems/refused')).status).toBe(404);
  });

  it('that was exported imports again to the same problem', async () => {
    await createProblem(admin, 'first', { größe: 'A', b: 'B', 10: 'C', gone: 'D' });
    await addTestcases(admin, 'first', inputAndAnswer('exam', 'E'), { use: 'rounds', points: 33 });
    await done(editTestcase(admin, 'first', 'größe', { use: 'sample' }));
    await done(editTestcase(admin, 'first', 'b', { points: 0 }));
    await done(editTestcase(admin, 'first', 'gone', { retired: 1 }));
    await done(write('first', 'Sum $a$. ![](a.svg)', [['a.svg', SVG]]));
    await done(publish('first', { strict: 1, flags: 'float_tolerance 1e-6' }));

    const zip = await exported('first');
    expect((await importZip('second', zip)).status).toBe(201);
    expect(await filesIn(await exported('second'))).toEqual(await filesIn(zip));
    const [first, second] = await Promise.all([
      admin.get('/admin/problems/first'),
      admin.get('/admin/problems/second'),
    ]);
    expect(rowsOn(second)).toEqual(rowsOn(first).filter(([name]) => !name!.startsWith('gone')));
    const settings = (await admin.get('/admin/problems/second/settings')).text;
    expect(settings).toContain('value="float_tolerance 1e-6"');
    expect(settings).toMatch(/name="strict"[^>]*checked/);
  });

  it('of a built-in problem is its shared testcases with their answers', async () => {
    const files = await filesIn(await exported('monocycle'));
    expect(files).toEqual({
      'data/sample/sample.in': await ada.input('monocycle', 'sample'),
      'data/sample/sample.ans': await ada.rightOutput('monocycle', 'sample'),
      'data/secret/small.in': await ada.input('monocycle', 'small'),
      'data/secret/small.ans': await ada.rightOutput('monocycle', 'small'),
    });
  });
});

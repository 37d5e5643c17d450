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
import { textareaOn, unescaped, wordsOn } from '../../support/page-text.js';
import { sharedClass } from '../../support/shared-judge.js';
import { zipOf } from '../files/samples.js';

const { admin, ada } = await sharedClass();

const SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>';

const publish = (slug: string, fields?: Fields) =>
  admin.post(`/admin/problems/${slug}/settings`, { published: 1, ...fields });
const write = (slug: string, statement: string, attachments: File[] = [], action = 'save') =>
  admin.upload(`/admin/problems/${slug}/statement`, { attachments }, { title: 'Title', statement, action });

describe('a new problem', () => {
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

  it('offers any other file as a download, whole', async () => {
    await createProblem(admin, 'tools', { a: '1' });
    const zip = await zipOf({ 'a.txt': 'a' });
    const files: File[] = [
      ['tool.html', '<script>alert(1)</script>'],
      ['more.zip', zip],
      ['a.svg', SVG],
    ];
    await done(write('tools', '![](images/a.svg)', files));
    expect(wordsOn(await ada.get('/problems/tools')).match(/(?<=Download )\w+\.\w+/g)).toEqual([
      'more.zip',
      'tool.html',
    ]);
    expect((await ada.get('/problems/tools/files/more.zip')).bytes).toEqual(zip);
    const { headers } = await ada.get('/problems/tools/files/tool.html');
    expect([headers.get('content-type'), headers.get('content-disposition')]).toEqual([
      'application/octet-stream',
      'attachment; filename=tool.html',
    ]);
  });

  it('is the attached PDF when it has no text, and reports a missing image or a bad formula on Save', async () => {
    await createProblem(admin, 'paper', { a: '1' });
    await done(write('paper', '', [['a (1).pdf', '%PDF-1.4']]));
    expect((await ada.get('/problems/paper')).text).toContain('<iframe src="/problems/paper/files/a%20(1).pdf#');
    const words = wordsOn(await admin.get(await done(write('paper', '![](fig.png) $\\frac{1$'))));
    expect(words).toMatch(/shows fig.png, but no file of that name is attached.*cannot be typeset/);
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

    const typed = { title: 'Script', statement: 'Not saved yet', remove: 'page.png' };
    expect((await admin.upload('/admin/problems/script/statement', {}, typed)).text).toMatch(
      /page.png is removed.*not saved yet.*Not saved yet<\/textarea>/s,
    );
    expect((await ada.get('/problems/script/files/page.png')).status).toBe(404);
  });
});

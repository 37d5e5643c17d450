import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  addQuiz,
  addTestcase,
  importRoster,
  previewRoster,
  setRound,
  tableOf,
  unzipped,
  worked,
} from '../support/classroom.js';
import type { Answer, File } from '../support/client.js';
import { crawl } from '../support/crawl.js';
import { PASSWORD, type Person, START, startJudge, type TestJudge } from '../support/judge.js';

/** Starts a formula, leaves an attribute in either quotes, and opens an element. It is short enough for a maze's name. */
const markup = (place: string) => `='"><x-${place}>`;
const PLACES = 'name email section maze output title statement round news reason file source label typed'.split(' ');
const USER = "o'x-user+@a";

let site: TestJudge;
let teacher: Person;
let student: Person;
let answers: [path: string, answer: Answer][];
let roundUrl: string;

const cell = (text: string) => `"${text.replaceAll('"', '""')}"`;
const maze = (more: string) => `${markup('maze')}\n1 1 E 1 3\n1 2 EF *\n${more}0\nEND\n`;
const ofType = (type: RegExp) => answers.filter(([, { headers }]) => type.test(headers.get('content-type') ?? ''));

async function plantProblems(): Promise<void> {
  await addQuiz(teacher, 'quiz', { a: 10 });
  await addTestcase(teacher, 'quiz', 'shown', { use: 'sample' }, markup('output'));
  const text = markup('statement');
  const statement = [
    `# ${text}\n\n${text} \`${text}\` $${text}$ $\\text{${text}}$ <script>alert(1)</script>`,
    `[a](javascript:alert(1)) ![${text}](a.svg '<x-statement>') $\\href{javascript:alert(1)}{a}$`,
    `\`\`\`figure ${text}\n${maze('')}\`\`\``,
  ].join('\n\n');
  const attachments: File[] = [
    ['a.svg', '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'],
    [`${markup('file')}.pdf`, '%PDF-1.7'],
  ];
  for (const slug of ['quiz', 'abbott'])
    await worked(
      teacher.upload(`/admin/problems/${slug}/statement`, { attachments }, { title: markup('title'), statement }),
    );
  const files: File[] = [[`${markup('file')}.in`, maze('')]];
  await worked(teacher.upload('/api/v1/problems/abbott/testcases', { files }, { use: 'sample', name: 'marked' }));
}

/** Pages that only a form leads to: previews, refusals that come back filled in, and links. */
async function formAnswers(roster: string): Promise<Answer[]> {
  const typed = markup('typed');
  const badFile: File[] = [[`${markup('file')}.out`, typed]];
  const draft = await teacher.upload('/admin/problems/abbott/testcases', {
    files: [[`${markup('file')}.in`, maze('2 2 NF *\n')]],
  });
  return Promise.all([
    teacher.get((await worked(previewRoster(teacher, roster))).location),
    teacher.get((await worked(Promise.resolve(draft))).location),
    previewRoster(teacher, `username\n${cell(typed)}`),
    teacher.upload('/admin/problems/abbott/testcases', { files: [[`${markup('file')}.in`, `a\n${typed}`]] }),
    teacher.post('/admin/sign-in-links', { format: 'print' }),
    teacher.post('/admin/sign-in-links', { format: 'csv' }),
    teacher.post(`/admin${roundUrl}/extensions`, { user: typed, until: typed }),
    teacher.post('/admin/new-round', { title: typed, timeZone: typed, sections: typed }),
    teacher.get(`/admin/users?${new URLSearchParams({ q: typed })}`),
    teacher.get(`/submissions?${new URLSearchParams({ user: typed, problem: typed })}`),
    teacher.post('/problems/abbott/lab', { case: maze(''), output: `${markup('maze')}\n${typed}`, seed: typed }),
    student.upload('/problems/abbott/submissions', { outputs: badFile }, { output: `</textarea>${typed}` }),
    student.post('/account/tokens', { label: markup('label') }),
    site.visitor().post('/register', { username: typed, password: PASSWORD, next: `/${typed}` }),
    site.visitor().post('/login', { username: typed, password: PASSWORD }),
  ]);
}

beforeAll(async () => {
  site = await startJudge();
  [teacher, student] = [await site.admin(), await site.user(USER)];
  const details = ['name', 'email', 'section'].map((place) => cell(markup(place)));
  const roster = `username,name,email,section\n${USER},${details}\nnew,${details}`;
  await importRoster(teacher, roster, { rows: '2 keep' });
  await plantProblems();
  const round = await setRound(site, teacher, {
    title: markup('round'),
    problems: 'quiz',
    course: 1,
    sections: markup('section'),
  });
  roundUrl = round.url;
  await worked(round.manage('announcements', { text: markup('news') }));
  await worked(round.manage('grades', { user: USER, grade: 1, reason: markup('reason') }));
  await worked(round.manage('extensions', { user: USER, until: '2030-02-01T00:00' }));

  site.now = START;
  await worked(student.post(`${roundUrl}/questions`, { text: markup('news') }));
  await worked(teacher.post(`${roundUrl}/questions/1`, { answer: `</textarea>${markup('news')}`, to: 'all' }));
  const source: File = [`${markup('source')}.html`, markup('source')];
  await worked(student.submit(`${roundUrl}/problems/quiz`, { a: 'a right', sample: markup('output') }, source));
  const outputs: File[] = [
    ['marked.out', `${markup('maze')}\n  (1,1) ${markup('output')}\n`],
    [`${markup('source')}.py`, 'print()'],
  ];
  await worked(student.upload('/problems/abbott/submissions', { outputs }));
  answers = [
    ...(await crawl(teacher, [await round.previewRejudge('quiz')], /monocycle/)),
    ...(await crawl(student, [], /monocycle/)),
    ...(await formAnswers(roster)).map((answer, index): [string, Answer] => [`form ${index}`, answer]),
  ];
});
afterAll(() => site.close());

test.each(PLACES)('markup in the %s is shown as text on pages and in their pictures', (place) => {
  const having = (text: string) => ofType(/html/).flatMap(([path, page]) => (page.text.includes(text) ? path : []));
  expect(having(`<x-${place}`)).toEqual([]);
  expect(having(`&lt;x-${place}&gt;`)).not.toEqual([]);
});

test('no page fails, leaves an attribute, or holds a script or a link to one', () => {
  const unsafe = /<script(?! type="module" src="\/assets\/)|(href|src)="javascript:|<[^<>]*(&#x3D;|=)(&#x27;|')"/;
  expect(answers.flatMap(([path, { status }]) => (status >= 500 ? path : []))).toEqual([]);
  expect(ofType(/html/).flatMap(([path, { text }]) => (unsafe.test(text) ? path : []))).toEqual([]);
});

test('a user name cannot hold markup, and its apostrophe is escaped', async () => {
  const refused = await site.visitor().post('/register', { username: `a${markup('user')}`, password: PASSWORD });
  expect(refused.status).toBe(400);
  expect((await student.get(`${roundUrl}/leaderboard`)).text).toContain('o&#x27;x-user+@a');
  expect(ofType(/html/).flatMap(([path, { text }]) => (text.includes(USER) ? path : []))).toEqual([]);
});

test("users' files are never shown as pages, and their names stay inside their headers", () => {
  const files = answers.filter(([path, { status }]) => status === 200 && /\/(files|outputs)\/|\/source$/.test(path));
  expect(files.length).toBeGreaterThan(5);
  for (const [path, { headers }] of files) {
    expect(headers.get('x-content-type-options'), path).toBe('nosniff');
    if (path.includes('/files/')) expect(headers.get('content-security-policy'), path).toMatch(/^sandbox;/);
    else expect(headers.get('content-type'), path).toMatch(/^text\/plain/);
    if (!path.endsWith('.svg'))
      expect(headers.get('content-disposition'), path).toMatch(
        /^attachment; filename=("([^"\\]|\\.)*"|[\w.-]+)(; filename\*=\S+)?$/,
      );
  }
});

test('no cell of a spreadsheet is a formula', () => {
  const cells = ofType(/csv/).flatMap(([, answer]) => tableOf(answer).flat());
  expect(cells.filter((text) => /^\s*[=+@-]/.test(text))).toEqual([]);
  for (const place of ['name', 'email', 'section', 'round', 'title']) expect(cells).toContain(`'${markup(place)}`);
});

test('the zip of sources has plain names', async () => {
  const sources = await unzipped(await teacher.get(`/admin${roundUrl}/sources.zip`));
  expect(Object.keys(sources)).toEqual([expect.stringMatching(/^o'x-user\+@a\/quiz\/[\w.-]+$/)]);
});

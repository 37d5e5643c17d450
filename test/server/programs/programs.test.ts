// These programs are the tests' own and in JavaScript, so they run without a sandbox or a compiler.
import { rmSync } from 'node:fs';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { cacheDir } from '../../../server/sandbox/host.js';
import {
  addTestcases,
  createProblem,
  done,
  inputAndAnswer,
  previewRejudge,
  verdictsOf,
} from '../../support/authoring.js';
import { unzipped } from '../../support/classroom.js';
import { type Person, roundFields } from '../../support/judge.js';
import { linkOn, rowsOn, textareaOn, wordsOn } from '../../support/page-text.js';
import { addPersonal, addProgram, built, problemWith, program, script } from '../../support/programs.js';
import { sharedClass } from '../../support/shared-judge.js';
import { zipOf } from '../files/samples.js';

const { site, admin, ada, bob } = await sharedClass({ pool: { sandbox: false } });

// The task: given n, print ten positive numbers whose sum is n.
const CHECKER = script(
  'checker',
  'check',
  `const parts = stdin.trim().split(/\\s+/).map(Number), sum = parts.reduce((a, b) => a + b);
   fs.writeFileSync('teammessage.txt', 'The sum is <b>' + sum); fs.writeFileSync('judgemessage.txt', 'It could be ' + read(args[1]));
   process.exit(parts.length === 10 && sum === Number(read(args[0])) ? 42 : 43)`,
);
const SOLUTION = script('solution', 'solve', 'console.log("1 ".repeat(9) + (stdin - 9))');
const GENERATOR = script('generator', 'gen', 'console.log(100 + Number(args[0]))');
const WRONG = script('wrong', 'off-by-one', 'console.log("1 ".repeat(9) + (stdin - 10))', {
  sentence: 'Count the ones.',
});
const VISUALISER = script(
  'visualiser',
  'draw',
  `fs.writeFileSync('teamimage.svg', '<svg><script>1</script>' + stdin + '</svg>')`,
);
const twos = (input: string) => `${'2 '.repeat(9)}${Number(input) - 18}`;
const publish = (slug: string, fields = {}) =>
  admin.post(`/admin/problems/${slug}/settings`, { published: 1, ...fields });

describe('a problem with every kind of program', () => {
  beforeAll(async () => {
    const validator = script('validator', 'valid', 'if (stdin >= 30) process.exit(42); console.error("Too small")');
    await problemWith(admin, 'parts', CHECKER, SOLUTION, GENERATOR, WRONG, VISUALISER, validator);
    await done(addPersonal(admin, 'parts', 'mine', 'gen {seed}'));
    expect((await addTestcases(admin, 'parts', [['all.in', '50']])).status).toBe(201);
    await done(publish('parts'));
  });

  it('refuses a bad input with the words of the validator', async () => {
    expect((await addTestcases(admin, 'parts', [['bad.in', '5']])).json.detail).toMatch(
      /bad\.in: .*valid\.js.*\nToo small/,
    );
  });

  it("accepts any right answer, and keeps the checker's two messages apart and as text", async () => {
    const sent = await ada.submit('parts', { all: twos('50') });
    expect(sent.json.results).toMatchObject([{ verdict: 'accepted', score: 1, message: 'The sum is <b>50' }]);
    const [own, staff] = [await ada.get(sent.json.url), await admin.get(sent.json.url)];
    expect(own.text).toContain('The sum is &lt;b&gt;50');
    expect(own.text + sent.text).not.toContain('It could be');
    expect(wordsOn(staff)).toContain('It could be 1 1 1');
  });

  it("names a wrong solution's output with the teacher's sentence, and counts it in the strength table", async () => {
    const sent = await ada.submit('parts', { all: `${'1\r\n'.repeat(9)}40` });
    expect(sent.json.results[0].mistake).toMatchObject({ id: 'off-by-one', advice: 'Count the ones.' });
    expect(wordsOn(await ada.get(sent.json.url))).toContain('Count the ones.');
    expect((await ada.submit('parts', { all: '1 2 3' })).json.results[0].mistake).toBeUndefined();
    expect(
      rowsOn(await admin.get('/admin/problems/parts/strength'))
        .at(-1)
        ?.slice(1),
    ).toEqual(['caught', 'caught', '1']);
  });

  it("reports the copy of a right answer that is not the solution's, and says where it cannot tell", async () => {
    const [mine, theirs] = [await ada.input('parts', 'mine'), await bob.input('parts', 'mine')];
    expect(mine).not.toBe(theirs);
    expect(verdictsOf(await ada.submit('parts', { mine: twos(mine) }))).toEqual(['accepted']);
    expect(verdictsOf(await bob.submit('parts', { mine: twos(mine).replaceAll(' ', '\n') }))).toEqual(['wrong-answer']);
    const report = await admin.get('/admin/copies');
    expect(rowsOn(report).at(-1)?.slice(1, 4)).toEqual(['bob', 'ada', 'parts: mine']);
    expect(wordsOn(report)).toMatch(/cannot tell.*parts: all(?!,)/s);
  });

  it('serves the picture to its owner alone, where no script can run', async () => {
    const sent = await ada.submit('parts', { all: '7' });
    const address = /<img class="drawn" src="(.*?)"/.exec((await ada.get(sent.json.url)).text)![1]!;
    const picture = await ada.get(address);
    expect(picture.text).toBe('<svg><script>1</script>7\n</svg>');
    expect(picture.headers.get('content-security-policy')).toMatch(/^sandbox; default-src 'none'/);
    expect((await bob.get(address)).status).toBe(404);
  });

  it('tries a pasted output and records nothing', async () => {
    const count = () => site.judge.db.get('SELECT count(*) FROM outputs');
    const before = count();
    const tried = admin.upload(
      '/admin/problems/parts/programs/try',
      {},
      { testcase: 'all', output: `${'1 '.repeat(9)}40` },
    );
    expect(wordsOn(await admin.get(await done(tried)))).toMatch(/Wrong answer.*The sum is <b>49.*Count the ones/s);
    expect(count()).toEqual(before);
  });

  it('refuses a change that would leave students without their inputs', async () => {
    const page = await addProgram(admin, 'parts', script('generator', 'gen', 'console.log(1)'));
    expect(wordsOn(page)).toMatch(/would get no input for "mine".*Too small/s);
  });

  it('comes back from its export with its programs and its recipe', async () => {
    expect((await admin.get('/admin/problems/parts')).text).toContain('Export as a package');
    const exported = await admin.get('/admin/problems/parts/export');
    expect(Object.keys(await unzipped(exported))).toContain('parts/output_validator/check.js');
    const files = Object.entries(await unzipped(exported)).map(([name, text]) => [
      name.replace('parts', 'again'),
      text,
    ]);
    const zip = await zipOf(Object.fromEntries(files));
    const { json } = await admin.upload('/api/v1/problems', { files: [['again.zip', zip]] }, { published: 'true' });
    expect(json.problems).toMatchObject([{ slug: 'again', points: 20 }]);
    const solvers = site.judge.db.all("SELECT DISTINCT solver FROM problems WHERE slug IN ('parts', 'again')");
    expect(solvers).toHaveLength(1);
    expect(verdictsOf(await bob.submit('again', { mine: twos(await bob.input('again', 'mine')) }))).toEqual([
      'accepted',
    ]);
  });

  it('keeps a generated testcase out of practice through an export', async () => {
    const setUse = (use: string) => admin.post('/admin/problems/parts/testcases/mine', { name: 'mine', use });
    await setUse('rounds');
    const files = Object.entries(await unzipped(await admin.get('/admin/problems/parts/export')));
    await setUse('practice');
    const zip = await zipOf(Object.fromEntries(files.map(([name, text]) => [name.replace('parts', 'kept'), text])));
    await admin.upload('/api/v1/problems', { files: [['kept.zip', zip]] });
    expect(wordsOn(await admin.get('/admin/problems/kept'))).toContain('mine kept for rounds personal');
  });

  it('shows neither messages nor pictures in a round with verdicts only', async () => {
    const plan = { title: 'Exam', kind: 'contest', problems: ['again'], feedback: 'verdict' };
    const times = { startsAt: new Date(site.now).toISOString(), endsAt: new Date(site.now + 60_000).toISOString() };
    const { id } = (await admin.postJson('/api/v1/rounds', { ...plan, ...times })).json;
    const sent = await ada.submit(`/rounds/${id}/problems/again`, { mine: '7' });
    const page = await ada.get(sent.json.url);
    expect(page.text + sent.text).not.toMatch(/The sum is|class="drawn"/);
    expect((await ada.get(`${linkOn(page, /outputs\/\d+$/)}/picture`)).status).toBe(404);
  });

  it('still judges after a restart with the cache gone', async () => {
    rmSync(cacheDir(site.dataDir), { recursive: true });
    await site.restart();
    expect(verdictsOf(await bob.submit('parts', { all: twos('50') }))).toEqual(['accepted']);
  });
});

it("shows the compiler's message with the source, and stores nothing", async () => {
  await problemWith(admin, 'broken');
  const page = await addProgram(admin, 'broken', program('checker', 'a.js', 'let 1;'));
  expect([page.status, textareaOn(page, 'source')]).toEqual([422, 'let 1;\n']);
  expect(wordsOn(page)).toMatch(/a\.js:1.*SyntaxError/s);
  expect(site.judge.db.get("SELECT solver FROM problems WHERE slug = 'broken'")).toEqual({ solver: 'words' });
});

it('edits a program in place, notices a second tab, and removes several', async () => {
  await problemWith(admin, 'edited', SOLUTION);
  const address = '/admin/problems/edited/programs/edit?role=solution&name=solve.js';
  const seen = /name="seen" value="(.*?)"/
    .exec((await admin.get(address)).text)![1]!
    .replaceAll('&amp;', '&')
    .replaceAll('&#x3D;', '=');
  const save = (source: string) => admin.upload(address, {}, { file: 'solve.js', source, convention: 'icpc', seen });
  await built(admin, await done(save('console.log(1)')));
  expect((await save('console.log(2)')).status).toBe(409);
  expect(textareaOn(await admin.get(address), 'source')).toBe('console.log(1)\n');
  await addProgram(admin, 'edited', CHECKER);
  const remove = (...programs: string[]) => admin.post('/admin/problems/edited/programs/remove', { programs });
  expect(wordsOn(await remove())).toContain('Tick the programs to remove.');
  await built(admin, await done(remove('solution solve.js', `checker ${CHECKER.name}`)));
  expect(site.judge.db.get("SELECT solver FROM problems WHERE slug = 'edited'")).toEqual({ solver: 'words' });
});

it.each([
  ['rejected', [CHECKER, script('solution', 's', 'console.log(1)')], /mine: The solution's output is not accepted/],
  ['lenient', [SOLUTION, script('checker', 'c', 'process.exit(42)')], /mine: An empty output is accepted/],
  ['uncaught', [SOLUTION, { ...SOLUTION, role: 'wrong' as const }], /solve\.js passes every testcase/],
  ['random', [SOLUTION, script('generator', 'gen', 'console.log(Math.random())')], /mine: One seed gave two/],
  ['constant', [SOLUTION, script('generator', 'gen', 'console.log(40)')], /mine: Two seeds gave the same/],
])('neither publishes nor sets the problem "%s"', async (slug, programs, fault) => {
  await problemWith(admin, slug, GENERATOR, ...programs);
  await done(addPersonal(admin, slug, 'mine', 'gen {seed}'));
  const setting = await admin.post('/admin/new-round', roundFields(site.now, { problems: slug }));
  for (const page of [await publish(slug), setting])
    expect([page.status, wordsOn(page)]).toEqual([422, expect.stringMatching(fault)]);
  expect(wordsOn(await built(admin, `/admin/problems/${slug}/programs`))).toMatch(fault);
});

it('keeps judging by the old checker until the rejudge for a new one is applied', async () => {
  const scoring = (points: string) =>
    script('checker', 'c', `fs.writeFileSync('score.txt', String(${points})); process.exit(42)`);
  await problemWith(admin, 'scored', scoring('Number(stdin)'));
  await addTestcases(admin, 'scored', [['a.in', 'x']]);
  await done(publish('scored', { flags: 'max_score=8' }));
  const first = await ada.submit('scored', { a: '2' });
  await addProgram(admin, 'scored', scoring('2 * stdin'));
  const second = await bob.submit('scored', { a: '2' });
  expect([first, second].map(({ json }) => json.results[0].score)).toEqual([0.25, 0.25]);
  await done(admin.post(await previewRejudge(site, admin, 'scored')));
  expect((await ada.get(`/api/v1/submissions/${first.json.id}`)).json.results[0].score).toBe(0.5);
});

it('brings a corrected solution to every answer that it made, and to none from a file', async () => {
  await problemWith(admin, 'double', GENERATOR, script('solution', 's', 'console.log(stdin * stdin)'));
  await done(addPersonal(admin, 'double', 'mine', 'gen {seed}'));
  await addTestcases(admin, 'double', [['made.in', '5'], ...inputAndAnswer('given', '9', '3')]);
  await done(publish('double'));
  const doubled = async (user: Person) => `${2 * Number(await user.input('double', 'mine'))}`;
  const early = await ada.submit('double', { mine: await doubled(ada) });
  const late = { mine: await doubled(bob), made: '10', given: '9' };
  await addProgram(admin, 'double', script('solution', 's', 'console.log(2 * stdin)'));
  await done(admin.post(await previewRejudge(site, admin, 'double')));
  expect([early, await ada.get(`/api/v1/submissions/${early.json.id}`)].flatMap(verdictsOf)).toEqual([
    'wrong-answer',
    'accepted',
  ]);
  expect(verdictsOf(await bob.submit('double', late))).toEqual(['accepted', 'accepted', 'accepted']);
});

it('deals a personal testcase whose programs still wait for a rejudge', async () => {
  await createProblem(admin, 'grown', { old: '1' });
  await ada.submit('grown', { old: '1' });
  for (const one of [SOLUTION, GENERATOR]) await addProgram(admin, 'grown', one);
  await done(addPersonal(admin, 'grown', 'mine', 'gen {seed}'));
  const mine = `${'1 '.repeat(9)}${Number(await ada.input('grown', 'mine')) - 9}`;
  expect(verdictsOf(await ada.submit('grown', { mine }))).toEqual(['accepted']);
});

it('lets an admin mend a hidden problem whose generator no longer fits its command', async () => {
  await problemWith(admin, 'rewritten', SOLUTION, GENERATOR, WRONG);
  await done(addPersonal(admin, 'rewritten', 'mine', 'gen {seed}'));
  const address = '/admin/problems/rewritten/testcases/mine';
  await admin.get(address);
  await addProgram(admin, 'rewritten', script('generator', 'gen', 'console.log(args[1].length + args[0])'));
  expect(wordsOn(await admin.get(address))).toMatch(/No input could be made.*TypeError/s);
  const preview = await done(admin.upload('/admin/problems/rewritten/testcases', { files: [['a.in', '50']] }));
  expect((await admin.get(preview)).status).toBe(200);
  await done(admin.upload(`${address}/replace`, {}, { command: 'gen {seed} big' }));
  expect((await admin.get(`${address}/input`)).text).toMatch(/^3\d+\n$/);
});

it('stops trying after a checker has failed the same way twice, and shows the admin the error', async () => {
  await problemWith(
    admin,
    'fragile',
    script('checker', 'c', 'if (stdin) throw new Error("The answer is 7"); process.exit(43)'),
  );
  await addTestcases(admin, 'fragile', [['a.in', 'x']]);
  await done(publish('fragile'));
  const sent = await ada.submit('fragile', { a: 'boom' });
  expect(verdictsOf(sent)).toEqual(['judge-error']);
  await vi.waitFor(
    async () => expect(wordsOn(await admin.get('/admin'))).toContain('failed twice on 1 output'),
    30_000,
  );
  const [own, staff] = [await ada.get(sent.json.url), await admin.get(sent.json.url)];
  expect([own.headers.has('refresh'), own.text.includes('The answer is 7')]).toEqual([false, false]);
  expect(wordsOn(staff)).toMatch(/exit code 1.*The answer is 7/s);

  await addProgram(admin, 'fragile', script('checker', 'c', 'process.exit(43)'));
  await done(admin.post(await previewRejudge(site, admin, 'fragile')));
  expect(verdictsOf(await ada.get(`/api/v1/submissions/${sent.json.id}`))).toEqual(['wrong-answer']);
});

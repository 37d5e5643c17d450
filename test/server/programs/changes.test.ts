// Changing the programs of a problem that students use, and outputs that earn a part of the score.
import { writeFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { DAY } from '../../../server/judge.js';
import {
  addTestcases,
  createProblem,
  done,
  previewRejudge,
  replaceInput,
  verdictsOf,
} from '../../support/authoring.js';
import { rowsOn, wordsOn } from '../../support/page-text.js';
import { addPersonal, addProgram, built, problemWith, script } from '../../support/programs.js';
import { sharedClass } from '../../support/shared-judge.js';

const { site, admin, ada, bob } = await sharedClass({ pool: { sandbox: false } });

const GENERATOR = script('generator', 'gen', 'console.log(args[0])');
const publish = (slug: string) => done(admin.post(`/admin/problems/${slug}/settings`, { published: 1 }));

async function setRound(slug: string): Promise<string> {
  const plan = { title: slug, kind: 'homework', problems: [slug], requireSource: false, startsAt: new Date(site.now) };
  return `/rounds/${(await admin.postJson('/api/v1/rounds', plan)).json.id}`;
}

it('keeps the checker of a testcase that has no answer, until a solution gives it one', async () => {
  await problemWith(admin, 'bare', script('checker', 'c', 'process.exit(stdin.trim() === "7" ? 42 : 43)'));
  await addTestcases(admin, 'bare', [['a.in', 'x']]);
  const remove = async () =>
    built(admin, await done(admin.post('/admin/problems/bare/programs/remove', { programs: 'checker c.js' })));
  expect(wordsOn(await remove())).toContain('"a" has no answer');
  await addProgram(admin, 'bare', script('solution', 's', 'console.log(7)'));
  expect((await remove()).status).toBe(303);
  await publish('bare');
  expect(verdictsOf(await ada.submit('bare', { a: '7' }))).toEqual(['accepted']);
});

it('refuses a checker that accepts anything while students use the problem', async () => {
  await createProblem(admin, 'live', { a: '1' });
  const page = await addProgram(admin, 'live', script('checker', 'c', 'console.log(0)', { convention: 'testlib' }));
  expect(wordsOn(page)).toMatch(/Students use this problem.*a: An empty output is accepted/s);
  expect(verdictsOf(await ada.submit('live', { a: 'garbage' }))).toEqual(['wrong-answer']);
});

it('asks before an added program takes the place of another', async () => {
  await problemWith(admin, 'twice', GENERATOR);
  const add = (file: string) =>
    admin.upload('/admin/problems/twice/programs/edit?role=generator', {}, { file, source: '1', confirmed: '' });
  expect(wordsOn(await add('gen.mjs'))).toContain('Replace the generator gen.js?');
  expect((await built(admin, await done(add('other.js')))).status).toBe(303);
});

it('gives a student another seed when the solution fails on theirs, and shows the admin the error', async () => {
  const marker = JSON.stringify(`${site.dataDir}/fail-once`);
  const failsOnce = `if (fs.existsSync(${marker})) { fs.rmSync(${marker}); throw new Error('Rare case'); } console.log(2 * stdin)`;
  await problemWith(admin, 'rare', GENERATOR, script('solution', 's', failsOnce));
  await done(addPersonal(admin, 'rare', 'mine', 'gen {seed}'));
  await publish('rare');
  writeFileSync(JSON.parse(marker), '');
  expect(verdictsOf(await ada.submit('rare', { mine: `${2 * Number(await ada.input('rare', 'mine'))}` }))).toEqual([
    'accepted',
  ]);
  expect(wordsOn(await admin.get('/admin'))).toMatch(/failed to make a personal input for mine.*Rare case/s);
  await addProgram(admin, 'rare', script('solution', 's', 'console.log(2 * stdin)'));
  expect(wordsOn(await admin.get('/admin'))).not.toContain('Rare case');
});

it('makes replaced and new personal inputs with the new generator, once the rejudge is applied', async () => {
  await problemWith(admin, 'regen', GENERATOR, script('solution', 's', 'console.log(1)'));
  await done(addPersonal(admin, 'regen', 'mine', 'gen {seed}'));
  await publish('regen');
  await ada.submit('regen', { mine: '1' });
  const first = await ada.input('regen', 'mine');
  await addProgram(admin, 'regen', script('generator', 'gen', 'console.log("new", args[0])'));
  await done(replaceInput(admin, 'regen', 'mine', { command: 'gen {seed}' }));
  await done(addPersonal(admin, 'regen', 'added', 'gen {seed} 2'));
  expect(await ada.input('regen', 'mine')).toBe(first);
  expect(wordsOn(await admin.get('/admin/problems/regen/testcases/mine'))).toMatch(/new \d+/);
  expect((await ada.get('/problems/regen/testcases/added/input')).status).toBe(404);
  await done(admin.post(await previewRejudge(site, admin, 'regen')));
  for (const name of ['mine', 'added']) expect(await ada.input('regen', name)).toMatch(/^new \d+/);
});

it('gives an input to a student with an extension, though the command that the round kept no longer works', async () => {
  await problemWith(admin, 'kept', GENERATOR, script('solution', 's', 'console.log(1)'));
  await done(addPersonal(admin, 'kept', 'mine', 'gen {seed}'));
  const round = await setRound('kept');
  await ada.submit(`${round}/problems/kept`, { mine: '1' });
  site.now += 8 * DAY;
  await done(replaceInput(admin, 'kept', 'mine', { command: 'gen {seed} 5' }));
  await addProgram(admin, 'kept', script('generator', 'gen', 'console.log(args[0], args[1].trim())'));
  await done(admin.post(`/admin${round}/extensions`, { user: 'bob', until: '2030-01-18T00:00' }));
  await done(admin.post(await previewRejudge(site, admin, 'kept', Number(round.split('/').at(-1)))));
  expect(await bob.input(`${round}/problems/kept`, 'mine')).toMatch(/^\d+ 5\n$/);
});

it('hands out a new personal testcase at once while only another program waits', async () => {
  await problemWith(admin, 'other', GENERATOR, script('solution', 's', 'console.log(1)'));
  await done(addPersonal(admin, 'other', 'mine', 'gen {seed}'));
  await publish('other');
  await ada.submit('other', { mine: '1' });
  await addProgram(admin, 'other', script('wrong', 'w', 'console.log(2)', { sentence: 'Print 1.' }));
  await done(addPersonal(admin, 'other', 'more', 'gen {seed}'));
  expect(await ada.input('other', 'more')).toMatch(/^\d+\n$/);
});

it('stores no answer of a solution that was mended after the preview', async () => {
  await problemWith(admin, 'mended', script('solution', 's', 'console.log(0)'));
  const preview = await done(admin.upload('/admin/problems/mended/testcases', {}, { name: 'a', input: '7' }));
  await addProgram(admin, 'mended', script('solution', 's', 'console.log(2 * stdin)'));
  expect(wordsOn(await admin.post(preview))).toContain('the solution has changed');
  expect((await admin.get('/api/v1/problems/mended')).json.testcases).toEqual([]);
});

it("says on a round's report of copies that it cannot tell for a shared testcase", async () => {
  await problemWith(admin, 'shared', script('solution', 's', 'console.log(1)'));
  await addTestcases(admin, 'shared', [['a.in', 'x']]);
  const words = wordsOn(await admin.get(`/admin${await setRound('shared')}/copies`));
  expect(words).toMatch(/cannot tell[^:]*shared: a/s);
  expect(words).not.toContain('No output fits');
});

describe('an output that earns a part of the score', () => {
  // The task: print the input ten times. Ten other words earn a half, and "none" is accepted with nothing.
  const checker = `const words = stdin.trim().split(/\\s+/), right = words.every((word) => word === read(args[0]).trim());
    fs.writeFileSync('score_multiplier.txt', right ? '1' : words.length === 10 ? '0.5' : '0'); process.exit(stdin.trim() ? 42 : 43)`;
  let round: string;
  let problem: string;

  beforeAll(async () => {
    const solution = script('solution', 's', 'console.log(stdin.repeat(10))');
    const wrong = script('wrong', 'zeros', 'console.log("0 ".repeat(10))', { sentence: 'Read the input.' });
    await problemWith(admin, 'part', GENERATOR, solution, wrong, script('checker', 'c', checker));
    await done(addPersonal(admin, 'part', 'mine', 'gen {seed}'));
    round = await setRound('part');
    problem = `${round}/problems/part`;
  });

  it('shows its score, even of 0', async () => {
    const { json } = await ada.submit(problem, { mine: 'none' });
    for (const page of [json.url, problem]) expect(wordsOn(await ada.get(page))).toContain('Accepted score 0');
  });

  it('is named when a wrong solution gives it', async () => {
    const { json } = await ada.submit(problem, { mine: '0\n'.repeat(10) });
    expect(json.results).toMatchObject([{ score: 0.5, mistake: { id: 'zeros' } }]);
    expect(wordsOn(await ada.get(json.url))).toContain('Read the input.');
  });

  it("is reported when it earns more on a classmate's input, and keeps its score", async () => {
    const sent = await bob.submit(problem, { mine: (await ada.input(problem, 'mine')).repeat(10) });
    expect(sent.json.results).toMatchObject([{ verdict: 'accepted', score: 0.5 }]);
    expect(wordsOn(await bob.get(sent.json.url))).not.toContain('another user');
    const rows = rowsOn(await admin.get(`/admin${round}/copies`)).filter(([id]) => id?.startsWith('#'));
    expect(rows.map((row) => row.slice(1))).toEqual([['bob', 'mine', 'Right for the input of ada']]);
  });
});

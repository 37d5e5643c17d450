import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY } from '../../../server/judge.js';
import { solverNamed } from '../../../solvers/registry.js';
import { setRound, unzipped, worked } from '../../support/classroom.js';
import type { Fields, File } from '../../support/client.js';
import { START } from '../../support/judge.js';
import { wordsOn } from '../../support/page-text.js';
import { OUTJUDGE } from '../../support/process.js';
import { sharedJudge } from '../../support/shared-judge.js';

const PROBLEMS = ['abbott', 'monocycle'];
const site = await sharedJudge();
const [teacher, ada, bob] = await Promise.all([site.admin(), site.user('ada'), site.user('bob')]);

async function runningRound(fields: Fields = {}) {
  const round = await setRound(site, teacher, { problems: 'abbott', closePractice: '', ...fields });
  site.now = START;
  return { ...round, problem: `${round.url}/problems/abbott` };
}

describe.each(PROBLEMS)('the personal inputs of %s', (slug) => {
  const tutor = solverNamed(slug).tutor!;

  test('carry most of its 100 points', async () => {
    const { testcases } = (await ada.get(`/api/v1/problems/${slug}`)).json;
    const points = (personal) => testcases.reduce((sum, one) => sum + (one.personal === personal ? one.points : 0), 0);
    expect([points(true), points(false)]).toEqual([80, 20]);
  });

  test('differ between users, but not between requests made at once', async () => {
    const [first, second, other] = await Promise.all([ada, ada, bob].map((user) => user.input(slug, 'corners')));
    expect([first === second, first === other]).toEqual([true, false]);
  });

  test.each(['corners', 'large'])('catch every mistake in %s, for each user', async (testcase) => {
    for (const user of [ada, bob])
      expect(tutor.catches(await user.input(slug, testcase))).toEqual(tutor.mistakes.map(({ id }) => id));
  });

  test("make Ada's output a wrong answer from Bob, whatever its layout, and only admins learn whose it was", async () => {
    const copy = (await ada.rightOutput(slug, 'corners')).replaceAll(' ', '  ').replaceAll('\n', ' \r\n');
    const { json } = await bob.submit(slug, { corners: copy });
    const message = 'This output does not fit your input.';
    expect(json.results).toEqual([{ testcase: 'corners', verdict: 'wrong-answer', score: 0, message }]);
    expect(wordsOn(await bob.get(json.url))).not.toMatch(/\bada\b|another user/);
    expect(wordsOn(await teacher.get('/admin/copies'))).toContain(`#${json.id} bob ada `);
  });
});

test('a stored input stays as it is when the generator would now give another', async () => {
  const before = await ada.input('abbott', 'corners');
  site.judge.db.run("UPDATE settings SET value = 'another' WHERE name = 'secret'");
  await site.restart();
  expect(await ada.input('abbott', 'corners')).toBe(before);
  expect((await ada.solve('abbott', 'corners')).json.results[0].verdict).toBe('accepted');
});

describe('in a round', () => {
  test('inputs are fresh, practice testcases are left out, and results stay off the practice leaderboard', async () => {
    const { problem, board } = await runningRound();
    const { testcases } = (await bob.get(`/api/v1${problem}`)).json;
    expect(testcases.map(({ name }) => name)).toEqual(['sample', 'corners', 'large']);
    const old = await bob.submit(problem, { large: await bob.rightOutput('abbott', 'large') });
    expect(old.json.results).toMatchObject([
      { verdict: 'wrong-answer', message: expect.stringContaining('in practice') },
    ]);

    const practice = (await bob.get('/api/v1/leaderboard')).json;
    await bob.solve(problem, 'large');
    expect([await board(), (await bob.get('/api/v1/leaderboard')).json]).toEqual([['1 bob 50'], practice]);
  });

  test('a copy earns nothing, and is reported with its round', async () => {
    const { problem, board } = await runningRound({ title: 'Midterm' });
    const { json } = await bob.submit(problem, { large: await ada.rightOutput(problem, 'large') });
    expect(await board()).toEqual(['1 bob 0']);
    expect(wordsOn(await teacher.get('/admin/copies'))).toMatch(new RegExp(`#${json.id} bob ada [^#]*large Midterm`));
  });

  test.each([
    ['full', true],
    ['verdict', false],
  ])('with feedback "%s", the case, reason, picture and mistake are shown: %s', async (feedback, shown) => {
    const { problem } = await runningRound({ feedback });
    const tutor = solverNamed('abbott').tutor!;
    const [mistake] = tutor.mistakes;
    const { json } = await ada.submit(problem, {
      corners: tutor.mistakenOutput(mistake!.id, await ada.input(problem, 'corners')),
    });
    const bare = { testcase: 'corners', verdict: 'wrong-answer', score: 0, message: 'Wrong answer.' };
    if (shown) expect(json.results[0]).toMatchObject({ case: expect.any(Number), mistake: { id: mistake!.id } });
    else expect(json.results).toEqual([bare]);
    expect((await ada.get(`/api/v1${json.url}`)).json).toEqual(json);

    const [, outputId] = /outputs\/(\d+)/.exec((await ada.get(json.url)).text)!;
    const { text } = await ada.get(`${json.url}?output=${outputId}`);
    expect([/Case \d/, /<svg/, /Your program probably/].map((detail) => detail.test(text))).toEqual([
      shown,
      shown,
      shown,
    ]);
    expect((await ada.get(`${json.url}/outputs/${outputId}/case`)).status).toBe(shown ? 200 : 404);
    expect((await teacher.get(json.url)).text).toMatch(/Case \d/);
  });

  test('a required source must be text, is not needed for a sample, and comes back in the zip', async () => {
    const { problem, url } = await runningRound({ requireSource: 1 });
    const outputs = { large: await ada.rightOutput(problem, 'large') };
    expect((await ada.submit(problem, outputs)).json.detail).toContain("needs your program's source");
    expect((await ada.submit(problem, outputs, ['a.pdf', '%PDF-1.7\n'])).json.detail).toContain('PDF');
    await worked(ada.solve(problem, 'sample'));

    const source: File = ['../größe 1.py', 'print("é")\r\n'];
    const first = await ada.submit(problem, outputs, source);
    site.now += DAY;
    const late = await bob.submit(problem, { large: 'no idea' }, ['main.c', 'int x;']);
    expect(await unzipped(await teacher.get(`/admin${url}/sources.zip`))).toEqual({
      [`ada/abbott/${first.json.id}-größe_1.py`]: source[1],
      [`bob/abbott/${late.json.id}-too-late-main.c`]: 'int x;',
    });
  });

  test('the served client solves it, with its source', async () => {
    const { id, board } = await runningRound({ requireSource: 1 });
    const client = join(site.dataDir, 'submit.mjs');
    writeFileSync(client, (await ada.get('/submit.mjs')).bytes);
    const run = (...options: string[]) =>
      new Promise<[unknown, string]>((resolve) => {
        const args = [client, '--round', String(id), ...options, 'abbott', '--', ...OUTJUDGE, 'solve', 'abbott'];
        execFile(process.execPath, args, { env: { OUTJUDGE_TOKEN: ada.token } }, (error, out, errors) =>
          resolve([error?.code ?? 0, out + errors]),
        );
      });
    expect(await run()).toEqual([2, expect.stringContaining("needs your program's source")]);
    expect(await run('--source', client)).toEqual([0, expect.stringContaining('This submission counts.')]);
    expect(await board()).toEqual(['1 ada 80']);
  });
});

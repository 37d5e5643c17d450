// What the problem page tells a user to run, run as it is printed.
import { exec } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { createProblem, done } from '../../../support/authoring.js';
import { createRound, temporaryFolder } from '../../../support/judge.js';
import { unescaped } from '../../../support/page-text.js';
import { sharedClass } from '../../../support/shared-judge.js';
import { filesIn } from '../../files/samples.js';

const { site, admin, ada } = await sharedClass();

const folder = temporaryFolder();

beforeAll(async () => {
  await createProblem(admin, 'shout', { 'größe.1': 'INPUT OF GRößE.1', b: 'INPUT OF B' });
  await done(admin.post('/admin/problems/shout/settings', { published: 1, flags: 'case_sensitive' }));
  await createProblem(admin, 'single', { only: 'INPUT OF ONLY' });
});
afterAll(() => rmSync(folder, { recursive: true }));

function shell(command: string): Promise<{ status: unknown; printed: string }> {
  const env = { PATH: process.env.PATH, OUTJUDGE_TOKEN: ada.token };
  return new Promise((resolve) => {
    exec(command.replace('paste-your-token', ada.token!), { cwd: folder, env }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, printed: stdout + stderr }),
    );
  });
}

async function commandsOn(problem: string, start: RegExp): Promise<string[]> {
  const blocks = [...(await ada.get(problem)).text.matchAll(/<pre[^>]*>(.*?)<\/pre>/gs)];
  return blocks.map(([, block]) => unescaped(block!)).filter((block) => start.test(block));
}

async function runClient(problem: string, program: string): ReturnType<typeof shell> {
  writeFileSync(join(folder, 'a.out'), `#!/bin/sh\n${program}\n`, { mode: 0o755 });
  return shell((await commandsOn(problem, /^node submit\.mjs/m))[0]!);
}

it('submit.mjs knows its judge, and exits with 0 only when all is accepted', async () => {
  expect(await runClient('/problems/shout', 'tr a-z A-Z')).toEqual({
    status: 0,
    printed: `b: accepted\ngröße.1: accepted\nThis submission counts for practice.\n${site.server.url}/submissions/1\n`,
  });
  expect(await runClient('/problems/shout', 'echo INPUT OF B!')).toMatchObject({
    status: 1,
    printed: expect.stringMatching(/^b: wrong-answer\. Line 1: /),
  });
});

it('submit.mjs prints each cause of a refusal once', async () => {
  await createProblem(admin, 'echoed', { a: 'A', b: 'B' });
  const { status, printed } = await runClient('/problems/echoed', 'cat');
  expect([status, printed.match(/\S+: this is the input itself/g)?.length]).toEqual([2, 2]);
});

it.each([
  ['shout', ['b', 'größe.1']],
  ['single', ['only']],
])('curl fetches the inputs of %s and submits the outputs', async (slug, names) => {
  const [fetch, submit] = await commandsOn(`/problems/${slug}`, /^curl /);
  const { printed } = await shell(`${fetch} && for f in *.in; do tr a-z A-Z <"$f" >"\${f%.in}.out"; done && ${submit}`);
  expect(JSON.parse(printed).results).toMatchObject(names.map((testcase) => ({ testcase, verdict: 'accepted' })));
});

it('in a round that needs a source file, the commands use the round and send the file', async () => {
  const round = await createRound(admin, site.now, { requireSource: 1 });
  const problem = `/rounds/${round}/problems/monocycle`;
  writeFileSync(join(folder, 'main.cpp'), 'int main() {}');
  const [fetch, submit] = await commandsOn(problem, /^curl /);
  expect(await shell(fetch!)).toEqual({ status: 0, printed: '' });
  for (const [name, input] of Object.entries(await filesIn((await ada.get(`${problem}/inputs.zip`)).bytes))) {
    expect(readFileSync(join(folder, name), 'utf8')).toBe(input);
    writeFileSync(join(folder, name.replace(/in$/, 'out')), await ada.rightOutput(problem, name.slice(0, -3)));
  }
  expect(JSON.parse((await shell(submit!)).printed)).toMatchObject({ round, counted: true });
  expect((await runClient(problem, 'echo')).printed).toContain('This submission counts. It arrived');
});

it('the PowerShell commands are those for bash, with its name for curl and for the token', async () => {
  const forBash = await commandsOn('/problems/shout', /^curl /);
  const forPowerShell = (await commandsOn('/problems/shout', /^curl\.exe /m)).map((block) => block.split('\n').at(-1));
  expect(forPowerShell).toEqual(forBash.map((line) => line.replace('curl', 'curl.exe').replace('$', '$env:')));
});

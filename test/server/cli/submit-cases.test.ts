// What submit.mjs finds out by running a program on parts of an input, against a real judge.
import { execFile } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { tutorNamed } from '../../../solvers/registry.js';
import { createProblem } from '../../support/authoring.js';
import { temporaryFolder } from '../../support/judge.js';
import { sharedClass } from '../../support/shared-judge.js';

const { site, admin, ada } = await sharedClass();
const folder = temporaryFolder();
afterAll(() => rmSync(folder, { recursive: true }));

const { cases, ending } = tutorNamed('monocycle').cut(await ada.input('monocycle', 'small'));
const saved = (name: string) => readFileSync(join(folder, name), 'utf8');

/** Runs a program that answers 1 second for each grid, after `onGrid` has seen it and may have changed `time`. */
function submit(onGrid: string, ...options: string[]): Promise<{ status: unknown; stdout: string }> {
  const program = `
    let seen = 0;
    for (const grid of require('fs').readFileSync(0, 'utf8').match(/[1-9].*\\n[^\\d]+/g)) {
      let time = 1;
      seen++;
      ${onGrid}
      console.log('Case #' + seen + '\\nminimum time = ' + time + ' sec');
    }`;
  writeFileSync(join(folder, 'program.cjs'), program);
  const client = [
    resolve('dist/server/cli/submit.mjs'),
    '--server',
    site.server.url,
    `--token=${ada.token}`,
    ...options,
  ];
  return new Promise((done) => {
    execFile(
      process.execPath,
      [...client, 'monocycle', '--', process.execPath, 'program.cjs'],
      { cwd: folder },
      (error, stdout) => done({ status: error?.code ?? 0, stdout }),
    );
  });
}

it.each([
  ['crashes', 57, 'process.exit(3)', 'exited with status 3'],
  ['hangs', 200, 'for (;;);', 'was still running after 3 s'],
])('saves the case on which a program %s', async (_, number, failure, words) => {
  const { status, stdout } = await submit(
    `if (grid === ${JSON.stringify(cases[number - 1])}) ${failure}`,
    '--timeout',
    '3',
  );
  expect([status, stdout]).toEqual([1, expect.stringContaining(`On case ${number} alone, it ${words}`)]);
  expect(saved(`small-case-${number}.in`)).toBe(cases[number - 1] + ending);
});

it('saves the shortest of the cases that crash, and names the usual cause', async () => {
  const longest = Math.max(...cases.map(({ length }) => length));
  const shortest = cases.findLast(({ length }) => length < longest)!;
  const crashing = [cases.find(({ length }) => length === longest), shortest];
  const { stdout } = await submit(`if (${JSON.stringify(crashing)}.includes(grid)) process.exit(1);`);
  expect(saved(/saved as (\S+)\./.exec(stdout)![1]!)).toBe(shortest + ending);
  expect(stdout).toContain('A common cause is an array or queue too small');
});

it('blames no case when the program fails on every one', async () => {
  const { status, stdout } = await submit('a syntax error');
  expect([status, stdout]).toEqual([1, expect.stringContaining('fails on every case tried. Check the command')]);
  expect(stdout).not.toMatch(/alone|too small/);
});

it('does not doubt the command once it has got through another input', async () => {
  const sample = await ada.input('monocycle', 'sample');
  const { stdout } = await submit(`if (!${JSON.stringify(sample)}.includes(grid)) process.exit(1);`);
  expect(stdout).toContain('A common cause is an array or queue too small');
});

it('saves the cases up to one that crashes only after the others', async () => {
  const { stdout } = await submit('if (seen === 9) process.exit(1);');
  expect(stdout).toMatch(/as far as case 9, but finishes that case alone/);
  expect(saved('small-cases-1-to-9.in')).toBe(cases.slice(0, 9).join('') + ending);
  expect(existsSync(join(folder, 'large-cases-1-to-9.in'))).toBe(false);
});

it('does not blame one case, or a missing reset alone, for a program that is slow on all of them', async () => {
  const { stdout } = await submit('for (const until = Date.now() + 6; Date.now() < until; );', '--timeout', '1');
  expect(stdout).toMatch(/finishes that case alone. It is either slow on all cases/);
});

it('says that something is not reset only when a wrong case gets another answer alone', async () => {
  const [first] = /\d+(?= sec)/.exec(await ada.rightOutput('monocycle', 'sample'))!;
  const carried = await submit(`time = ${first} + 100 * (seen - 1);`);
  expect(carried.stdout).toMatch(/On case 2 alone, your program answers otherwise/);
  const steady = await submit(`time = ${first};`);
  expect(steady.stdout).toMatch(/sample: wrong-answer. Case 2/);
  expect(steady.stdout).not.toContain('not reset');
  const answer = `'Case #' + seen + '\\nminimum time = ${first} sec'`;
  const runOn = await submit(`process.stdout.write(${answer} + (grid.includes('...T') ? '\\n' : '')); continue;`);
  expect(runOn.stdout).toMatch(/sample: wrong-answer. Case 2/);
  expect(runOn.stdout).not.toContain('not reset');
});

it('has no cases to give for a problem that the judge cannot read', async () => {
  await createProblem(admin, 'plain', { one: 'answer' });
  const { status, json } = await ada.get('/api/v1/problems/plain/testcases/one/cases');
  expect([status, json.detail]).toEqual([404, expect.stringContaining('cannot cut')]);
});

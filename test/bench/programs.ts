// A check by a problem's own checker, beside a bare run of that checker and a built-in submission of the same size.
import { execFileSync, spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { addTestcases, done } from '../support/authoring.js';
import { serveFolder, setupPathOf, signUp } from '../support/command.js';
import { type Person, temporaryFolder } from '../support/judge.js';
import { addProgram, lacksSandbox, problemWith, program } from '../support/programs.js';
import { pageRequest, submission, timeOf, trickle } from './load.js';
import { elapsed, medians, percentile, printHead, printRow, times } from './report.js';

/** Compares numbers. With a flag, it first computes for a while, as the checker of a scored task does. */
const CHECKER = `#include <bits/stdc++.h>
int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  if (argc > 4) for (volatile long n = 0; n < 100000000; n = n + 1);
  std::ifstream answer(argv[2]);
  for (long wanted, found; answer >> wanted;) if (!(std::cin >> found) || found != wanted) return 43;
  return 42;
}`;
const SIZES = [
  { name: 'small', title: '1 KB', lines: 150, repeats: 200 },
  { name: 'large', title: '5 MB', lines: 725_000, repeats: 15 },
];
const numbers = (lines: number): string => times(lines, () => `${Math.floor(Math.random() * 1e6)}\n`).join('');
const ms = (value: number): string => `${value.toFixed(1)} ms`;

/** Bubblewrap as it is commonly called, with the files already in place. */
function runBare(folder: string, name: string): void {
  const system = ['--ro-bind', '/usr', '/usr', '--symlink', 'usr/lib', '/lib', '--symlink', 'usr/lib64', '/lib64'];
  const rest = ['--dev', '/dev', '--proc', '/proc', '--bind', folder, '/job', '--chdir', '/job'];
  const output = openSync(join(folder, name), 'r');
  const command = ['--unshare-all', ...system, ...rest, './checker', name, name, './'];
  const { status } = spawnSync('bwrap', command, { stdio: [output, 'pipe', 'pipe'] });
  closeSync(output);
  if (status !== 42) throw new Error(`The bare checker ended with ${status}.`);
}

async function addProblem(admin: Person, slug: string, files: Record<string, string>, flags?: string): Promise<void> {
  await problemWith(admin, slug, ...(flags === undefined ? [] : [program('checker', 'checker.cpp', CHECKER)]));
  for (const [name, text] of Object.entries(files)) {
    await addTestcases(admin, slug, [
      [`${name}.in`, `${name}\n${text}`],
      [`${name}.ans`, text],
    ]);
  }
  await done(admin.post(`/admin/problems/${slug}/settings`, { published: 1, flags: flags ?? '' }));
}

export async function benchPrograms(): Promise<void> {
  if (lacksSandbox) return console.log('\nPrograms are not measured: they need bubblewrap, g++ and python3.');
  const folder = temporaryFolder();
  const served = await serveFolder(join(folder, 'data'));
  try {
    const admin = await signUp(() => served.url, 'teacher', setupPathOf(served));
    const student = await signUp(() => served.url, 'student');
    const files = Object.fromEntries(SIZES.map(({ name, lines }) => [name, numbers(lines)]));
    await addProblem(admin, 'words', files);
    await addProblem(admin, 'own', files, '');
    await addProblem(admin, 'heavy', { small: files.small! }, 'think');
    const bare = join(folder, 'bare');
    mkdirSync(bare);
    execFileSync('g++', ['-O2', '-x', 'c++', '-o', join(bare, 'checker'), '-'], { input: CHECKER });
    const send = (slug: string, name: string) =>
      timeOf(served.url, submission(student, `/problems/${slug}`, { [name]: files[name]! }));

    printHead(
      'Output',
      'Bare checker',
      'Word checker, by the API',
      'Own checker, by the API',
      'Over their sum',
      'Less the word checker, over bare',
    );
    for (const { name, title, repeats } of SIZES) {
      writeFileSync(join(bare, name), files[name]!);
      const measures = [() => elapsed(() => runBare(bare, name)), () => send('words', name), () => send('own', name)];
      const [alone = 0, words = 0, own = 0] = await medians(measures, repeats);
      printRow(
        title,
        ms(alone),
        ms(words),
        ms(own),
        (own / (alone + words)).toFixed(2),
        ((own - words) / alone).toFixed(2),
      );
    }
    const { rows } = (await student.get('/api/v1/leaderboard')).json;
    if (rows[0]?.score !== 40) throw new Error('Not every output was accepted.');

    const flood = (slug: string, count: number, atOnce: number) =>
      pLimit(atOnce).map(
        times(count, () => slug),
        () => send(slug, 'small'),
      );
    printHead('Checks a second', 'One at a time', 'Eight at a time');
    for (const [title, slug, count] of [
      ['A quick checker', 'own', 300],
      ['A checker that computes', 'heavy', 40],
    ] as const) {
      const rate = async (atOnce: number) =>
        ((1000 * count) / (await elapsed(() => flood(slug, count, atOnce)))).toFixed(0);
      printRow(title, await rate(1), await rate(8));
    }

    printHead("A problem's page", 'Median', '99th percentile');
    const compile = () =>
      addProgram(admin, 'heavy', program('validator', 'v.cpp', `${CHECKER} auto r = std::regex("a");`));
    for (const [title, work] of [
      ['While nothing else runs', () => new Promise((resolve) => setTimeout(resolve, 2000))],
      ['During a compile', compile],
      ['While checkers fill every core', () => flood('heavy', 60, 8)],
    ] as const) {
      const taken = await trickle(served.url, () => pageRequest(student, '/problems/own'), 50, work());
      printRow(title, ms(percentile(taken, 0.5)), ms(percentile(taken, 0.99)));
    }
  } finally {
    await served.stop();
    rmSync(folder, { recursive: true });
  }
}

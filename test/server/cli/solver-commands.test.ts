import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, it } from 'vitest';
import { solverNamed } from '../../../solvers/registry.js';
import { OUTJUDGE } from '../../support/process.js';

const MAIN = OUTJUDGE[1]!;
const INPUT = '1 6\nS....T\n0 0\n';
const RIGHT = 'Case #1\nminimum time = 6 sec\n';
const folder = mkdtempSync(join(tmpdir(), 'outjudge-commands-'));
writeFileSync(join(folder, 'in'), Buffer.from(`\ufeff${INPUT}`, 'utf16le'));
writeFileSync(join(folder, 'pdf'), '%PDF-1.7');
afterAll(() => rmSync(folder, { recursive: true }));

function outjudge(command: string, input = '') {
  return spawnSync(process.execPath, [MAIN, ...command.split(' ')], { cwd: folder, input, encoding: 'utf8' });
}

it('solves a UTF-16 file and standard input alike', () => {
  expect(outjudge('solve monocycle in')).toMatchObject({ status: 0, stdout: RIGHT, stderr: '' });
  expect(outjudge('solve monocycle', INPUT).stdout).toBe(RIGHT);
});

it('says what validating would tidy', () => {
  expect(outjudge('validate monocycle', '1 2\nST\n')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Valid: 1 case\..*\n.*"0 0" was missing/),
  });
});

it('accepts a wrong layout unless strict', () => {
  expect(outjudge('check monocycle in -', ` ${RIGHT}`)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^accepted/),
  });
  const { status, stdout } = outjudge('check monocycle in - --strict --json', ` ${RIGHT}`);
  expect([status, JSON.parse(stdout).verdict]).toEqual([1, 'presentation-error']);
});

it('shows the expected answer and every mistake that explains a wrong output', () => {
  const output = RIGHT.replace('6', '5');
  expect(outjudge('check monocycle in -', output).stdout).toMatch(/Case 1, line 2.*time = 6 sec.*turns take no time/s);
  const { status, stdout } = outjudge('check monocycle in - --json', output);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    verdict: 'wrong-answer',
    case: 1,
    mistake: { id: 'free-turns' },
    mistakes: [{ id: 'free-turns' }, { id: 'any-start-heading' }, { id: 'wrong-start-heading' }],
  });
});

it('generates what the solver generates for that seed', () => {
  const input = solverNamed('abbott').tutor!.generate('-7', { cases: 5, minSize: 2, maxSize: 9, style: 'random' });
  expect(outjudge('generate abbott --seed -7 --cases 5')).toMatchObject({ status: 0, stdout: input });
});

it.each([
  ['solve chess in', /no problem "chess"; choose abbott or monocycle/],
  ['solve words in', /no problem "words"/],
  ['solve abbott missing', /cannot read missing: no such file/],
  ['solve abbott in', /in, line 2: found "S....T"/],
  ['check monocycle in pdf', /pdf is a PDF file/],
  ['check abbott in', /missing required argument/],
  ['generate abbott --seed 1 --cases 0', /whole number from 1/],
  ['generate abbott --seed 1 --cases 1 --max-size 10', /from 2 to 9/],
  ['generate abbott --seed 1 --cases 1 --min-size 5 --max-size 4', /from 2 to 9, and in that order/],
  ['generate abbott --seed 1 --cases 1 --style odd', /random, corners/],
  ['generate abbott --cases 1', /required option '--seed <n>'/],
  ['generate abbott --cases 1 --seed', /'--seed <n>' argument missing/],
  ['check abbott in in --strict=no', /unknown option '--strict=no'/],
  ['solve abbott in --fast', /unknown option '--fast'/],
  ['solve abbott in in', /too many arguments/],
  ['slove abbott', /unknown command 'slove' .Did you mean solve/],
])('ends "%s" with status 2 and one line', (command, cause) => {
  const { status, stdout, stderr } = outjudge(command);
  expect({ status, stdout, lines: stderr.split('\n').length - 1 }).toEqual({ status: 2, stdout: '', lines: 1 });
  expect(stderr).toMatch(cause);
});

it.each([
  ['--help', /user .*generate .*<problem>/s],
  ['user -h', /add .*<name>.*token .*<name>/s],
  ['help serve', /--port <port> .*default: 3000, env:\s+OUTJUDGE_PORT/],
  ['check --help', /check .*<problem> <input> <output>.*--strict/s],
])('answers "%s" with help', (command, help) => {
  expect(outjudge(command)).toMatchObject({ status: 0, stdout: expect.stringMatching(help), stderr: '' });
});

it('lists the commands, with status 2, when none is named', () => {
  expect(outjudge('user')).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(/add .*password /s) });
});

it('stays quiet when its reader closes the pipe', async () => {
  const child = spawn(process.execPath, [MAIN, ...'generate monocycle --seed 1 --cases 2000'.split(' ')]);
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});

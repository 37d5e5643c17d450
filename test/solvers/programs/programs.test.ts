import { describe, expect, test } from 'vitest';
import { createHost } from '../../../server/sandbox/host.js';
import { programsSolver } from '../../../solvers/programs/index.js';
import type { Convention, Program } from '../../../solvers/programs/program.js';
import { InputError, ProgramFailure } from '../../../solvers/solver.js';
import { script } from '../../support/programs.js';

const solverOf = (...programs: Program[]) => programsSolver(programs, createHost({ sandbox: false }));
const attempt = { input: 'in\n', expected: 'ans\n', output: 'out\n', flags: '', strict: false };
const checkWith = (convention: Convention, body: string, more = {}) =>
  solverOf(script('checker', 'check', body, { convention })).check({ ...attempt, ...more });
const writes = (name: string, text: string) => `fs.writeFileSync(args[2] + '${name}', '${text}');`;

describe('each convention passes the files in its own order, with LF and a final newline', () => {
  const output = 'a\r\nb';
  test('ICPC', () => {
    const body = `fs.writeFileSync(args[2] + 'teammessage.txt', [read(args[0]), read(args[1]), stdin, ...args.slice(3)].join('|')); process.exit(42)`;
    const flags = 'exact max_score=5 validator:n=3 -v';
    expect(checkWith('icpc', body, { output, flags })).toMatchObject({ message: 'in\n|ans\n|a\nb\n|exact|-v' });
  });
  const lists = 'console.log(1); console.error(JSON.stringify(args.map(read)))';
  test('testlib', () => {
    expect(checkWith('testlib', lists, { output })).toMatchObject({ staffMessage: '["in\\n","a\\nb\\n","ans\\n"]' });
  });
  test('CMS', () => {
    expect(checkWith('cms', lists, { output })).toMatchObject({ message: '["in\\n","ans\\n","a\\nb\\n"]' });
  });
});

test.each<[Convention, string, object]>([
  ['icpc', 'process.exit(42)', { verdict: 'accepted', score: undefined }],
  ['icpc', `${writes('score.txt', '2.5')} process.exit(42)`, { verdict: 'accepted', score: 0.25 }],
  ['icpc', `${writes('score.txt', '0.7')} process.exit(42)`, { verdict: 'accepted', score: 0.07 }],
  ['icpc', `${writes('score.txt', '11')} process.exit(42)`, { verdict: 'accepted', score: 1 }],
  ['icpc', `${writes('score_multiplier.txt', '0.5')} process.exit(42)`, { verdict: 'accepted', score: 0.5 }],
  [
    'icpc',
    `${writes('teammessage.txt', 'Too long')} ${writes('judgemessage.txt', 'It is 7')} process.exit(43)`,
    { verdict: 'wrong-answer', message: 'Too long', staffMessage: 'It is 7' },
  ],
  ['testlib', '', { verdict: 'accepted' }],
  ['testlib', 'process.exit(1)', { verdict: 'wrong-answer' }],
  ['testlib', 'process.exit(2)', { verdict: 'wrong-answer' }],
  ['testlib', 'console.error("points 4 good"); process.exit(7)', { verdict: 'accepted', score: 0.4 }],
  [
    'cms',
    'console.log("0.75"); console.error("Near\\nbest is 9")',
    { score: 0.75, message: 'Near', staffMessage: 'best is 9' },
  ],
  ['cms', 'console.log("1.0"); console.error("translate:success")', { score: 1, message: undefined }],
  ['cms', 'console.log("0.0"); console.error("A cycle")', { verdict: 'wrong-answer', message: 'A cycle' }],
])('%s: %s', (convention, body, expected) => {
  expect(checkWith(convention, body, { flags: 'max_score=10' })).toMatchObject(expected);
});

test.each<[Convention, string]>([
  ['icpc', ''],
  ['icpc', 'throw new Error()'],
  ['icpc', `${writes('score.txt', 'nan')} process.exit(42)`],
  ['icpc', `${writes('score.txt', '')} process.exit(42)`],
  ['icpc', `${writes('score.txt', '-1')} process.exit(42)`],
  ['icpc', `${writes('score.txt', '1')} ${writes('score_multiplier.txt', '1')} process.exit(42)`],
  ['testlib', 'process.exit(3)'],
  ['testlib', 'throw new Error()'],
  ['testlib', 'process.exit(7)'],
  ['testlib', 'console.error("partially correct (0) ")'],
  ['cms', ''],
  ['cms', 'console.log(1); process.exit(1)'],
  ['cms', 'console.log(0); console.error("Judge Failure; Contact staff!")'],
])('%s gives no verdict for: %s', (convention, body) => {
  expect(() => checkWith(convention, body)).toThrow(ProgramFailure);
});

test("testlib's message reaches the student on samples only", () => {
  const body = 'console.error("expected 7"); process.exit(1)';
  expect(checkWith('testlib', body, { sample: true })).toMatchObject({ message: 'expected 7' });
  expect(checkWith('testlib', body)).toMatchObject({
    message: expect.not.stringContaining('7'),
    staffMessage: 'expected 7',
  });
});

test('a message is cut short and loses its control characters', () => {
  const check = checkWith('cms', 'console.log(0); console.error("\\x1b[2J" + "x".repeat(50000))');
  expect(check.message).toBe(`[2J${'x'.repeat(1996)}…`);
});

test('a validator gets its own flags, and its refusal is quoted', () => {
  const body = 'if (stdin === args[0] + "\\n") process.exit(42); console.error("Not " + args)';
  const { tidy } = solverOf(script('validator', 'v', body));
  expect(tidy('5\r\n', 'case_sensitive validator:5').input).toBe('5\n');
  expect(() => tidy('6\n', 'validator:5')).toThrow(/validator v\.js does not accept.*\nNot 5/);
});

test('an answer file stands; without one the solution answers', () => {
  const { solve } = solverOf(script('solution', 's', 'console.log(2 * stdin)'));
  expect([solve('4\n', 'given'), solve('4\n')]).toEqual(['given\n', '8\n']);
  expect(() => solverOf(script('validator', 'v', '')).solve('4\n')).toThrow(InputError);
});

test('an input may come with no answer only where the checker needs none', () => {
  const solveWith = (body: string) => solverOf(script('checker', 'c', body)).solve('4\n');
  expect(solveWith('process.exit(stdin === read(args[0]) ? 42 : 43)')).toBe('');
  expect(() => solveWith('process.exit(stdin === read(args[1]) ? 42 : 43)')).toThrow(/no answer file/);
  expect(() => solveWith('JSON.parse(read(args[1]))')).toThrow(/no answer file/);
});

test('a generator gets a whole number below 2^31 for any seed', () => {
  const generate = solverOf(script('generator', 'gen', 'console.log(args.join())')).generate!;
  expect(generate('7', 'gen.js {seed} n={seed}')).toBe('7,n=7\n');
  const seeds = ['a', 'b', '99999999999'].map((seed) => Number(generate(seed, 'gen {seed}')));
  expect(new Set(seeds.filter((seed) => Number.isInteger(seed) && seed >= 0 && seed < 2 ** 31)).size).toBe(3);
  expect(() => generate('7', 'other {seed}')).toThrow(/name of a generator/);
});

test('a wrong solution is named only where it fails, and a crash is caught but never named', () => {
  const { catches, diagnose } = solverOf(
    script('wrong', 'squares', 'console.log(stdin * stdin)'),
    script('wrong', 'crashes', 'throw 1'),
  ).wrongSolutions!;
  const [two, three] = [2, 3].map((n) => ({ ...attempt, input: `${n}\n`, expected: `${2 * n}\n` }));
  expect([catches('2\n', two!), catches('3\n', three!)]).toEqual([['crashes'], ['squares', 'crashes']]);
  expect([' 9\r\n', '8', ''].map((output) => diagnose({ ...three!, output }))).toEqual([['squares'], [], []]);
  expect(diagnose({ ...two!, output: '4' })).toEqual([]);
});

test('a wrong solution that has run out of time is not waited for again on inputs of that size', () => {
  const inputs: string[] = [];
  const host = createHost({ sandbox: false });
  const run: typeof host.run = (program, job) => {
    inputs.push(job.stdin);
    return { ...host.run(program, job), exitCode: undefined, timedOut: job.stdin.length > 5 };
  };
  const { diagnose } = programsSolver([script('wrong', 'slow', '')], { ...host, run }).wrongSolutions!;
  for (const input of ['a long input', 'as long again', 'tiny']) diagnose({ ...attempt, input });
  expect(inputs).toEqual(['a long input', 'tiny']);
});

test("the visualiser sees the checker's files, and judgeimage is for admins", () => {
  const { illustrate } = solverOf(
    script('checker', 'c', `${writes('note', 'seen')} ${writes('judgeimage.png', 'secret')} process.exit(43)`),
    script('visualiser', 'v', `fs.writeFileSync(args[2] + 'teamimage.svg', read(args[2] + 'note') + stdin)`),
  );
  expect(illustrate!(attempt, 'student')).toEqual({ type: 'svg', bytes: Buffer.from('seenout\n') });
  expect(illustrate!(attempt, 'admin')).toEqual({ type: 'png', bytes: Buffer.from('secret') });
  const huge = script('visualiser', 'v', `fs.writeFileSync('teamimage.svg', 'x'.repeat(5e6))`);
  expect(solverOf(huge).illustrate!(attempt, 'student')).toBeUndefined();
});

import { describe, expect, test } from 'vitest';
import { matchOutputFiles } from '../../../server/files/match-outputs.js';
import { pairTestcaseFiles } from '../../../server/files/pair-testcases.js';
import { testcaseNameFault } from '../../../server/files/testcase-name.js';
import { uploadOf } from '../../../server/files/upload.js';

const named = (names: string[]) => names.map((name) => uploadOf(name, Buffer.alloc(0)));
const pair = (...names: string[]) => pairTestcaseFiles(named(names));
const namesOf = (...names: string[]) => pair(...names).pairs.map(({ name }) => name);
const match = (files: string[], testcases: string[]) => {
  const result = matchOutputFiles(named(files), testcases);
  return { ...result, matches: Object.fromEntries(result.matches.map((one) => [one.testcase, one.output.name])) };
};

const CONVENTIONS = [
  ['p/data/secret/g/big.in', 'p/data/secret/g/big.ans', 'big'],
  ['1.in', '1.out', '1'],
  ['Big.IN', 'BIG.ans', 'Big'],
  ['p.2.3.in', 'p.2.3.out', 'p.2.3'],
  ['p.in.2a', 'p.out.2a', 'p.2a'],
  ['input1.txt', 'output1.txt', '1'],
  ['input1.in', 'output1.out', 'input1'],
  ['output1.in', 'output1.ans', 'output1'],
  ['input.txt', 'output.txt', 'input'],
  ['w\\input\\input0.txt', 'w\\output\\output0.txt', '0'],
  ['input.big', 'output.big', 'big'],
  ['input.a', 'output.a', 'a'],
  ['in/7.txt', 'out/7.txt', '7'],
  ['tests/01', 'tests/01.a', '01'],
  ['big.in.txt', 'big.out.txt', 'big'],
  ['big_in.txt', 'big_out.txt', 'big'],
  ['maze.txt', 'maze.txt.out', 'maze'],
  ['cases/x.in', 'results/x.ans', 'x'],
  ['my maze.in', 'my maze.out', 'my-maze'],
  ['problem.in', 'problem.out', 'problem'],
  ['cafe\u0301.in', 'caf\u00e9.out', 'caf\u00e9'],
];

describe('testcase files', () => {
  test.each(CONVENTIONS)('%s and %s are testcase %s', (input, answer, name) => {
    expect(pair(answer, input)).toMatchObject({
      pairs: [{ name, input: { name: input }, answer: { name: answer }, sample: false }],
      skipped: [],
      faults: [],
    });
  });

  test('are sorted naturally, with gaps, samples first', () => {
    expect(namesOf('10.in', '2.in', 'b.in', 'A.in')).toEqual(['2', '10', 'A', 'b']);
    expect(pair('data/secret/a.in', 'data/sample/z.in').pairs).toMatchObject([
      { name: 'z', sample: true },
      { name: 'a' },
    ]);
  });

  test('a folder called sample makes samples only in a package', () => {
    expect(pair('sample/1.in').pairs[0]?.sample).toBe(false);
    expect(pair('w/sample/1.in', 'w/secret/1.in').pairs.map((one) => one.sample)).toEqual([true, false]);
  });

  test('get distinct, valid names', () => {
    expect(namesOf('w/secret/a/1.in', 'w/secret/b/1.in')).toEqual(['a-1', 'b-1']);
    expect(namesOf('sample/1.in', 'secret/1.in')).toEqual(['sample-1', '1']);
    expect(namesOf('1/input.txt', '2/input.txt')).toEqual(['1', '2']);
    expect(namesOf('a b.in', 'a-b.in', 'a-b-2.in').sort()).toEqual(['a-b', 'a-b-2', 'a-b-3']);
    expect(namesOf('maze (1).in', '_x.in', `${'y'.repeat(70)}.in`)).toEqual(['x', 'maze-1', 'y'.repeat(60)]);
  });

  test('other files are skipped with a reason, and junk silently', () => {
    const { pairs, skipped } = pair('1.in', 'README', 'input_gen.py', 'config.yaml', 'p.pdf', '1.hint', '._1.in');
    expect(pairs).toHaveLength(1);
    expect(skipped.map(({ reason }) => reason)).toEqual([
      'a note',
      'a source file',
      'a settings file',
      'a document',
      'not named like an input or an answer file',
    ]);
  });

  test('only the test data of an ICPC or Polygon package is taken', () => {
    const icpc = pair('data/sample/1.in', 'data/sample/1.ans', 'data/sample/1.out', 'data/invalid_input/2.in');
    expect(icpc).toMatchObject({ pairs: [{ answer: { name: 'data/sample/1.ans' } }], faults: [] });
    expect(namesOf('problem.xml', 'tags', 'tests/01', 'statements/english/example.01')).toEqual(['01']);
  });

  test.each(['Icon\r', 'info', 'scores.txt', '3.out'])('%j, which pairs with nothing, is set aside', (stray) => {
    expect(pair('1.in', '1.out', 'tint.01.in', 'tint.01.sol', stray)).toMatchObject({
      pairs: [{ name: '1' }, { name: 'tint.01', answer: { name: 'tint.01.sol' } }],
      skipped: [{ name: stray }],
      faults: [],
    });
  });

  test('where no input has an answer, only a bare word is stray', () => {
    expect(namesOf('1.in', 'maze.txt', '02', 'Icon\r')).toEqual(['1', '02', 'maze']);
    expect(namesOf('small', 'large')).toEqual(['large', 'small']);
  });

  test('two files for one testcase, and an answer with no input, are faults that name the files', () => {
    expect(pair('1.in', 'input1.txt', '2.in', '2.out', '2.ans', '3.out').faults).toEqual([
      expect.stringContaining('1.in and input1.txt'),
      expect.stringContaining('3.out is named like an answer'),
      expect.stringContaining('2.out and 2.ans'),
    ]);
  });
});

describe('testcase names', () => {
  test.each(['1', 'p.2_3-a', 'Größe', '迷路', 'हिन्दी', 'x'.repeat(60)])('%s is valid', (name) => {
    expect(testcaseNameFault(name)).toBeUndefined();
  });
  test.each(['', '..', '-a', 'a b', 'a/b', 'a\n', 'x'.repeat(61)])('%j is not', (name) => {
    expect(testcaseNameFault(name)).toMatch(/^A testcase/);
  });
});

describe('outputs', () => {
  test.each(
    'big.out|BIG.ANS|big.txt|big|big.out.txt|big.in.out|output_big.txt|big (1).out|big(2).out|big.out (1).txt|w\\big.out'.split(
      '|',
    ),
  )('%s is for big', (file) => {
    expect(match([file], ['small', 'big']).matches).toEqual({ big: file });
  });

  test.each(CONVENTIONS)('with %s zipped along, %s is for %s', (input, output, name) => {
    const { matches, unmatched, faults } = match([input, output], [name, 'other']);
    expect({ matches, unmatched, faults }).toEqual({ matches: { [name]: output }, unmatched: [], faults: [] });
  });

  test('an exact name wins over a derived one', () => {
    const testcases = ['1', '01', 'output1', 'input1', 'a', 'a.out', 'p.2.3', 'p.2', 'x.in', 'x', 'b.c'];
    for (const suffix of ['.out', '.txt', '.ans']) {
      const wanted = Object.fromEntries(testcases.map((name) => [name, name + suffix]));
      expect(match(Object.values(wanted), testcases).matches).toEqual(wanted);
    }
  });

  test('folders tell apart the outputs of groups', () => {
    expect(match(['w/sample/1.ans', 'w/secret/1.ans'], ['sample-1', '1']).matches).toEqual({
      'sample-1': 'w/sample/1.ans',
      1: 'w/secret/1.ans',
    });
  });

  test('inputs, sources and programs are set aside; a misnamed output is unmatched', () => {
    const aside = ['big.in', 'big.in.txt', 'big.cpp', 'main', 'a.out', 'README.txt', 'app.csproj'];
    const misnamed = ['bgi.out', 'output.txt', 'result.txt', 'big.result'];
    const { matches, skipped, unmatched } = match([...aside, ...misnamed], ['big']);
    expect([matches, skipped.map(({ name }) => name), unmatched]).toEqual([{}, aside, misnamed]);
  });

  test('two files for one testcase are a fault, and neither is taken', () => {
    const { matches, faults } = match(['big.out', 'big (1).out'], ['big']);
    expect(matches).toEqual({});
    expect(faults).toEqual(['big.out and big (1).out are each an output for testcase big. Send only one.']);
  });
});

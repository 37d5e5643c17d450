import { describe, expect, test } from 'vitest';
import { readPackages } from '../../../server/packages/read.js';
import { uploadsOf } from '../files/samples.js';
import { CURRENT, data, faultsOf, groupsOf, inFolder, read } from './samples.js';

const CHECKER = { 'output_validators/check.py': 'exit(42)' };
const THREE = data('secret/a/1', 'secret/a/2', 'secret/b/3');
const legacy = (a: string, b: string, secret = 'on_reject: continue') => ({
  'problem.yaml': 'type: scoring',
  'data/secret/testdata.yaml': secret,
  'data/secret/a/testdata.yaml': a,
  'data/secret/b/testdata.yaml': b,
});
const current = (a: string, b: string, secret = '') => ({
  'problem.yaml': `${CURRENT}type: [scoring]`,
  'data/secret/test_group.yaml': secret,
  'data/secret/a/test_group.yaml': a,
  'data/secret/b/test_group.yaml': b,
});

describe('points', () => {
  test.each([
    [
      'legacy min',
      legacy('accept_score: 40\ngrader_flags: min', 'accept_score: 0.25'),
      ['a all 40: 1 2', 'b sum 0.25: 3'],
    ],
    [
      'legacy sum and avg',
      legacy('accept_score: 7', 'accept_score: 9', 'grader_flags: avg'),
      ['a sum 3.5: 1 2', 'b sum 4.5: 3'],
    ],
    ['inherited keys', legacy('', 'grader_flags: sum', 'accept_score: 5\ngrader_flags: sum min'), ['all all 5: 1 2 3']],
    [
      'legacy keys in a draft',
      {
        ...legacy('accept_score: 50\ngrader_flags: min', 'accept_score: 50'),
        'problem.yaml': 'problem_format_version: 2023-07-draft\ntype: scoring',
      },
      ['a all 50: 1 2', 'b sum 50: 3'],
    ],
    [
      "the draft's map",
      current('scoring: {score: 30, aggregation: min}', 'scoring: {score: 70}'),
      ['a all 30: 1 2', 'b all 70: 3'],
    ],
    ['2025-09 with no groups', { 'problem.yaml': `${CURRENT}type: scoring` }, ['- sum 100: 1 2 3']],
    [
      '2025-09 groups',
      current('max_score: 30\nscore_aggregation: sum', 'max_score: 70'),
      ['a sum 30: 1 2', 'b all 70: 3'],
    ],
    [
      'a required group',
      current('max_score: 30', 'max_score: 70\nrequire_pass: secret/a'),
      ['a all 30: 1 2', 'b all 70: 3 b-1 b-2'],
    ],
    [
      'all of secret together',
      current('max_score: 9', 'max_score: 9', 'score_aggregation: pass-fail'),
      ['all all 100: 1 2 3'],
    ],
    ["DOMjudge's points", { 'domjudge-problem.ini': 'points = 3' }, ['all all 3: 1 2 3']],
    ['no scoring', { 'problem.yaml': '' }, []],
  ])('%s', async (_, files, groups) => {
    expect(groupsOf(await read({ ...files, ...THREE }))).toEqual(groups);
  });

  test("a checker's score is measured against the range, and its flags pass through", async () => {
    const problem = await read({
      ...legacy('range: 0 10\ngrader_flags: min\ninput_validator_flags: n=5', '', 'range: 0 25\ngrading: custom'),
      'problem.yaml': 'type: scoring\nvalidation: custom score\nvalidator_flags: exact',
      'input_validators/v.py': '',
      ...CHECKER,
      ...THREE,
    });
    expect(groupsOf(problem)).toEqual(['a least 10: 1 2', 'b sum 15: 3']);
    expect(problem.testcases.map(({ flags }) => flags).slice(1)).toEqual([
      'max_score=10 validator:n=5',
      'max_score=15',
    ]);
    expect(problem.notes).toContain('a grader of its own');
  });

  test.each([
    [legacy('', '', ''), 'stops scoring at the first failure'],
    [legacy('grader_flags: max', ''), 'the best result in data/secret/a/ counts'],
    [legacy('reject_score: 1', ''), 'reject_score'],
    [{ ...legacy('', ''), ...data('sample/0') }, 'samples earn points'],
    [current('max_score: 10', 'max_score: 10'), 'allows 100 points, but its secret testcases add up to 20'],
    [current('', '', 'max_score: unbounded'), 'no highest score'],
    [
      current('max_score: 30', 'max_score: 70\nscore_aggregation: sum\nrequire_pass: [secret/a]'),
      'only after secret/a',
    ],
    [{ 'problem.yaml': `${CURRENT}source_link: x` }, 'do nothing: source_link'],
    [{ 'problem.yaml': '', 'data/secret/c/1.ans': '' }, 'testcases are missing: data/secret/c/1.ans'],
    [{ 'problem.yaml': '', 'solution/a.md': '', 'data/gen.py': '' }, 'not imported: solution/, data/gen.py.'],
  ])('what is not carried over gets a note (%#)', async (files, note) => {
    expect((await read({ ...files, ...THREE })).notes).toContain(note);
  });
});

describe('flags and titles', () => {
  test.each([
    [{ 'problem.yaml': 'validator_flags: float_tolerance  1e-6\r\n' }, 'sum', 'float_tolerance 1e-6'],
    [
      { 'problem.yaml': 'name: Steed 2: Cruise\noutput_validator_flags: case_sensitive' },
      'Steed 2: Cruise',
      'case_sensitive',
    ],
    [{ 'problem.yaml': '', 'problem_statement/problem.tex': '\\problemname{$x$}\n%% plainproblemname: X\n' }, 'X', ''],
    [{ 'problem.yaml': 'name: {de: Summe, en: 007}' }, '007', ''],
    [{ 'problem.yaml': 'validation: default', 'output_validators/Check.java': '' }, 'sum', ''],
    [{ 'domjudge-problem.ini': "name='One Third'\nspecial_compare='float'" }, 'One Third', 'float_tolerance 1e-7'],
    [
      {
        'problem.yaml': `${CURRENT}constants: {eps: {value: 1e-4}}`,
        'data/secret/test_group.yaml': 'output_validator_args: [float_tolerance, {{eps}}]',
      },
      'Sum',
      'float_tolerance 1e-4',
    ],
  ])('%j', async (files, title, flags) => {
    expect(await read({ ...files, ...THREE })).toMatchObject({ title, flags });
  });

  test('arguments for a validator by its name are followed', async () => {
    const files = { ...current('input_validator_args: {v: [n=5, ""]}', ''), 'input_validators/v.py': '', ...THREE };
    expect((await read(files)).testcases[0]!.flags).toBe('validator:n=5');
  });

  test("a group's flags add to the problem's, and its tolerance wins", async () => {
    const { testcases } = await read({
      ...legacy('output_validator_flags: case_sensitive', 'output_validator_flags: float_tolerance 1'),
      'problem.yaml': 'validator_flags: float_tolerance 2',
      ...data('sample/0', 'secret/a/1', 'secret/b/2'),
    });
    expect(testcases.map(({ flags }) => flags)).toEqual([
      undefined,
      'float_tolerance 2 case_sensitive',
      'float_tolerance 1',
    ]);
  });
});

test.each([
  [{ 'problem.yaml': 'validation: custom' }, 'a checker of its own, which is not in the package'],
  [{ 'domjudge-problem.ini': 'special_compare=mine' }, 'the checker "mine"'],
  [{ 'domjudge-problem.ini': 'special_run=mine' }, 'is interactive'],
  [{ 'problem.yaml': 'validation: custom interactive' }, 'is interactive'],
  [{ 'problem.yaml': `${CURRENT}type: [scoring, multi-pass]` }, 'is multi-pass'],
  [{ 'problem.yaml': 'grading: {objective: min}' }, 'the lowest score wins'],
  [{ 'problem.yaml': 'validator_flags: float_tolerance' }, 'float_tolerance needs a number'],
  [{ 'problem.yaml': CURRENT, 'data/secret/b/3.yaml': 'output_validator_args: [exact]' }, '"exact" is not'],
  [{ 'problem.yaml': CURRENT, 'data/secret/1.files/map': '' }, 'further input'],
  [{ 'problem.yaml': 'type: scored' }, 'problem.yaml: type is not'],
  [{ 'problem.yaml': 'name: [' }, 'problem.yaml is not valid YAML'],
  [{ 'problem.yaml': 'name: [a]' }, 'problem.yaml: name is not'],
  [{}, 'not a problem package'],
])('%j is refused: %s', async (files, reason) => {
  expect(await faultsOf({ ...files, ...THREE })).toContain(reason);
});

test('settings and constants past their limits are refused', async () => {
  const keys = Array.from({ length: 30_000 }, (_, at) => `key${at}: 1\n`).join('');
  expect(await faultsOf({ 'problem.yaml': keys, ...THREE })).toContain('over the limit of 256 KiB');
  const bomb = { 'problem.yaml': `constants: {a: ${'x'.repeat(9000)}}`, 'statement/problem.md': '{{a}}'.repeat(9000) };
  expect(await faultsOf({ ...bomb, ...THREE })).toContain('over the limit of 200000 characters');
});

test('each outermost folder with a problem.yaml is a package, and one with no folder is named after the zip', async () => {
  const one = { 'problem.yaml': '', 'tools/problem.yaml': '', ...THREE };
  const folders = async (files) => (await readPackages('x/A.kpp', uploadsOf(files))).map(({ folder }) => folder);
  expect(await folders({ ...inFolder('all/p10', one), ...inFolder('all/p2', one), 'all/README': '' })).toEqual([
    'p2',
    'p10',
  ]);
  expect(await folders(one)).toEqual(['A']);
});

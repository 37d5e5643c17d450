import { tmpdir } from 'node:os';
import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { createSpool } from '../../../server/files/spool.js';
import { unpack } from '../../../server/files/unpack.js';
import type { ExportedProblem } from '../../../server/packages/package.js';
import { readPackage } from '../../../server/packages/package-reader.js';
import { writePackage } from '../../../server/packages/package-writer.js';
import { refusalFrom, streamOf, textOf, uploadsOf } from '../files/samples.js';

const CURRENT = 'problem_format_version: 2025-09\nname: Sum\nuuid: u-1\n';
const data = (...stems: string[]) =>
  Object.fromEntries(stems.flatMap((stem) => ['in', 'ans'].map((end) => [`data/${stem}.${end}`, `${stem} ${end}`])));
const read = (files: Record<string, string>, wrapper = 'download/sum/') =>
  readPackage(uploadsOf(files).map((upload) => ({ ...upload, name: wrapper + upload.name })));

describe('reading', () => {
  test('a legacy package gives its LaTeX, title, and the flags of the problem and of a group', async () => {
    const problem = await read({
      'problem.yaml': 'validator_flags: float_tolerance  1e-6\r\n',
      'problem_statement/problem.tex': '\\problemname{$x$}\n%% plainproblemname: Plain x\n',
      'data/secret/b/testdata.yaml': 'output_validator_flags: case_sensitive',
      'submissions/accepted/a.py': '',
      ...data('sample/1', 'secret/a/1', 'secret/b/1'),
    });
    expect(problem).toMatchObject({ title: 'Plain x', flags: 'float_tolerance 1e-6', strict: false });
    expect(problem.latex).toContain('\\problemname');
    expect(problem.skipped.map(({ name }) => name)).toEqual(['download/sum/submissions/accepted/a.py']);
    expect(problem.testcases.map(({ name, sample, flags, points }) => [name, sample, flags, points])).toEqual([
      ['sample-1', true, undefined, undefined],
      ['a-1', false, undefined, undefined],
      ['b-1', false, 'float_tolerance 1e-6 case_sensitive', undefined],
    ]);
  });

  test('an empty problem.yaml is enough, and the folder gives the title', async () => {
    expect(await read({ 'problem.yaml': '', ...data('secret/1') })).toMatchObject({ title: 'sum', flags: '' });
  });

  test('a 2025-09 package gives its English Markdown, with constants filled in and images by base name', async () => {
    const problem = await read({
      'problem.yaml': 'problem_format_version: 2025-09\nname: {de: Summe, en: 007}\nconstants: {most: 10, eps: 1e-4}',
      'statement/problem.de.md': 'Deutsch',
      'statement/problem.en.md': 'At most {{most}}.\r\n![](img/a.png){{nextsample}}',
      'statement/img/a.png': 'png',
      'statement/problem.en.pdf': 'pdf',
      'data/secret/test_group.yaml': 'output_validator_args: [float_tolerance, {{eps}}]',
      ...data('secret/1'),
    });
    expect(problem).toMatchObject({ title: '007', markdown: 'At most 10.\n![](a.png)', flags: 'float_tolerance 1e-4' });
    expect(problem.attachments.map(({ name }) => name)).toEqual(['a.png', 'problem.en.pdf']);
  });

  test.each([
    [{ 'problem.yaml': `${CURRENT}type: scoring` }, [33, 33, 34]],
    [
      {
        'problem.yaml': `${CURRENT}type: [scoring]`,
        'data/secret/a/test_group.yaml': 'max_score: 30',
        'data/secret/b/test_group.yaml': 'max_score: 70',
      },
      [15, 15, 70],
    ],
    [
      { 'problem.yaml': 'type: scoring', 'data/secret/a/testdata.yaml': 'accept_score: 40\ngrader_flags: min' },
      [20, 20, 1],
    ],
  ])("a group's points are shared among its testcases (%#)", async (files, points) => {
    const { testcases } = await read({ ...files, ...data('secret/a/1', 'secret/a/2', 'secret/b/3') });
    expect(testcases.map((testcase) => testcase.points)).toEqual(points);
  });

  test.each([
    [{ 'problem.yaml': 'validation: custom' }, 'own checker'],
    [{ 'problem.yaml': '', 'output_validators/check/check.cpp': '' }, 'own checker'],
    [{ 'problem.yaml': CURRENT, 'output_validator/check.py': '' }, 'own checker'],
    [{ 'problem.yaml': 'validation: custom interactive' }, 'is interactive'],
    [{ 'problem.yaml': `${CURRENT}type: [scoring, multi-pass]` }, 'is multi-pass'],
    [{ 'problem.yaml': 'validator_flags: float_tolerance' }, 'problem.yaml: float_tolerance needs a number'],
    [{ 'problem.yaml': CURRENT, 'data/secret/1.yaml': 'output_validator_args: [exact]' }, '1.yaml: "exact" is not'],
    [{ 'problem.yaml': CURRENT, 'data/secret/1.files/map': '' }, 'further input'],
    [{ 'problem.yaml': `${CURRENT}validater_flags: x` }, 'unknown key, validater_flags'],
    [{ 'problem.yaml': 'name: [' }, 'problem.yaml is not valid YAML'],
    [{ 'problem.yaml': 'name: [a]' }, 'problem.yaml: name is not'],
    [{ 'a/problem.yaml': '', 'b/problem.yaml': '' }, 'several problem packages'],
    [{}, 'no problem.yaml'],
  ])('%j is refused: %s', async (files, reason) => {
    expect((await refusalFrom(() => read({ ...files, ...data('secret/1') }))).message).toContain(reason);
  });

  test('all bad files are listed at once', async () => {
    const { causes } = await refusalFrom(() =>
      read({ 'problem.yaml': '', 'data/secret/1.in': '', 'data/secret/2.ans': '' }),
    );
    expect(causes).toEqual([expect.stringContaining('2.ans'), 'data/secret/1.in has no answer file.']);
  });
});

describe('writing', () => {
  const testcases = [
    { name: 'z', sample: false, points: 10, flags: null },
    { name: 'Größe', sample: false, points: 10, flags: '' },
    { name: 'shown', sample: true, points: 0, flags: 'float_tolerance 1e-6' },
    { name: '007', sample: false, points: 0, flags: null },
    { name: 'a.out', sample: false, points: 25, flags: null },
    { name: 'test_group', sample: true, points: 0, flags: null },
    { name: 'input1', sample: false, points: 10, flags: null },
  ];
  const heading = { title: 'No', uuid: 'u-1', markdown: 'Add $a$.\n', flags: 'case_sensitive', strict: true };
  const problem: ExportedProblem = {
    ...heading,
    attachments: [{ name: 'a.png', open: () => streamOf('png') }],
    testcases: testcases.map((testcase) => ({
      ...testcase,
      input: () => streamOf(`${testcase.name} in`),
      answer: () => streamOf(`${testcase.name} ans`),
    })),
  };
  const exported = async () =>
    unpack(uploadsOf({ 'p.zip': await buffer(writePackage(problem)) }), createSpool(tmpdir()));

  test('an exported problem reads back as the same problem', async () => {
    const back = await readPackage(await exported());
    expect(back).toMatchObject({ ...heading, skipped: [], attachments: [{ name: 'a.png', size: 3 }] });
    expect(
      back.testcases.map(({ name, sample, points = 0, flags = null }) => ({ name, sample, points, flags })),
    ).toEqual(testcases);
    for (const { name, input, answer } of back.testcases) {
      expect([await textOf(input), await textOf(answer)]).toEqual([`${name} in`, `${name} ans`]);
    }
  });

  test('other tools find valid file names, known keys and the points', async () => {
    const files = await exported();
    const yaml = async (path: string) =>
      parse((await textOf(files.find(({ name }) => name === path)))!, { version: '1.1' });
    expect(files.map(({ name }) => name).filter((name) => !/^(?:\w[\w.-]*\/?)+$/.test(name))).toEqual([
      '.outjudge.yaml',
    ]);
    expect(await yaml('problem.yaml')).toEqual({
      problem_format_version: '2025-09',
      type: ['scoring', 'submit-answer'],
      name: 'No',
      uuid: 'u-1',
    });
    expect(await yaml('data/secret/test_group.yaml')).toMatchObject({ max_score: 55 });
  });
});

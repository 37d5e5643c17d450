import { describe, expect, test } from 'vitest';
import { faultsOf, groupsOf, read } from './samples.js';

describe('Hydro', () => {
  const hydro = (config: string, ...stems: string[]) => ({
    'problem.yaml': 'title: Next\npid: P7\ntag: []',
    'problem_zh.md': '![a](file://a.png)',
    'additional_file/a.png': 'png',
    'testdata/config.yaml': config,
    ...Object.fromEntries(
      stems.flatMap((stem) => [`${stem}.in`, `${stem}.out`]).map((name) => [`testdata/${name}`, name]),
    ),
  });
  const cases = (...stems: string[]) => `[${stems.map((stem) => `{input: ${stem}.in, output: ${stem}.out}`).join()}]`;

  test('an export gives its title, statement, files and testcases', async () => {
    const problem = await read(hydro('time: 1s', '1', '2'));
    expect(problem).toMatchObject({
      title: 'Next',
      markdown: '![a](a.png)',
      flags: 'case_sensitive',
      attachments: [{ name: 'a.png' }],
    });
    expect(groupsOf(problem)).toEqual(['- sum 100: 1 2']);
  });

  test('subtasks come from the names, or from the settings', async () => {
    expect(groupsOf(await read(hydro('', '1-1', '1-2', '2-1')))).toEqual([
      'subtask1 all 50: 1-1 1-2',
      'subtask2 all 50: 2-1',
    ]);
    const config = `subtasks:\n- {id: 1, score: 30, type: sum, cases: ${cases('a', 'b')}}\n- {id: 2, if: [1], cases: ${cases('a', 'c')}}`;
    expect(groupsOf(await read(hydro(config, 'a', 'b', 'c')))).toEqual([
      '- sum 30: a b',
      'subtask2 all 70: a-2 c subtask2-b',
    ]);
  });

  test('a standard checker becomes flags, and its own one a program', async () => {
    expect((await read(hydro('checker_type: testlib\nchecker: rcmp6', '1'))).flags).toBe('float_tolerance 1e-6');
    const own = { ...hydro('checker_type: testlib\nchecker: c.cpp', '1'), 'testdata/c.cpp': '#include "testlib.h"' };
    expect(await faultsOf(own)).toContain('needs testlib.h');
    expect((await read({ ...own, 'testdata/testlib.h': '' })).programs).toMatchObject([
      { role: 'checker', convention: 'testlib' },
    ]);
  });

  test.each([
    ['type: interactive', 'of the type "interactive"'],
    ['checker_type: lemon\nchecker: c.cpp', 'of the type "lemon"'],
    [`cases: ${cases('lost')}`, 'testdata/lost.in is not in the package'],
  ])('%j is refused', async (config, fault) => {
    expect(await faultsOf(hydro(config, '1'))).toContain(fault);
  });
});

describe('Polygon', () => {
  const polygon = (tests: string, groups = '', assets = '<checker name="std::ncmp.cpp"/>') => ({
    'problem.xml': `<?xml version="1.0"?><problem>
      <names><name language="russian" value="Сумма"/><name language="english" value="A &amp; B"/></names>
      <statements><statement language="english" path="statements/english/problem.tex"/></statements>
      <judging><testset name="tests">
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests>${tests}</tests><groups>${groups}</groups>
      </testset></judging><assets>${assets}</assets></problem>`,
    'statements/english/problem.tex': 'Add \\t{a}.',
    ...Object.fromEntries(
      ['01', '02', '03'].flatMap((stem) => [stem, `${stem}.a`]).map((name) => [`tests/${name}`, name]),
    ),
  });

  test('a package gives its title, statement, samples and standard checker', async () => {
    expect(await read(polygon('<test sample="true"/><test/>'))).toMatchObject({
      title: 'A & B',
      markdown: 'Add `a`.\n',
      flags: 'case_sensitive',
      testcases: [
        { name: '01', sample: true },
        { name: '02', sample: false, answer: { name: 'tests/02.a' } },
      ],
    });
  });

  test('groups keep their points, policies and dependencies', async () => {
    const tests = '<test group="1" points="15"/><test group="1" points="25"/><test group="2" points="60"/>';
    const groups = `<group name="1" points-policy="each-test"/>
      <group name="2" points-policy="complete-group"><dependencies><dependency group="1"/></dependencies></group>`;
    expect(groupsOf(await read(polygon(tests, groups)))).toEqual([
      '- sum 15: 01',
      '- sum 25: 02',
      'group2 all 60: 03 group2-01 group2-02',
    ]);
  });

  test('its own checker and main solution become programs', async () => {
    const assets = `<checker><source path="files/check.cpp"/></checker>
      <solutions><solution tag="main"><source path="solutions/a.py"/></solution></solutions>`;
    const sources = { 'files/check.cpp': '', 'files/testlib.h': '', 'solutions/a.py': '' };
    expect(await read({ ...polygon('<test points="7"/>', '', assets), ...sources })).toMatchObject({
      programs: [
        { role: 'checker', convention: 'testlib', files: [{ name: 'check.cpp' }, { name: 'testlib.h' }] },
        { role: 'solution' },
      ],
      testcases: [{ flags: 'max_score=7' }],
    });
  });

  test.each([
    [polygon('<test/>'.repeat(4)), 'download the full package'],
    [polygon('<test/>', '', '<interactor/>'), 'interactive'],
    [polygon('<test>'), 'not valid XML'],
  ])('what cannot be judged is refused (%#)', async (files, fault) => {
    expect(await faultsOf(files)).toContain(fault);
  });
});

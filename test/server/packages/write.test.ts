import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import type { Group } from '../../../server/packages/package.js';
import { writePackage } from '../../../server/packages/write.js';
import { filesIn, streamOf, textOf } from '../files/samples.js';
import { groupsOf, read } from './samples.js';

const file = (name: string) => ({ name, open: () => streamOf(name) });
const loose: Group = { points: 20.5, rule: 'sum' };
const big: Group = { name: 'Big ones', points: 35, rule: 'least' };
const testcases = [
  { name: 'z', group: loose },
  { name: 'Größe', group: loose, flags: 'max_score=5' },
  { name: 'shown', flags: 'float_tolerance 1e-6' },
  { name: 'a.out', group: big, keptForRounds: true },
  { name: 'test_group' },
  { name: 'input1', group: big },
].map((one) => ({ ...one, sample: !one.group, input: file(`${one.name} in`), answer: file(`${one.name} ans`) }));
const heading = { title: 'No', uuid: 'u-1', flags: 'case_sensitive', strict: true, programs: [], recipes: [] };

async function exported(markdown = '![](<größe 1.png>)', attachments = ['größe 1.png', 'my tool.py']) {
  const problem = { ...heading, markdown, attachments: attachments.map(file), testcases };
  return filesIn(await buffer(writePackage('two-sum', problem)));
}

test('an exported problem reads back as the same problem', async () => {
  const back = await read(await exported());
  expect(back).toMatchObject({ ...heading, markdown: '![](<gro_e_1.png>)\n', notes: '' });
  expect(back.attachments.map(({ name }) => name)).toEqual(['gro_e_1.png', 'my_tool.py']);
  expect(groupsOf(back)).toEqual(groupsOf({ testcases }));
  const terms = ({ name, sample, flags, keptForRounds }: (typeof back.testcases)[0]) => [
    name,
    sample,
    flags,
    keptForRounds,
  ];
  expect(back.testcases.map(terms)).toEqual(testcases.map(terms));
  for (const { name, input, answer } of back.testcases) {
    expect([await textOf(input), await textOf(answer)]).toEqual([`${name} in`, `${name} ans`]);
  }
});

test('other tools find one folder, allowed names, known keys and whole points that add up', async () => {
  const files = await exported();
  const yaml = (path: string) => parse(files[`twosum/${path}`]!, { version: '1.1' });
  expect(Object.keys(files).filter((name) => !/^twosum(?:\/\w[\w.-]*)+$/.test(name))).toEqual([
    'twosum/.outjudge.yaml',
  ]);
  expect(yaml('problem.yaml')).toEqual({
    problem_format_version: '2025-09',
    type: ['scoring', 'submit-answer'],
    name: 'No',
    uuid: 'u-1',
  });
  const points = ['', 'group1/', 'group2/'].map((folder) => yaml(`data/secret/${folder}test_group.yaml`).max_score);
  expect(points).toEqual([56, 21, 35]);
});

test('a statement that is only a PDF is exported as one', async () => {
  const files = await exported('![The statement](<a.pdf>)\n', ['a.pdf']);
  expect(Object.keys(files).filter((name) => name.includes('statement/'))).toEqual(['twosum/statement/problem.en.pdf']);
});

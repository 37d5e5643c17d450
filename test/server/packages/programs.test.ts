import { expect, test } from 'vitest';
import { uploadOf } from '../../../server/files/upload.js';
import { findIcpcPrograms, programEntries, programOf } from '../../../server/packages/programs.js';

const find = (files: Record<string, string>) =>
  findIcpcPrograms(new Map(Object.entries(files).map(([name, text]) => [name, uploadOf(name, Buffer.from(text))])));

const PACKAGE = {
  'output_validators/v/main.cpp': 'a',
  'output_validators/v/more.cpp': 'b',
  'input_format_validators/one.cc': 'c',
  'input_format_validators/common.h': 'd',
  'input_format_validators/two.ctd': 'e',
  'submissions/accepted/a.py': 'f',
  'submissions/accepted/b.cpp': 'g',
  'submissions/accepted/C.java': 'h',
  'submissions/wrong_answer/greedy.py': 'i',
  'submissions/wrong_answer/old.py': '#!/usr/bin/env python2',
  'generators/gen.js': 'j',
  'generators/testcases.yaml': '- { name: mine, points: 100, personal: true, command: "gen.js {seed}" }',
  'output_visualizer/draw.py': 'k',
  '.outjudge-programs.yaml': 'checker: cms\nmistakes: { greedy: Not greedy. }',
};

test('programs are found by their folders, and those that cannot run get a note', async () => {
  const { programs, recipes, notes } = await find(PACKAGE);
  expect(programs.map(({ role, name, files }) => `${role} ${name}: ${files.map((file) => file.name)}`)).toEqual([
    'checker v: main.cpp,more.cpp',
    'solution b.cpp: b.cpp',
    'solution a.py: a.py',
    'validator one.cc: common.h,one.cc',
    'generator gen.js: gen.js',
    'wrong greedy.py: greedy.py',
    'visualiser draw.py: draw.py',
  ]);
  expect(programs).toContainEqual(expect.objectContaining({ role: 'checker', convention: 'cms' }));
  expect(programs).toContainEqual(expect.objectContaining({ role: 'wrong', sentence: 'Not greedy.' }));
  expect(recipes).toEqual([{ name: 'mine', points: 100, personal: true, command: 'gen.js {seed}' }]);
  expect(notes).toEqual([
    expect.stringMatching(/two\.ctd is not written in/),
    expect.stringMatching(/old\.py.*Python 2/),
  ]);
});

test('what is exported is read back the same', async () => {
  const { programs, recipes } = await find(PACKAGE);
  const entries = programEntries(programs, recipes);
  expect(await find(Object.fromEntries(entries.map(({ name, text }) => [name, text])))).toMatchObject({
    programs,
    recipes,
  });
});

test('a checker that cannot run refuses the package', async () => {
  await expect(find({ 'output_validators/Check.java': '' })).rejects.toThrow(/checker Check\.java is not written in/);
  await expect(find({ 'output_validator/a.py': '#!/usr/bin/python2' })).rejects.toThrow(/Python 2/);
  await expect(find({ 'output_validators/a/a.c': '', 'output_validators/b/b.c': '' })).rejects.toThrow(/several/);
});

test('a source is read as people save it, and stays inside its folder', async () => {
  const notepad = uploadOf('a.py', Buffer.from('\ufeffx = 1\r\nprint(x)', 'utf16le'));
  expect((await programOf('solution', 'a.py', [notepad])).files).toEqual([{ name: 'a.py', text: 'x = 1\nprint(x)\n' }]);
  for (const name of ['../a.py', '/a.py', 'b/../../a.py'])
    await expect(programOf('solution', 'a.py', [{ ...notepad, name }])).rejects.toThrow(/cannot have a file/);
});

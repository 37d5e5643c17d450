import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { solvers } from '../../../solvers/registry.js';
import { InputError } from '../../../solvers/solver.js';
import { flagsFault } from '../../../solvers/words/flags.js';

const words = solvers.words!;
const check = (expected: string, output: string, flags = '', strict = false) =>
  words.check({ input: '', expected, output, flags, strict });

test.each([
  ['', 'Yes 1', ' yES\n\n\t1 ', true],
  ['', 'é', 'É', false],
  ['', '[', '{', false],
  ['', '1.0', '1.00', false],
  ['', '', '\n', true],
  ['case_sensitive', 'Yes', 'yes', false],
  ['space_change_sensitive', 'a b\nc\n', 'A b\r\nc', true],
  ['space_change_sensitive', 'a b\n', 'a  b\n', false],
  ['space_change_sensitive', 'a\nb\n', 'a \nb\n', false],
  ['space_change_sensitive', 'a\n', 'a\n\n', false],
  ['float_absolute_tolerance 0.5', '100', '100.5', true],
  ['float_absolute_tolerance 0.5', '100', '100.51', false],
  ['float_relative_tolerance 0.5', '-100', '-150', true],
  ['float_relative_tolerance 0.5', '0', '0.1', false],
  ['float_tolerance 0.5', '0 100', '.5 150.', true],
  ['float_tolerance 0', '0.0314 x', '+3.14E-2 X', true],
  ['float_tolerance 1', '16', '0x10', false],
  ['float_tolerance 1', '1', 'nan', false],
  ['float_tolerance 1', '1e999', '5', false],
  ['float_tolerance 1', 'inf', 'INF', true],
])('with flags "%s", for the answer %j, %j is right: %s', (flags, expected, output, right) => {
  expect(check(expected, output, flags).verdict).toBe(right ? 'accepted' : 'wrong-answer');
});

test.each([
  ['a\r\nb wrong\r\nc', 'wrong-word', 2, 'b wrong'],
  ['a\nb', 'ends-early', 2, ''],
  ['', 'ends-early', 1, ''],
  ['a b secret c\n\ndebug', 'extra-text', 3, 'debug'],
])('%j is %s on line %i, and the message keeps the answer secret', (output, reason, line, found) => {
  const result = check('a\nb secret\nc\n', output);
  expect(result).toMatchObject({ reason, line, found, message: expect.not.stringContaining('secret') });
});

test('another layout is a note, or a presentation error when strict', () => {
  expect(check('a\n    b\n', 'a\nb\n')).toEqual({ verdict: 'accepted', layoutNote: expect.stringMatching(/^Line 2/) });
  expect(check('a\n    b\n', 'a\nb\n', '', true)).toMatchObject({ verdict: 'presentation-error', line: 2 });
  expect(check('1.0\n', '1.00 \n', 'float_tolerance 0', true)).toEqual({ verdict: 'accepted' });
});

test('line ends and the final newline never change the result', async () => {
  const lines = fc.array(fc.string({ unit: fc.constantFrom('a', 'A', '1', ' ', '\t'), maxLength: 3 }), {
    maxLength: 3,
  });
  const flags = fc.constantFrom('', 'space_change_sensitive', 'case_sensitive float_tolerance 1');
  const save = (text: string[], end: string) => text.map((line) => line + end).join('');
  const property = fc.property(lines, fc.option(lines), flags, fc.boolean(), (answer, other, flag, strict) => {
    const output = other ?? answer;
    const clean = check(save(answer, '\n'), save(output, '\n'), flag, strict);
    expect(check(save(answer, '\n'), save(output, '\r\n'), flag, strict)).toEqual(clean);
    expect(check(save(answer, '\r\n'), save(output, '\r'), flag, strict)).toEqual(clean);
    if (output.at(-1)) expect(check(save(answer, '\n'), output.join('\n'), flag, strict)).toEqual(clean);
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('inputs and answers are changed in their line ends only', () => {
  expect(words.tidy(' a \r\n\r\nb\t')).toMatchObject({ input: ' a \n\nb\t\n', cases: 1, notes: { length: 2 } });
  expect(words.tidy('')).toEqual({ input: '', cases: 1, notes: [] });
  expect(words.solve('', 'a \rb\r\n')).toBe('a \nb\n');
});

test('a missing answer file is an error', () => {
  expect(() => words.solve('1\n')).toThrow(InputError);
});

test('a fingerprint ignores layout and letter case, and a short output has none', () => {
  expect(words.fingerprint(' A b c d\r\ne f g  h')).toBe('a b c d e f g h ');
  expect(words.fingerprint('YES\n')).toBeUndefined();
});

test.each([
  ['exact', 'is not a flag'],
  ['float_tolerance', 'needs a number'],
  ['float_tolerance -1', 'needs a number'],
  ['float_tolerance 0,1', 'needs a number'],
  ['float_tolerance 1 float_absolute_tolerance 2', 'set twice'],
])('the flags "%s" are at fault: %s', (flags, fault) => {
  expect(flagsFault(flags)).toContain(fault);
});

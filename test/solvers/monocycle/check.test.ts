import { expect, it } from 'vitest';
import { monocycle } from '../../../solvers/mazes/monocycle/index.js';
import { attemptOf } from '../attempts.js';

const INPUT = '1 2\nST\n1 3\nS#T\n0 0\n';
const RIGHT = 'Case #1\nminimum time = 14 sec\n\nCase #2\ndestination not reachable\n';
const check = (output: string) => monocycle.check(attemptOf(monocycle, INPUT, output));

it.each([
  ['14', '15', { reason: 'wrong-time', case: 1, line: 2, found: 'Case #1\nminimum time = 15 sec' }],
  ['14', '-1', { reason: 'wrong-time', case: 1, expected: 'Case #1\nminimum time = 14 sec' }],
  ['14', '14.0', { reason: 'wrong-wording', case: 1, line: 2 }],
  ['sec', 'seconds', { reason: 'wrong-wording', case: 1, line: 2 }],
  ['minimum time = 14 sec', 'destination not reachable', { reason: 'says-unsolvable', case: 1, line: 2 }],
  ['destination not reachable', 'minimum time = 3 sec', { reason: 'says-solvable', case: 2, line: 5 }],
  ['#2', '#1', { reason: 'wrong-case-number', case: 2, line: 4 }],
  ['#1', '#10', { reason: 'wrong-case-number', case: 1, line: 1 }],
  ['Case #1\n', '', { reason: 'wrong-case-number', case: 1, line: 1 }],
  ['minimum', 'queue 7\nminimum', { reason: 'extra-text', case: 1, line: 2 }],
  [/ sec.*/s, '', { reason: 'ends-early', case: 1, line: 2 }],
])('finds an output wrong with %s changed to %j', (from, to, wrong) => {
  expect(check(RIGHT.replace(from, to))).toMatchObject({ verdict: 'wrong-answer', ...wrong });
});

it('says the same of a time that is too low, too high or the start of the right one', () => {
  for (const time of ['1', '13', '140']) {
    expect(check(RIGHT.replace('14', time))).toMatchObject({ message: `The least time is not ${time} sec.` });
  }
});

it('notes a missing blank line between cases', () => {
  const layoutNote =
    'This is right here, but on UVa the layout would fail at line 3. There should be one blank line before "Case".';
  expect(check(RIGHT.replace('\n\n', '\n'))).toEqual({ verdict: 'accepted', layoutNote });
});

it('leaves the input untouched', () => {
  const attempt = attemptOf(monocycle, INPUT, 'wrong');
  Object.defineProperty(attempt, 'input', { get: () => expect.unreachable() });
  expect(monocycle.check(attempt).verdict).toBe('wrong-answer');
});

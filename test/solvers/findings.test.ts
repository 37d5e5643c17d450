import { expect, it } from 'vitest';
import { agreedMistakes, type Findings } from '../../solvers/findings.js';

const firm = (...mistakes: string[]): Findings => ({ mistakes });
const guess = (...mistakes: string[]): Findings => ({ mistakes, tentative: true });

it.each<[string, Findings[], string[][]]>([
  ['keeps the guesses about an only output', [guess('a', 'b')], [['a', 'b']]],
  ['narrows guesses to what explains every output', [guess('a', 'b'), firm('b')], [['b'], ['b']]],
  ['drops a guess that another output speaks against', [guess('a'), firm()], [[], []]],
  ['keeps a firm name beside an output that nothing explains', [firm('a'), firm()], [['a'], []]],
  [
    'keeps a second mistake that only one input shows',
    [firm('a'), { ...firm('a', 'b'), together: true }],
    [['a'], ['a', 'b']],
  ],
])('%s', (_, outputs, named) => {
  expect(agreedMistakes(outputs)).toEqual(named);
});

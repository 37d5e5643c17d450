import { expect, it } from 'vitest';
import { agreed, type Findings, hintsOf, prefaceOf, summedUp } from '../../solvers/findings.js';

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
  expect(agreed(outputs).map(({ mistakes }) => mistakes)).toEqual(named);
});

it.each<[Findings[], RegExp]>([
  [[guess('a', 'b')], /only a guess.*any one of them/],
  [[guess('a', 'b'), firm('a')], /^$/],
  [[firm('a'), firm('b')], /^Your program seems to make more than one/],
])('introduces the mistakes of %j with %s', (outputs, preface) => {
  expect(prefaceOf(summedUp(agreed(outputs))) ?? '').toMatch(preface);
});

it("gives a mistake's id in a hint, even where its description has the same words", () => {
  const mistake = { id: 'depth-first', description: 'searches depth-first', advice: 'Use a queue.' };
  expect(hintsOf({}, [mistake])).toEqual(['Your program probably searches depth-first (depth-first). Use a queue.']);
});

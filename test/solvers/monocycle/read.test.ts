import { expect, it } from 'vitest';
import { monocycle } from '../../../solvers/mazes/monocycle/index.js';
import { diagnosesOf } from '../../../solvers/solver.js';

it('rides over every visible character but #', () => {
  expect(monocycle.solve('1 6\nSs0~tT\n1 3\nS#T\n')).toBe(
    'Case #1\nminimum time = 6 sec\n\nCase #2\ndestination not reachable\n',
  );
});

it('tidies other characters to dots, and says so', () => {
  const notes = [expect.stringContaining('changed to "."')];
  expect(monocycle.tidy('1 6\nSs0~#T\n0 0\n')).toEqual({ input: '1 6\nS...#T\n0 0\n', cases: 1, notes });
});

it.each(['random', 'corners'] as const)('generates only dots, walls, S and T in %s grids', (style) => {
  const input = monocycle.tutor!.generate('dots', { cases: 200, minSize: 2, maxSize: 25, style });
  expect(input).toMatch(/^(?:(?:\d+ \d+|[.#ST]+)\n)+$/);
});

it('keeps the characters of a stored case, and the words for a mistake that was named on one', () => {
  expect(monocycle.tutor!.extractCase('1 3\nSxT\n0 0\n', 1).input).toBe('1 3\nSxT\n0 0\n');
  expect(diagnosesOf(monocycle, ['only-dot-is-free'])).toMatchObject([{ description: 'rides only on dots' }]);
});

it.each([
  ['0 0\n', /^line 1: .*wanted at least one grid/],
  ['26 2\n', /^line 1: found "26", but wanted a grid's number of rows, a number from 1 to 25/],
  ['1 0\n', /^line 1: found "0", but wanted the grid's number of columns/],
  ['1 2 ST\n', /^line 1: found "ST", but wanted the end of the line/],
  ['2 3\nS.T\n..\n0 0\n', /^line 3: found ".." \(2 long\), but wanted row 2 of the grid, 3 visible/],
  ['1 2\nS.T\n', /^line 2: found "S.T" \(3 long\)/],
  ['1 3\nS…T\n', /^line 2: found "S…T" \(with "…"\)/],
  ['2 3\nS.T\n0 0\n', /^line 3: found "0 0" \(with " "\)/],
  ['2 3\nS.T\n', /^line 2: found the end of the file, but wanted row 2/],
  ['2 2\nST\n.S\n', /^line 3: found a second S/],
  ['1 3\nSTT\n', /^line 2: found a second T/],
  ['1 2\nST\n1 2\ns.\n', /^line 3: found a grid with no S/],
  ['1 1\nS\n', /^line 1: found a grid with no T/],
])('refuses %j with its line and cause', (input, message) => {
  expect(() => monocycle.solve(input)).toThrow(message);
});

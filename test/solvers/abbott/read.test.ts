import { describe, expect, it } from 'vitest';
import { abbott } from '../../../solvers/mazes/abbott/index.js';

const mazeWith = (...lines: string[]) => ['A', '1 1 E 2 2', ...lines, '0', 'END', ''].join('\n');

describe('tidying an Abbott input', () => {
  it.each([
    [
      'keeps the order of lines, signs and turns',
      ['2 2 WRL NF *', '1 2 ER *'],
      ['2 2 WRL NF *', '1 2 ER *'],
      undefined,
    ],
    ['reads lower case', ['1 2 er *'], ['1 2 ER *'], /upper case/],
    ['reads a * with no space before it', ['1 2 ER*'], ['1 2 ER *'], /spacing/],
    ['adds up two lines', ['1 2 EF *', '2 2 SL *', '1 2 WF ERF *'], ['1 2 EFR WF *', '2 2 SL *'], /joined/],
    ['drops arrows off the grid', ['1 2 ELR NF *', '9 9 SF *'], ['1 2 ER *'], /leave the grid/],
    ['drops a line with no sign', ['1 2 *'], [], /no sign/],
  ])('%s', (_, lines, tidyLines, note) => {
    const notes = note ? [expect.stringMatching(note)] : [];
    expect(abbott.tidy(mazeWith(...lines))).toEqual({ input: mazeWith(...tidyLines), cases: 1, notes });
  });

  it.each([
    ["Bob's maze 2", 'Bobsmaze2'],
    ['x'.repeat(100), 'x'.repeat(20)],
    ['迷宫', 'Maze1'],
    ['E.N.D', 'Maze1'],
    ['end', 'end'],
    ['0', '0'],
  ])('prints the name %s as read and stores it as %s', (name, tidyName) => {
    expect(abbott.solve(` ${name} \n1 1 E 1 2\n0`)).toBe(`${name}\n  (1,1) (1,2)\n`);
    expect(abbott.tidy(`${name}\n1 1 E 1 2\n0`).input).toBe(`${tidyName}\n1 1 E 1 2\n0\nEND\n`);
  });

  it('reads a maze of any length', () => {
    const lines = Array<string>(5000).fill('1 2 EF WL *');
    expect(abbott.tidy(mazeWith(...lines, '1 2 ER *')).input).toBe(mazeWith('1 2 EFR WL *'));
  });
});

it.each([
  ['END\n', /^line 1: found "END", but wanted at least one maze/],
  [`${'x'.repeat(101)}\n1 1 E 1 2\n0`, /^line 1: .*at most 100 characters/],
  ['A\n1 10 E 1 2\n0', /^line 2: found "10", but wanted the entrance's column/],
  ['A\n1 1 X 1 2\n0', /^line 2: found "X", but wanted the heading/],
  ['A\n1 1 N 1 2\n0', /^line 2: found a first step north from \(1,1\)/],
  ['A\n1 1 E 1\n0', /^line 2: found the end of the line, but wanted the goal's column/],
  [mazeWith('10 1 NF *'), /^line 3: found "10", but wanted an intersection's row/],
  [mazeWith('0 1 NF *'), /^line 3: found "1", but wanted the end of the line after the maze's closing 0/],
  [mazeWith('1 0 NF *'), /^line 3: found "0", but wanted the intersection's column/],
  [mazeWith('1'), /^line 3: found the end of the line, but wanted the intersection's column/],
  [mazeWith('1 2 EB *'), /^line 3: found "EB", but wanted a sign/],
  [mazeWith('1 2 E *'), /^line 3: found "E", but wanted a sign/],
  [mazeWith('1 2 ELL *'), /^line 3: found "ELL", but wanted a sign/],
  [mazeWith('1 2 ER'), /^line 3: found the end of the line, but wanted .* the closing \*/],
  [mazeWith('1 2 ER * 2'), /^line 3: found "2", but wanted the end of the line/],
  ['A\r\n1 1 E 2 2\r\n1 2 ER *\r\n', /^line 3: found the end of the file, but wanted .* closing 0/],
  ['A\n1 1 E 2 2\nEND\n', /^line 3: found "END", but wanted .* closing 0/],
])('refuses %j with its line and cause', (input, message) => {
  expect(() => abbott.solve(input)).toThrow(message);
});

import { expect, test } from 'vitest';
import { writeCsv } from '../../../server/files/csv.js';

test('a file has the mark and line ends that Excel needs, and quotes what would split', () => {
  expect(writeCsv([['José', 'a,b', 'say "x"', 'a;=1'], [-1.5]])).toBe(
    '\uFEFFJosé,"a,b","say ""x""","a;=1"\r\n-1.5\r\n',
  );
});

test.each(['=1+1', '+1', '-1', '@A1', '\t=1', ' =1', '=1\n+1'])('%j stays text', (cell) => {
  expect(writeCsv([[cell]])).toBe(`\uFEFF"'${cell}"\r\n`);
});

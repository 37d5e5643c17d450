import type { Random } from '../../solvers/random.js';
import type { Attempt, Solver } from '../../solvers/solver.js';

export function attemptOf(solver: Solver, input: string, output: string, strict = false): Attempt {
  return { input, expected: solver.solve(input), output, strict, flags: '' };
}

const PIECES = [
  ...' \n\r\t\0\u00a0\u2028\ufeff#.ST*0159(),-NEFLRnf😀',
  'END',
  '0 0',
  '\n0\n',
  '(1,1)',
  'No',
  'Case #2',
];

/** One small change, of the kinds that editors, transfers and buggy programs make. */
export function mutate(random: Random, text: string): string {
  const at = random.between(0, text.length);
  const to = Math.min(text.length, at + random.pick([1, 1, 1, 2, 6, 40]));
  const [before, middle, after] = [text.slice(0, at), text.slice(at, to), text.slice(to)];
  const changes = [
    () => before + after,
    () => before + middle + middle + after,
    () => before + random.pick(PIECES) + middle + after,
    () => before + random.pick(PIECES) + after,
    () => before + middle.toLowerCase() + after,
    () => before + text.charAt(random.between(0, text.length)) + after,
    () => before + middle + after.replace(/\d/, `${random.between(0, 9)}`),
    () => before,
  ];
  return random.pick(changes)();
}

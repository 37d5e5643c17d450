import { expect, it } from 'vitest';
import { abbott } from '../../../solvers/mazes/abbott/index.js';
import { readFirstMaze } from '../../../solvers/mazes/abbott/read.js';
import { followRoute } from '../../../solvers/mazes/abbott/route.js';
import { attemptOf } from '../attempts.js';
import { parse, print, routesOfLength } from './programs.js';

const RING = 'Ring\n1 1 E 2 2\n1 2 ERF *\n1 3 ER *\n2 3 SR *\n0\n';
const INPUT = `${RING}Shut\n1 1 E 3 3\n0\nEND\n`;
const SHUT = 'Shut\n  No Solution Possible\n';
const check = (output: string, input = INPUT) => abbott.check(attemptOf(abbott, input, output));

it.each([
  ['(1,1) (1, 2) (2,2)', 'unreadable-point', '"(1," is not a point'],
  ['(1,1)(1,2)(2,2)', 'unreadable-point', 'is not a point'],
  ['1,1 1,2 2,2', 'unreadable-point', '"1,1" is not a point'],
  ['(0,0) (0,1) (1,1)', 'wrong-start', 'off the grid'],
  ['(1,2) (2,2)', 'wrong-start', 'not at the entrance (1,1)'],
  ['(1,1) (2,1) (2,2)', 'wrong-first-step', 'must go east'],
  ['(1,1) (1,2) (2,3)', 'not-adjacent', '(1,2) and (2,3)'],
  ['(1,1) (1,2) (0,2)', 'off-grid', 'after (1,2)'],
  ['(1,1) (1,2) (1,3) (1,4)', 'forbidden-turn', 'at (1,3) is forbidden: heading east, the sign is ER'],
  ['(1,1) (1,2) (1,1)', 'forbidden-turn', 'Turning back at (1,2)'],
  ['(1,1) (1,2) (2,2) (3,2)', 'forbidden-turn', 'there is no sign'],
  ['(1,1) (1,2)', 'not-at-goal', 'ends at (1,2)'],
  ['(1,1) (1,2) (1,3) (2,3) (2,2)', 'not-shortest', 'The route is legal, but a shorter one exists.'],
  ['(1,1) (1,2) oops (2,2)', 'extra-text', 'oops'],
  ['(1,1) (1,2) (2,2) done', 'extra-text', 'done'],
  ['No Solution Possible', 'says-unsolvable', 'has one'],
  ['No solution', 'wrong-wording', 'neither a route nor'],
])('finds %s wrong: %s', (answer, reason, message) => {
  expect(check(`Ring\n  ${answer}\n${SHUT}`)).toEqual({
    verdict: 'wrong-answer',
    case: 1,
    line: 2,
    reason,
    message: expect.stringContaining(message),
    found: `Ring\n  ${answer}`,
    expected: 'Ring\n  (1,1) (1,2) (2,2)',
  });
});

it.each([
  ['Shut\n  (1,1) (1,2)\n', 'says-solvable', 4],
  ['Open\n  No Solution Possible\n', 'wrong-name', 3],
  ['  No Solution Possible\n', 'wrong-name', 3],
  ['Shut\n', 'ends-early', 3],
])('finds the second case wrong in %j', (rest, reason, line) => {
  expect(check(`Ring\n  (1,1) (1,2) (2,2)\n${rest}`)).toMatchObject({ case: 2, reason, line });
});

it.each(['(1,2)', '(2,3) b', '(easy)', 'No', 'No Solution Possible', 'My maze', '3,1'])(
  'tells the name %s from an answer',
  (name) => {
    const input = `${RING}${RING.replace('Ring', name)}${name}\n1 1 E 3 3\n0\n${RING}`;
    expect(check(abbott.solve(input).replace(/\s+/g, ' '), input).verdict).toBe('accepted');
  },
);

it('accepts every shortest route, and no route with a point changed, dropped or added', () => {
  let ties = 0;
  for (let seed = 0; seed < 150; seed++) {
    const input = abbott.tutor!.generate(`${seed}`, { cases: 1, minSize: 5, maxSize: 5, style: 'random' });
    const maze = parse(input)[0]!;
    const points = abbott.solve(input).split('(').length - 1;
    const routes = routesOfLength(maze, points);
    ties += routes.length - 1;
    for (const route of routes) expect(check(print(maze.name, route), input)).toEqual({ verdict: 'accepted' });

    const [route, at] = [routes[0]!, seed % points];
    const changed = route.with(at, `(${1 + (seed % 5)},${1 + (seed % 4)})`);
    const damaged = [changed, route.toSpliced(at, 1), ...routesOfLength(maze, points + 2)];
    for (const other of damaged.filter((one) => !routes.some((right) => `${right}` === `${one}`))) {
      expect(check(print(maze.name, other), input).verdict).toBe('wrong-answer');
    }
  }
  expect(ties).toBeGreaterThan(10);
});

it('follows a route as far as it is legal', () => {
  expect(followRoute(readFirstMaze(INPUT), 'Ring\n (1,1) (1,2) (1,3) (1,4) (1,5)')).toMatchObject({
    cells: [11, 12, 13, 14],
    legal: 3,
    fault: { reason: 'forbidden-turn' },
  });
});

it.each(['\n', '\r\n', '\r', ' \n\n\u00a0'])(
  'finds the maze of a route past zeros in names and numbers, with %j',
  (end) => {
    const input = `0\n01 1 E 3 3\n0\n10 0\n1 1 E 03 3\n1 2 EF *\n0\n${RING}END\n`.replaceAll('\n', end);
    const output = '0\n  No Solution Possible\n10 0\n  No Solution Possible\nRing\n  (1,1) (1,2) (1,3) (1,4)\n';
    expect(check(output, input)).toMatchObject({ case: 3, message: expect.stringContaining('the sign is ER') });
  },
);

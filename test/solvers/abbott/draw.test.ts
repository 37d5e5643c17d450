import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { artist } from '../../../solvers/mazes/abbott/draw.js';
import { InputError } from '../../../solvers/solver.js';
import { descriptionOf, expectSound, labelsOf } from '../picture-rules.js';

const DETOUR = 'Detour\n3 2 N 2 1\n1 2 NLR *\n1 3 ER *\n2 2 NF WLF *\n2 3 SFR *\n0\nEND\n';
const SHUT_DETOUR = DETOUR.replace('WLF', 'WLR');
const CIRCLE = 'Circle\n2 1 N 1 3\n1 1 NR *\n1 2 ER *\n2 1 WR *\n2 2 SR *\n0\nEND\n';

describe('a maze', () => {
  it('is described without telling whether it can be solved', () => {
    const description =
      'A maze of 3 rows and 3 columns with 5 signs. The entrance is (3,2), heading north, and the goal is (2,1).';
    expect(descriptionOf(artist.drawCase(DETOUR))).toBe(description);
    expect(descriptionOf(artist.drawCase(SHUT_DETOUR))).toBe(description);
  });

  it.each([
    ['NF', [0, 1], [0, -1]],
    ['NL', [0, 1], [-1, 0]],
    ['ER', [-1, 0], [0, 1]],
    ['SL', [0, -1], [1, 0]],
    ['WR', [1, 0], [0, -1]],
  ])('shows %s as an arrow from the side of arrival towards the exit', (sign, side, exit) => {
    const { svg } = artist.drawCase(`A\n1 1 E 1 2\n1 1 ${sign} *\n0\n`);
    const [, stem, head] = /class="sign" d="([^"]*)"\/><path d="([^"]*)"/.exec(svg)!;
    const [tailX, tailY] = stem.match(/-?[\d.]+/g).map(Number);
    const [, , toX, toY, acrossX, acrossY] = head.match(/-?[\d.]+/g).map(Number);
    expect(Math.abs(tailX) > Math.abs(tailY) ? [Math.sign(tailX), 0] : [0, Math.sign(tailY)]).toEqual(side);
    expect([0 - Math.sign(toX + acrossX / 2), 0 - Math.sign(toY + acrossY / 2)]).toEqual(exit);
  });

  it('is refused when it cannot be read', () => {
    expect(() => artist.drawCase('A\n1 1 X 1 2\n0\n')).toThrow(InputError);
  });
});

describe('a solution', () => {
  it('numbers and tells each step', () => {
    const picture = artist.drawSolution(DETOUR);
    expect(labelsOf(picture)).toEqual(['1:1', '2:2', '3:3', '4:4', '5:5', '6:6']);
    expect(picture.steps[0]).toBe('Start at (3,2), heading north.');
    expect(picture.steps[3]).toBe('Step 3: turn right at (1,2) and reach (1,3), heading east.');
    expect(descriptionOf(picture)).toContain('(3,2) (2,2) (1,2) (1,3) (2,3) (2,2) (2,1)');
  });

  it('is a still picture when there is no route', () => {
    const picture = artist.drawSolution(CIRCLE);
    expect(picture.steps).toEqual([]);
    expect(descriptionOf(picture)).toContain('No route reaches the goal.');
  });
});

describe('an attempt', () => {
  it.each([
    ['(3,2) (2,2) (2,1) (1,1)', 1, 'Turning left at (2,2) is forbidden'],
    ['(3,2) (2,2) (3,2)', 1, 'Turning back at (2,2) is forbidden'],
    ['(3,2) (2,2) (9,9)', 1, 'not adjacent'],
    ['(3,2) (2,2) (1,2) (0,2)', 2, 'leaves the grid'],
    ['(3,2) (2,2) (1,2)', 2, 'not at the goal'],
    ['(3,2) (3,3)', 0, 'must go north'],
    ['(1,1) (1,2)', 0, 'not at the entrance'],
  ])('%s is drawn up to its fault, which is crossed out', (route, legalSteps, reason) => {
    const picture = artist.drawAttempt(DETOUR, `Detour\n  ${route}`);
    expect(labelsOf(picture)).toHaveLength(legalSteps);
    expect(picture.steps.at(-1)).toContain(reason);
    expect(picture.svg.match(/class="cross"/g)).toHaveLength(1);
  });

  it('numbers a second pass along a lane beside the first', () => {
    const { svg } = artist.drawAttempt(CIRCLE, '(2,1) (1,1) (1,2) (2,2) (2,1) (1,1)');
    const placeOf = (step) => new RegExp(`<text ([^>]*) class="reverse">${step}<`).exec(svg)![1];
    expect(placeOf(5)).not.toBe(placeOf(1));
  });

  it.each(['', 'Detour\n  No Solution Possible', '"><script>alert(1)</script>'])('%j shows the bare maze', (found) => {
    expect(artist.drawAttempt(DETOUR, found)).toEqual(artist.drawCase(DETOUR));
  });

  it('is told in the same words whether or not the maze can be solved', () => {
    const [open, shut] = [DETOUR, SHUT_DETOUR].map((maze) => artist.drawAttempt(maze, '(3,2) (2,2) (1,2)'));
    expect([open.steps, descriptionOf(open)]).toEqual([shut.steps, descriptionOf(shut)]);
  });
});

describe('the search', () => {
  it('has a step for each layer', () => {
    const picture = artist.drawSearch(DETOUR);
    expect(labelsOf(picture).slice(0, 5)).toEqual(['1:1', '2:2', '3:3', '3:3', '4:4']);
    expect(picture.steps).toHaveLength(7);
    expect(picture.steps.at(-1)).toContain('reaches the goal in 6 steps');
    expect(artist.drawSearch(CIRCLE).steps.at(-1)).toContain('without reaching the goal');
  });
});

it('draws any maze and any answer soundly', async () => {
  const near = fc.integer({ min: 1, max: 3 });
  const signs = fc.array(fc.tuple(near, near, fc.stringMatching(/^[NESW](L|F|R|LF|FR|LFR)$/)), { size: 'medium' });
  const word = fc.oneof(fc.stringMatching(/^\([0-4],[0-4]\)$/), fc.string());
  await fc.assert(
    fc.property(signs, near, near, fc.array(word), (lines, goalRow, goalColumn, words) => {
      const maze = `<b>\n2 2 N ${goalRow} ${goalColumn}\n${lines.map((line) => `${line.join(' ')} *\n`).join('')}0\n`;
      for (const draw of [artist.drawCase, artist.drawSolution, artist.drawSearch]) expectSound(draw(maze));
      for (const start of ['', '(2,2)', '(2,2) (1,2)'])
        expectSound(artist.drawAttempt(maze, `${start} ${words.join(' ')}`));
    }),
    { seed: 1, numRuns: 100 },
  );
});

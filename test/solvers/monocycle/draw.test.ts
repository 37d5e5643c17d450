import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { artist } from '../../../solvers/mazes/monocycle/draw.js';
import { descriptionOf, expectSound, labelsOf } from '../picture-rules.js';

const DETOUR = '2 4\nS..T\n.##.\n0 0\n';
const SHUT = '2 4\nS.#T\n.#..\n0 0\n';

describe('a grid', () => {
  it('is described without telling whether it can be solved', () => {
    const description =
      'A grid of 2 rows and 4 columns with 2 blocked tiles. The start is in row 1, column 1, and the target in row 1, column 4.';
    expect(descriptionOf(artist.drawCase(DETOUR))).toBe(description);
    expect(descriptionOf(artist.drawCase(SHUT))).toBe(description);
  });

  it('is all that an attempt shows', () => {
    expect(artist.drawAttempt(DETOUR, 'Case #1\nminimum time = 4 sec')).toEqual(artist.drawCase(DETOUR));
  });

  it('points each tile at its character in the input', () => {
    const rows = [...artist.drawCase(DETOUR).svg.matchAll(/data-line="(\d+)"(.*?)<\/g>/g)];
    const tiles = rows.flatMap(([, line, row]) =>
      [...row.matchAll(/data-column="(\d+)"(?: class="(\w+))?/g)].map(
        ([, column, kind = 'free']) => DETOUR.split('\n')[line - 1][column - 1] + kind,
      ),
    );
    expect(tiles).toEqual(['Sstart', '.free', '.free', 'Tgoal', '.free', '#wall', '#wall', '.free']);
  });
});

describe('a solution', () => {
  it('labels each arrival with the clock and the colour', () => {
    const labels = labelsOf(artist.drawSolution(DETOUR));
    expect(labels.slice(0, 6)).toEqual(['0:0G', '2:2K', '3:3R', '4:4B', '6:6W', '9:9G']);
  });

  it('tells each second', () => {
    const { steps } = artist.drawSolution(DETOUR);
    expect(steps).toHaveLength(10);
    expect(steps.slice(0, 3)).toEqual([
      '0 s: start in row 1, column 1, facing north, on green.',
      '1 s: turn right to face east, still on green.',
      '2 s: roll east to row 1, column 2, now on black.',
    ]);
  });

  it('keeps the labels of one tile apart', () => {
    const [still] = artist.drawSolution('1 2\nST\n').svg.split('class="transient"');
    const places = [...still.matchAll(/<text (x="[^"]*" y="[^"]*") class="lettering/g)].map((match) => match[1]);
    expect(new Set(places).size).toBe(6);
  });

  it('is a still picture when there is no ride', () => {
    const picture = artist.drawSolution(SHUT);
    expect(picture.steps).toEqual([]);
    expect(descriptionOf(picture)).toContain('No ride');
  });
});

it('shows the search second by second', () => {
  const { steps } = artist.drawSearch(DETOUR);
  expect(steps).toHaveLength(10);
  expect(steps[1]).toContain('1 s: 2 new states');
  expect(steps[9]).toContain('reached on green after 9 seconds');
  expect(artist.drawSearch(SHUT).steps.at(-1)).toContain('No ride');
});

it('draws any grid soundly', async () => {
  const side = fc.integer({ min: 1, max: 6 });
  const tiles = fc.array(fc.constantFrom(...'..#<"&'), { minLength: 42, maxLength: 42 });
  await fc.assert(
    fc.property(side, side, tiles, fc.nat(), (rows, gap, all, target) => {
      const columns = gap + 1;
      const cells = all.slice(0, rows * columns).with(0, 'S');
      cells[1 + (target % (cells.length - 1))] = 'T';
      const lines = cells.join('').match(new RegExp(`.{${columns}}`, 'g'));
      const grid = `${rows} ${columns}\n${lines.join('\n')}\n`;
      for (const draw of [artist.drawCase, artist.drawSolution, artist.drawSearch]) expectSound(draw(grid));
    }),
    { seed: 1, numRuns: 100 },
  );
});

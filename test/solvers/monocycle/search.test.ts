import { expect, it } from 'vitest';
import { monocycle } from '../../../solvers/mazes/monocycle/index.js';
import { catalogue } from '../../../solvers/mazes/monocycle/mistakes.js';
import { readGrids } from '../../../solvers/mazes/monocycle/read.js';
import { RULES, searchTime } from '../../../solvers/mazes/monocycle/search.js';

const input = monocycle.tutor!.generate('limits', { cases: 30, minSize: 2, maxSize: 12, style: 'random' });

it.each(catalogue.entries)('a limit changes no time that is within it, under the mistake $id', ({ forms }) => {
  for (const change of forms().slice(0, 4)) {
    const rules = { ...RULES, ...change };
    for (const grid of readGrids(input)) {
      const time = searchTime(grid, rules);
      for (let limit = 0; limit <= 40; limit++) expect(searchTime(grid, rules, limit) === limit).toBe(time === limit);
    }
  }
});

import { expect, it } from 'vitest';
import { addTestcases } from '../support/authoring.js';
import type { File } from '../support/client.js';
import { startJudge } from '../support/judge.js';

it('spreads an upload of many files over all its threads', async ({ onTestFinished }) => {
  const site = await startJudge({ pool: { threads: 5 } });
  let busiest = 0;
  const watch = setInterval(() => {
    busiest = Math.max(busiest, site.judge.pool.load().running);
  });
  onTestFinished(() => {
    clearInterval(watch);
    return site.close();
  });
  const files = Array.from({ length: 20 }, (_, at): File => [`row${at}.in`, `1 ${at + 2}\nS${'.'.repeat(at)}T\n0 0\n`]);
  expect((await addTestcases(await site.admin(), 'monocycle', files)).status).toBe(201);
  expect(busiest).toBe(5);
});

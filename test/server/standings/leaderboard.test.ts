import { expect, it } from 'vitest';
import { MINUTE } from '../../../server/judge.js';
import { boardOf, createProblem } from '../../support/authoring.js';
import { rowsOn } from '../../support/page-text.js';
import { sharedJudge } from '../../support/shared-judge.js';

const site = await sharedJudge();
const admin = await site.admin();
await createProblem(admin, 'two', { a: 'A', b: 'B' });

it('orders by score and then by the last improvement, which a later or worse submission does not move', async () => {
  const [ada, bob, cy, di] = [
    await site.user('ada'),
    await site.user('bob'),
    await site.user('cy'),
    await site.user('di'),
  ];
  await admin.submit('two', { a: 'A', b: 'B' });
  await di.submit('two', { a: 'A' });
  await bob.submit('two', { b: 'B' });
  site.now += MINUTE;
  await ada.submit('two', { a: 'A', b: 'no' });
  site.now += MINUTE;
  await cy.solve('abbott', 'sample', 'small');
  const board = ['1 cy 20', '2 bob 10', '2 di 10', '4 ada 10'];
  expect(await boardOf(site.visitor())).toEqual(board);

  await bob.submit('two', { a: 'no', b: 'B' });
  await di.submit('two', { a: 'no' });
  expect(await boardOf(site.visitor())).toEqual(board);
  const [first] = rowsOn(await site.visitor().get('/leaderboard'));
  expect(first).toEqual(['1', 'cy', '20', '20', '', '', expect.stringMatching(/2030.*09:02.*UTC/)]);
});

it("is paged, keeps a tie's rank across pages, and always shows the viewer's own row", async () => {
  for (let count = 0; count < 50; count++) await (await site.user(`user${count}`)).submit('two', { a: 'A' });
  site.now += MINUTE;
  const last = await site.user('last');
  expect(rowsOn(await last.get('/leaderboard')).at(-1)).toContain('Not ranked yet');
  await last.submit('two', { a: 'A' });

  expect(await boardOf(last)).toHaveLength(50);
  expect((await boardOf(last, 2)).slice(-2)).toEqual(['5 user49 10', '55 last 10']);
  expect(await boardOf(last, 3)).toEqual([]);
  expect((await last.get('/api/v1/leaderboard?page=0')).status).toBe(400);
  for (const [page, count] of [
    [1, 51],
    [2, 5],
  ]) {
    const rows = rowsOn(await last.get(`/leaderboard?page=${page}`));
    expect([rows.length, ...rows.at(-1)!.slice(0, 2)]).toEqual([count, '55', 'last']);
  }
});

// Pages that leave things out, or keep parts rendered, so that a year's data does not slow them.
import { expect, test } from 'vitest';
import { DAY } from '../../../server/judge.js';
import { addQuiz, addTestcase, RIGHT, setRound, worked } from '../../support/classroom.js';
import { createRound, offeredTestcases, roundFields, START } from '../../support/judge.js';
import { rowsOn, wordsOn } from '../../support/page-text.js';
import { sharedClass } from '../../support/shared-judge.js';

const { site, admin, ada, bob } = await sharedClass();

test('a board that has been shown follows new ranks, first solves, leaders and a new time zone', async () => {
  await addQuiz(admin, 'first', { a: 10 });
  const round = await setRound(site, admin, { problems: 'first' });
  const board = async () => rowsOn(await ada.get(`${round.url}/leaderboard`));
  await round.send(ada, 20, 'first', { a: RIGHT });
  expect(await board()).toEqual([['1', 'ada', '10', '★ ✓ 10', '7 Jan 2030, 09:20:00 UTC']]);

  // An upload that arrived earlier may be stored later.
  await round.send(bob, 10, 'first', { a: RIGHT });
  expect((await board()).map((row) => row.slice(0, 4).join(' '))).toEqual(['1 bob 10 ★ ✓ 10', '2 ada 10 ✓ 10']);
  expect(wordsOn(await ada.get(`${round.url}/leaderboard`))).toMatch(/bob \(10\) ada \(10\)/);

  await worked(round.edit({ timeZone: 'Africa/Lagos', starts: '2030-01-07T10:00', ends: '2030-01-07T13:00' }));
  expect((await board())[1].at(-1)).toContain('10:20:00');
});

test('with more than twelve problems, practice counts the solved ones in place of a column each', async () => {
  for (let index = 0; index < 11; index++) {
    await worked(admin.post('/admin/new-problem', { slug: `p${index}`, title: `Problem ${index}` }));
    await addTestcase(admin, `p${index}`, 'a', { points: 5 });
    await worked(admin.post(`/admin/problems/p${index}/settings`, { published: 1 }));
  }
  for (const slug of ['p3', 'p4']) await worked(ada.submit(slug, { a: `a ${RIGHT}` }));
  const page = await ada.get('/leaderboard');
  expect(wordsOn(page)).toContain('Total Solved Last improvement');
  expect(rowsOn(page)[0].slice(0, 4)).toEqual(['1', 'ada', '10', '2']);
});

test('the home page folds away all but five ended rounds', async () => {
  for (let day = 1; day <= 7; day++) {
    site.now = START + day * DAY;
    await createRound(admin, site.now, { title: `Day ${day}`, problems: 'abbott' });
  }
  const days = async (path: string) => wordsOn(await ada.get(path)).match(/Day \d(?= contest)/g);
  expect(await days('/')).toEqual(['Day 7', 'Day 6', 'Day 5', 'Day 4', 'Day 3', 'Day 2']);
  expect(wordsOn(await ada.get('/'))).toContain('Show 2 earlier rounds');
  expect(await days('/?rounds=all')).toHaveLength(7);
});

test("a round's form takes 12,000 ticks, and names the limit that far more are over", async () => {
  const ticks = async (count: number) => [...Array(count).fill(99999), ...(await offeredTestcases(admin))];
  const send = async (count: number) =>
    admin.post('/admin/new-round', roundFields(site.now + DAY, { testcases: await ticks(count) }));
  expect((await send(12_000)).status).toBe(303);
  expect(wordsOn(await send(50_000))).toContain('over the limit of 50000 fields and ticked boxes');
});

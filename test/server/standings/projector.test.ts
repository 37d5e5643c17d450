import { expect, test } from 'vitest';
import { HOUR } from '../../../server/judge.js';
import { addQuiz, enrol, RIGHT, setRound, WRONG, worked } from '../../support/classroom.js';
import type { Answer } from '../../support/client.js';
import { START } from '../../support/judge.js';
import { wordsOn } from '../../support/page-text.js';
import { sharedJudge } from '../../support/shared-judge.js';

const site = await sharedJudge();
const teacher = await site.admin();
const people = await Promise.all(Array.from({ length: 22 }, (_, index) => site.user(`u${index}`)));
const [first, second, third, fourth] = people;
await addQuiz(teacher, 'one', { a: 10 });
await addQuiz(teacher, 'two', { a: 10 });
const FROZEN = { problems: ['one', 'two'], scoring: 'icpc', freezes: '2030-01-07T11:00' };

const namesOn = ({ text }: Answer) => [...text.matchAll(/scope="row" class="name">(\w+)/g)].map(([, name]) => name);

test("an admin's projector is a visitor's, before the start, before the freeze and during it", async () => {
  const round = await setRound(site, teacher, FROZEN);
  async function projected(): Promise<string> {
    const [own, open] = [
      await teacher.get(`${round.url}/projector`),
      await site.visitor().get(`${round.url}/projector`),
    ];
    expect([own.text, (await first.get(`${round.url}/projector`)).text]).toEqual([open.text, open.text]);
    return wordsOn(own);
  }
  expect(await projected()).not.toContain('Quiz');
  await round.send(first, 10, 'one', { a: RIGHT });
  expect(await projected()).toMatch(/Minutes A B 1 u0 1 10 ★10 A Quiz one B Quiz two/);
  await round.send(first, 130, 'two', { a: RIGHT });
  expect(await projected()).toMatch(/Frozen since .* 1 u0 1 10 ★10 \?1 /);
});

test('a board that is for admins only is not projected', async () => {
  const round = await setRound(site, teacher, { problems: 'one', board: 'admins' });
  await round.send(first, 10, 'one', { a: RIGHT });
  const page = await teacher.get(`${round.url}/projector`);
  expect([wordsOn(page).includes('not public'), namesOn(page)]).toEqual([true, []]);
});

test('a section that starts later cannot read the problems or the board off it', async () => {
  await enrol(teacher, 'Early', first);
  await enrol(teacher, 'Late', second);
  const at = (hours: number) => new Date(START + hours * HOUR).toISOString();
  const windows = [{ section: 'Late', startsAt: at(5), endsAt: at(8) }];
  const fields = { title: 'Lab', kind: 'homework', problems: ['monocycle'], board: 'participants', course: 1, windows };
  const { id } = (await worked(teacher.postJson('/api/v1/rounds', { ...fields, startsAt: at(0) }))).json;
  site.now = START + HOUR;
  const pages = await Promise.all([first, second].map((person) => person.get(`/rounds/${id}/projector`)));
  expect(pages.map(({ text }) => text.includes('Monocycle'))).toEqual([true, false]);
});

test('each page names the next, and the last leads back to the first', async () => {
  const round = await setRound(site, teacher, { problems: 'one' });
  for (const [minute, person] of people.entries()) await round.send(person, minute, 'one', { a: RIGHT });
  const pages = await Promise.all([1, 2, 3].map((page) => teacher.get(`${round.url}/projector?page=${page}`)));
  expect(pages.map((page) => [namesOn(page).length, page.text.match(/data-next-page="(\d)"/)![1]])).toEqual([
    [20, '2'],
    [2, '1'],
    [20, '2'],
  ]);
});

test('rows are revealed from the bottom, to everyone alike, each by one click', async () => {
  const round = await setRound(site, teacher, FROZEN);
  await round.send(first, 10, 'one', { a: RIGHT });
  await round.send(second, 20, 'one', { a: RIGHT });
  await round.send(third, 30, 'one', { a: RIGHT });
  await round.send(fourth, 40, 'one', { a: WRONG });
  await round.send(first, 150, 'two', { a: RIGHT });
  await round.send(second, 125, 'two', { a: WRONG });
  await round.send(third, 170, 'two', { a: RIGHT });
  expect((await round.manage('reveal-row', { revealed: 0 })).status).toBe(409);

  site.now = START + 4 * HOUR;
  async function click(revealed: number): Promise<string[]> {
    await worked(round.manage('reveal-row', { revealed }));
    return round.board(site.visitor());
  }
  const afterOne = ['1 u2 2 200', '2 u0 1 10', '3 u1 1 20', '4 u3 0 0'];
  expect([await click(0), await click(0)]).toEqual([afterOne, afterOne]);
  const chart = (await site.visitor().get(`${round.url}/leaderboard`)).text.matchAll(/H([\d.]+)V/g);
  expect(Math.max(...Array.from(chart, ([, x]) => Number(x)))).toBe(720);
  await site.restart();
  expect(wordsOn(await site.visitor().get(`${round.url}/projector`))).toMatch(/u2 is at rank 1, .* u0 1 10 ★10 \?1/);
  expect(await click(1)).toEqual(afterOne);
  expect(await click(2)).toEqual(await round.board(teacher));
  await click(3);
  expect(wordsOn(await site.visitor().get(`${round.url}/leaderboard`))).not.toContain('frozen');
});

test('a new freeze time hides the revealed rows again', async () => {
  const round = await setRound(site, teacher, FROZEN);
  await round.send(first, 150, 'one', { a: RIGHT });
  site.now = START + 4 * HOUR;
  await worked(round.manage('reveal-row', { revealed: 0 }));
  expect(await round.board(site.visitor())).toEqual(['1 u0 1 150']);
  await worked(round.edit({ freezes: '2030-01-07T10:00' }));
  expect(await round.board(site.visitor())).toEqual(['1 u0 0 0']);
});

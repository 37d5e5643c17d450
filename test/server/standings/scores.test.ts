// Part scores and groups.
import { describe, expect, test } from 'vitest';
import { type Rule, scorerFor } from '../../../server/standings/scoring.js';
import { createProblem, done, editTestcase } from '../../support/authoring.js';
import { addQuiz, RIGHT, setRound } from '../../support/classroom.js';
import { rowsOn, wordsOn } from '../../support/page-text.js';
import { sharedClass } from '../../support/shared-judge.js';

const { site, admin, ada } = await sharedClass();

const LATE = 10;
const RULE: Rule = { scoring: 'points', credit: (at) => (at < LATE ? 100 : 80), freezeAt: null };

/** Three testcases that are worth 100 together. Each try is [time, testcase, score]. */
function standing(groupRule: string | undefined, tries: [number, number, number][], rule: Partial<Rule> = {}) {
  const terms = [1, 2, 3].map((id) => ({
    id,
    points: 100 / 3,
    countsFrom: 1,
    groupName: groupRule ? 'g' : null,
    groupRule,
  }));
  const sent = tries.map(([arrivedAt, testcaseId, score]) => {
    return {
      submissionId: arrivedAt,
      arrivedAt,
      testcaseId,
      score,
      version: 1,
      verdict: score ? 'accepted' : 'wrong-answer',
    };
  });
  return scorerFor(terms)(sent, { ...RULE, ...rule })!;
}

describe('the rules', () => {
  test.each([
    [undefined, 70, 100],
    ['sum', 70, 100],
    ['least', 50, 100],
    ['all', 0, 100],
  ])('the group rule %s makes %i of part scores, and %i of full ones', (rule, part, full) => {
    const first: [number, number, number][] = [
      [1, 1, 1],
      [2, 2, 0.5],
      [3, 3, 0.6],
      [4, 2, 0.1],
    ];
    expect(standing(rule, first).score).toBe(part);
    const { score, solvedAt, gains } = standing(rule, [...first, [5, 2, 1], [6, 3, 1], [7, 3, 0]]);
    expect([score, solvedAt]).toEqual([full, 6]);
    expect(gains.reduce((sum, [, gained]) => sum + gained, 0)).toBeCloseTo(full, 9);
  });

  test('a late improvement counts only where it beats the earlier score after its deduction', () => {
    expect(
      standing('sum', [
        [1, 1, 0.9],
        [LATE, 1, 1],
      ]),
    ).toMatchObject({ score: 30, improvedAt: 1 });
    expect(
      standing('sum', [
        [1, 1, 0.3],
        [LATE, 1, 0.75],
      ]),
    ).toMatchObject({ score: 20, improvedAt: LATE });
    expect(
      standing('all', [
        [1, 1, 1],
        [2, 2, 1],
        [LATE, 3, 1],
      ]).score,
    ).toBe(80);
  });

  test('under ICPC only full scores solve, and a part score is a rejected try', () => {
    const part: [number, number, number][] = [
      [1, 1, 1],
      [2, 2, 1],
      [3, 3, 0.99],
    ];
    expect(standing(undefined, part, { scoring: 'icpc' }).score).toBe(0);
    expect(standing(undefined, [...part, [4, 3, 1]], { scoring: 'icpc' })).toMatchObject({ score: 1, rejected: 1 });
  });

  test('an improvement after the freeze is only pending', () => {
    expect(
      standing(
        'sum',
        [
          [1, 1, 0.3],
          [5, 1, 0.9],
        ],
        { freezeAt: 5 },
      ),
    ).toMatchObject({ score: 10, pending: 1 });
  });
});

test('a group is one row with its testcases under it, and the receipt tells what was gained', async () => {
  await createProblem(admin, 'grouped', { a: 'A', b: 'B', c: 'C' });
  await done(editTestcase(admin, 'grouped', 'a', { points: 0.25, groupName: 'small', groupRule: 'all' }));
  await done(editTestcase(admin, 'grouped', 'b', { groupName: 'small', groupRule: 'sum' }));
  await ada.submit('grouped', { a: 'A', c: 'C' });
  expect(rowsOn(await ada.get('/problems/grouped'))).toEqual([
    ['small 2 testcases · All or nothing a.in Accepted b.in Not tried', '10.25', '1 of 2 solved, 0 points'],
    ['c.in', '10', 'Accepted'],
    ['Total', '20.25', '10 points'],
  ]);
  const { json } = await ada.submit('grouped', { b: 'B' });
  expect(wordsOn(await ada.get(json.url))).toContain('It gained 10.25 points. You have 20.25 of 20.25 points');
});

test("a group's row claims no points that came too late", async () => {
  await addQuiz(admin, 'late', { a: 10, b: 10 });
  for (const name of ['a', 'b']) await done(editTestcase(admin, 'late', name, { groupName: 'both', groupRule: 'all' }));
  const round = await setRound(site, admin, { problems: 'late' });
  await round.send(ada, 1, 'late', { a: RIGHT });
  await round.send(ada, 999, 'late', { b: RIGHT });
  expect(
    rowsOn(await ada.get(`${round.url}/problems/late`))
      .at(-2)
      ?.at(-1),
  ).toBe('2 of 2 solved too late');
});

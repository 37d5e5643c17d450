import { expect, test } from 'vitest';
import { createRound } from '../../support/judge.js';
import { wordsOn } from '../../support/page-text.js';
import { sharedJudge } from '../../support/shared-judge.js';

const site = await sharedJudge();
const [teacher, ada] = [await site.admin(), await site.user('ada')];
const problem = `/rounds/${await createRound(teacher, site.now, { feedback: 'verdict' })}/problems/monocycle`;

test.each([
  ['sample', true],
  ['corners', false],
])('under "Verdict only", is a wrong output for %s explained? %s', async (testcase, explained) => {
  const wrong = (await ada.rightOutput(problem, testcase)).replace(/minimum time = \d+/, 'minimum time = 9999');
  const { json, text } = await ada.submit(problem, { [testcase]: wrong });
  const page = await ada.get(`/submissions/${json.id}`);
  expect(wordsOn(page)).toContain('Wrong answer');
  const told = [/"case":\d/.test(text), page.text.includes('9999'), page.text.includes('class="picture')];
  expect(told).toEqual([explained, explained, explained]);
});

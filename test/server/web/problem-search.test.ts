import { afterAll, expect, test } from 'vitest';
import { createRound, startJudge } from '../../support/judge.js';
import { wordsOn } from '../../support/page-text.js';
import { zipOf } from '../files/samples.js';
import { data, inFolder } from '../packages/samples.js';

const site = await startJudge();
const [admin, ada] = [await site.admin(), await site.user('ada')];
afterAll(() => site.close());

async function importNumbered(first: number, count: number, published: string) {
  const packages = Array.from({ length: count }, (_, at) =>
    inFolder(`p${first + at}`, {
      'problem.yaml': `name: Köp ${first + at}\ntype: scoring`,
      'data/secret/g/testdata.yaml': 'accept_score: 5\ngrader_flags: min',
      ...data('secret/g/1', 'secret/g/2'),
    }),
  );
  const zip = await zipOf(Object.assign({}, ...packages));
  expect((await admin.upload('/api/v1/problems', { files: [['all.zip', zip]] }, { published })).status).toBe(201);
}
await importNumbered(10, 20, 'true');
await importNumbered(77, 1, 'false');

const titlesOn = async (client, path: string) => wordsOn(await client.get(path)).match(/(?<=Köp )\d+/g) ?? [];

test('a long list comes in pages', async () => {
  expect(await titlesOn(ada, '/')).toHaveLength(10);
  expect((await ada.get('/')).text).toContain('rel="next"');
  expect(await titlesOn(ada, '/?page=2')).toHaveLength(10);
});

test('a search goes by every word, whatever its case and accents, and finds a hidden problem only for admins', async () => {
  expect(await titlesOn(ada, '/?q=7+KOP')).toEqual(['17', '27']);
  expect(await titlesOn(admin, '/admin?q=7+KOP')).toEqual(['17', '27', '77']);
  expect(wordsOn(await ada.get('/?q=p77'))).toContain('0 found');
});

test("on a round's form, one box ticks a group that earns its points together", async () => {
  const { text } = await admin.get('/admin/new-round');
  const [, testcases] = /value="p77".*?name="testcases" value="(\d+,\d+)" checked.*?g, 2 testcases \(5\)/s.exec(text)!;
  const round = await createRound(admin, site.now, { problems: 'p77', testcases });
  expect((await admin.get(`/api/v1/rounds/${round}/problems/p77`)).json.testcases).toHaveLength(2);
});

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { packagePath } from '../../../server/package-root.js';
import { addTestcases, done, verdictsOf } from '../../support/authoring.js';
import { outjudge } from '../../support/command.js';
import { type Person, startJudge, type TestJudge } from '../../support/judge.js';
import { wordsOn } from '../../support/page-text.js';
import { built, lacksSandbox, problemWith, program } from '../../support/programs.js';

const EXAMPLE = packagePath('docs', 'example');
const SAMPLE = join(EXAMPLE, 'data', 'sample', 'sample');

describe.skipIf(lacksSandbox)('with the sandbox', () => {
  let site: TestJudge;
  let [admin, ada]: Person[] = [];
  beforeAll(async () => {
    site = await startJudge();
    [admin, ada] = [await site.admin(), await site.user('ada')];
  });
  afterAll(() => site.close());

  it('New problem gives the example, which passes its check and judges personal inputs', async () => {
    const tab = await done(admin.post('/admin/new-problem', { slug: 'marsh', title: 'Week 1', example: 1 }));
    expect(wordsOn(await built(admin, tab))).toContain('The programs pass on 3 testcases.');
    await done(admin.post('/admin/problems/marsh/settings', { published: 1 }));
    const { stdout: right } = await outjudge(['solve', EXAMPLE], await ada.input('marsh', 'large'));
    const { json } = await ada.submit('marsh', { large: right, small: '4 1 1 15 15' });
    expect(json.results).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ testcase: 'large', verdict: 'accepted' }),
        expect.objectContaining({ testcase: 'small', message: 'The square 15 15 is not next to the one before it.' }),
      ]),
    );
    const address = /<img class="drawn" src="(.*?)"/.exec((await ada.get(json.url)).text)![1]!;
    expect((await ada.get(address)).text).toContain('<polyline');
  });

  it("the commands take the example's folder", async () => {
    const generated = await outjudge(['generate', EXAMPLE, '--seed', '7', '--testcase', 'large']);
    expect(generated.stdout).toMatch(/^60 60\n/);
    expect(await outjudge(['validate', EXAMPLE], generated.stdout)).toMatchObject({ status: 0 });
    expect(await outjudge(['validate', EXAMPLE], '2 2\n11\n1')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Line 3'),
    });
    expect((await outjudge(['solve', EXAMPLE, `${SAMPLE}.in`])).stdout).toBe(readFileSync(`${SAMPLE}.ans`, 'utf8'));

    const another = '13\n1 1\n2 1\n3 1\n3 2\n3 3\n2 3\n1 3\n1 4\n1 5\n1 6\n2 6\n3 6\n4 6\n5 6';
    expect(await outjudge(['check', EXAMPLE, `${SAMPLE}.in`, '-'], another)).toMatchObject({
      status: 0,
      stdout: 'accepted\n',
    });
    const mistaken = join(site.dataDir, 'mistaken.out');
    writeFileSync(mistaken, '49\n1 1\n2 1\n3 1\n4 1\n5 1\n5 2\n5 3\n5 4\n5 5\n5 6\n');
    const checked = await outjudge(['check', EXAMPLE, `${SAMPLE}.in`, mistaken, '--json']);
    expect([checked.status, JSON.parse(checked.stdout).mistake?.id]).toEqual([1, 'fewest-steps']);
  });

  it.runIf(process.env.OUTJUDGE_HEAVY)(
    'checkers that loop are stopped, and meanwhile other problems are judged',
    async () => {
      const looping =
        'import sys, time\nwhile sys.stdin.seek(0) == 0 and sys.stdin.read() and time.process_time() < 40: pass\nsys.exit(43)';
      await problemWith(admin, 'slow', program('checker', 'c.py', looping));
      await addTestcases(admin, 'slow', [['a.in', 'x']]);
      await done(admin.post('/admin/problems/slow/settings', { published: 1 }));
      let ended = 0;
      const slow = ['1', '2', '3'].map((a) => ada.submit('slow', { a }).finally(() => ended++));
      expect(verdictsOf(await ada.solve('monocycle', 'small'))).toEqual(['accepted']);
      expect(verdictsOf(await ada.submit('marsh', { sample: readFileSync(`${SAMPLE}.ans`) }))).toEqual(['accepted']);
      expect(ended).toBe(0);
      const [first] = await Promise.all(slow);
      expect(wordsOn(await admin.get(first!.json.url))).toContain('ran for longer than its limit of 10 s');
    },
  );
});

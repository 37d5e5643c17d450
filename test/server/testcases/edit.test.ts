import { describe, expect, it } from 'vitest';
import { MINUTE } from '../../../server/judge.js';
import {
  addTestcases,
  createProblem,
  done,
  editTestcase,
  inputAndAnswer,
  replaceInput,
  verdictsOf,
} from '../../support/authoring.js';
import { rowsOn, wordsOn } from '../../support/page-text.js';
import { sharedClass } from '../../support/shared-judge.js';

const { site, admin, ada } = await sharedClass();

const scoreOn = async (slug: string) => Number.parseInt(rowsOn(await ada.get(`/problems/${slug}`)).at(-1)![2]!, 10);
const listed = async (slug: string) =>
  (await ada.get(`/api/v1/problems/${slug}`)).json.testcases.map(
    ({ name, points }: Record<string, string>) => `${name} ${points}`,
  );

describe('editing a testcase', () => {
  it('renames it, moves it and changes its points, and scores follow', async () => {
    await createProblem(admin, 'edits', { a: 'A', b: 'B' });
    await ada.submit('edits', { a: 'A' });
    await done(editTestcase(admin, 'edits', 'a', { name: 'größe', points: 25 }));
    for (let count = 0; count < 2; count++)
      await done(admin.post('/admin/problems/edits/testcases/b/move', { direction: 'up' }));
    expect([await listed('edits'), await scoreOn('edits')]).toEqual([['b 10', 'größe 25'], 25]);
    expect(verdictsOf(await ada.submit('edits', { größe: 'A' }))).toEqual(['accepted']);
    expect(wordsOn(await admin.get('/admin/audit'))).toContain('points from 10 to 25');
    expect(wordsOn(await editTestcase(admin, 'edits', 'größe', { name: 'B' }))).toContain('already a testcase named');
  });

  it('keeps the points and the use when those fields are left empty', async () => {
    await createProblem(admin, 'blank', { a: 'A' });
    await addTestcases(admin, 'blank', inputAndAnswer('kept', 'K'), { use: 'rounds', points: 40 });
    await done(editTestcase(admin, 'blank', 'kept', { points: '' }));
    expect(await listed('blank')).toEqual(['a 10']);
    expect(rowsOn(await admin.get('/admin/problems/blank'))[1]![2]).toBe('40');
  });

  it('retires it and brings it back, with its submissions and points', async () => {
    await createProblem(admin, 'retire', { a: 'A', b: 'B' });
    const { location } = await ada.submit('retire', { a: 'A', b: 'B' });
    await done(editTestcase(admin, 'retire', 'a', { retired: 1 }));
    expect([await listed('retire'), await scoreOn('retire')]).toEqual([['b 10'], 10]);
    expect(verdictsOf(await ada.get(location))).toEqual(['accepted', 'accepted']);
    expect((await ada.submit('retire', { a: 'A' })).status).toBe(422);
    await done(editTestcase(admin, 'retire', 'a', {}));
    expect(await scoreOn('retire')).toBe(20);
  });

  it('turns it into a sample, from which there is no way back', async () => {
    await createProblem(admin, 'shown', { a: 'A', b: 'B' });
    await ada.submit('shown', { a: 'A' });
    await done(editTestcase(admin, 'shown', 'a', { use: 'sample' }));
    expect([await listed('shown'), await scoreOn('shown')]).toEqual([['a 0', 'b 10'], 0]);
    expect((await ada.get('/problems/shown/testcases/a/expected')).text).toBe('A\n');
    expect(wordsOn(await editTestcase(admin, 'shown', 'a', { use: 'practice' }))).toContain('can never be graded');

    await done(replaceInput(admin, 'shown', 'a', { input: 'new', answer: 'N' }));
    const graded = await replaceInput(admin, 'shown', 'b', { input: 'input of a', answer: 'A' });
    expect(wordsOn(graded)).toContain('can never be graded');
  });

  it("shows no sample's verdict on the graded testcase that it has become", async () => {
    await createProblem(admin, 'former', { b: 'B' });
    await addTestcases(admin, 'former', inputAndAnswer('a', 'A'), { use: 'sample' });
    await ada.submit('former', { a: 'A' });
    await done(editTestcase(admin, 'former', 'a', { retired: 1 }));
    await done(replaceInput(admin, 'former', 'a', { input: 'secret', answer: 'new' }));
    await done(editTestcase(admin, 'former', 'a', { use: 'practice', points: 50 }));
    expect(wordsOn(await ada.get('/problems/former'))).not.toContain('Accepted');
  });

  it('shows nothing of its earlier inputs when it becomes a sample', async () => {
    await createProblem(admin, 'moved', { a: 'A' });
    const { location } = await ada.submit('moved', { a: 'guess' });
    await done(replaceInput(admin, 'moved', 'a', { input: 'new', answer: 'N' }));
    await addTestcases(admin, 'moved', inputAndAnswer('b', 'A', 'input of a'));
    await done(editTestcase(admin, 'moved', 'a', { use: 'sample' }));
    expect((await ada.get(location)).json.results[0]).not.toHaveProperty('expected');
  });

  it('does not pass over another answer file for a stored input in silence', async () => {
    await createProblem(admin, 'again', { a: 'A' });
    const send = (answer: string) =>
      addTestcases(admin, 'again', [...inputAndAnswer('a', answer), ...inputAndAnswer('b', 'B')]);
    expect((await send('Z')).json.detail).toContain('stored as "a" with another answer');
    expect((await send('A')).json.skipped).toEqual([{ name: 'a.in', reason: 'already stored as "a"' }]);
  });
});

describe('replacing an input', () => {
  it.each([
    ['stand', 10, 'Your points for it stand'],
    ['again', 0, 'its points must be earned again'],
  ])(
    'with "%s" leaves %i points, tells the user, and says that the old output is out of date',
    async (earned, score, notice) => {
      const slug = `replace-${earned}`;
      await createProblem(admin, slug, { a: 'old' });
      await ada.submit(slug, { a: 'old' });
      await done(replaceInput(admin, slug, 'a', { input: 'new input', answer: 'new', earned }));
      expect([await ada.input(slug, 'a'), await scoreOn(slug)]).toEqual(['new input\n', score]);
      const page = wordsOn(await ada.get(`/problems/${slug}`));
      expect(page).toContain(notice);
      expect(page).toMatch(/was replaced on .*2030.* UTC/);
      expect((await ada.submit(slug, { a: 'old' })).json.results[0].message).toMatch(
        /older version.*download it again/,
      );

      await ada.submit(slug, { a: 'new' });
      expect(await scoreOn(slug)).toBe(10);
      site.now += MINUTE;
      for (const unaffected of [ada, await site.user(`new-${earned}`)])
        expect(wordsOn(await unaffected.get(`/problems/${slug}`))).not.toContain('was replaced');
    },
  );

  it('gives everyone a new personal input, and knows the output for the old one', async () => {
    const old = await ada.rightOutput('abbott', 'large');
    await done(replaceInput(admin, 'abbott', 'large', { cases: 200, minSize: 5, maxSize: 9 }));
    expect((await ada.submit('abbott', { large: old })).json.results[0].message).toContain('older version of "large"');
    expect(verdictsOf(await ada.solve('abbott', 'large'))).toEqual(['accepted']);
  });

  it('changes nothing when the input is bad or is the one that it has', async () => {
    const input = await ada.input('abbott', 'small');
    expect(wordsOn(await replaceInput(admin, 'abbott', 'small', { input }))).toContain('already has');
    expect(wordsOn(await replaceInput(admin, 'abbott', 'small', { input: 'Maze\n0 0 N 1 1' }))).toContain('line 2');
    expect(wordsOn(await admin.get('/admin/problems/abbott/testcases/small'))).toContain('Version 1');
  });
});

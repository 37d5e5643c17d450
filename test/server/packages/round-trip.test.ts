import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { problemBySlug } from '../../../server/problems/problems.js';
import { byVariant, GROUP_RULES, testcasesOf } from '../../../server/testcases/testcases.js';
import { sharedVersion } from '../../../server/testcases/versions.js';
import { addTestcases, done, editTestcase, inputAndAnswer } from '../../support/authoring.js';
import { addPersonal, addProgram, problemWith, script } from '../../support/programs.js';
import { sharedClass } from '../../support/shared-judge.js';

const { site, admin } = await sharedClass({ pool: { sandbox: false } });
const GENERATOR = script('generator', 'gen', 'console.log(args[0])');
const times = (factor: number) => script('solution', 'solve', `console.log(stdin * ${factor})`);

/** Gives the short name of the copy. */
async function copyOf(slug: string): Promise<string> {
  const { bytes } = await admin.get(`/admin/problems/${slug}/export`);
  const preview = await done(admin.upload('/admin/import-problem', { files: [['upload.zip', bytes]] }));
  await done(admin.post(preview, { chosen: '0', 'slug-0': `${slug}-copy` }));
  return `${slug}-copy`;
}

function stored(slug: string) {
  const problem = problemBySlug(site.judge, slug)!;
  const testcases = testcasesOf(site.judge, problem).flatMap((testcase) => {
    const { name, use, points, groupName, groupRule, recipe, flags, retired } = testcase;
    const inputs = (recipe ? [] : byVariant(testcase)).map(({ variant }) => {
      const { inputId, expectedId, solvedBy } = sharedVersion(site.judge, testcase, variant);
      return { inputId, expectedId, solvedBy };
    });
    return retired ? [] : { name, use, points, group: groupName && [groupName, groupRule], recipe, flags, inputs };
  });
  return { flags: problem.flags, solver: problem.solver, testcases };
}

const plans = fc.record({
  kind: fc.constantFrom('file', 'solved', 'variants', 'generated'),
  use: fc.constantFrom('practice', 'rounds', 'sample'),
  points: fc.constantFrom(0, 0.1, 10, 33.5, 90),
  groupName: fc.constantFrom('', 'Big ones', 'group1', 'null'),
  groupRule: fc.constantFrom(...GROUP_RULES),
  retired: fc.constantFrom(false, false, false, false, true),
});

test('any mix of points, groups, rules, uses and personal testcases survives an export', async () => {
  let runs = 0;
  const mixes = fc.array(plans, { minLength: 1, maxLength: 7, size: 'max' });
  const allFlags = fc.constantFrom('', 'case_sensitive', 'float_tolerance 1 max_score=5 validator:n=1');
  const survives = fc.asyncProperty(mixes, allFlags, async (mix, flags) => {
    const slug = `mix${runs++}`;
    await problemWith(admin, slug, GENERATOR, times(2));
    await done(admin.post(`/admin/problems/${slug}/settings`, { flags }));
    for (const [at, { kind, use, retired, ...fields }] of mix.entries()) {
      // The second name is the one that the first testcase's first variant is exported under.
      const name = ['t', 't-1'][at] ?? `t${9 - at}`;
      const variants = [1, 2, 3].flatMap((variant) => inputAndAnswer(`${name}v${variant}`, `${variant}`));
      if (kind === 'file') await addTestcases(admin, slug, inputAndAnswer(name, 'A'));
      if (kind === 'solved') await addTestcases(admin, slug, [[`${name}.in`, `${at}`]]);
      if (kind === 'variants') await addTestcases(admin, slug, variants, { variants: 1, name });
      if (kind === 'generated') await addPersonal(admin, slug, name, 'gen {seed}');
      const allowed = use !== 'sample' || kind === 'file' || kind === 'solved';
      await done(
        editTestcase(admin, slug, name, {
          ...fields,
          ...(allowed && { use }),
          ...(retired && at > 0 && { retired: 1 }),
        }),
      );
    }
    expect(stored(await copyOf(slug))).toEqual(stored(slug));
  });
  await fc.assert(survives, { seed: 1, numRuns: 20, endOnFailure: true });
}, 120_000);

test('mending the solution of an imported export corrects the answers that it made, and no others', async () => {
  await problemWith(admin, 'mended', times(3));
  await addTestcases(admin, 'mended', [['made.in', '7'], ...inputAndAnswer('given', '15', '5')]);
  const copy = await copyOf('mended');
  await addProgram(admin, copy, times(2));
  const answer = async (name: string) => (await admin.get(`/admin/problems/${copy}/testcases/${name}/expected`)).text;
  expect([await answer('made'), await answer('given')]).toEqual(['14\n', '15\n']);
});

test('an input that only the checker can judge is still known to have no answer', async () => {
  await problemWith(admin, 'open', script('checker', 'check', 'process.exit(stdin.trim() ? 42 : 43)'));
  await addTestcases(admin, 'open', [['any.in', '7']]);
  expect(stored(await copyOf('open')).testcases).toMatchObject([{ inputs: [{ solvedBy: '' }] }]);
});

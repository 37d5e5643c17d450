import { expect, test } from 'vitest';
import { done, previewRejudge, verdictsOf } from '../../support/authoring.js';
import { wordsOn } from '../../support/page-text.js';
import { script } from '../../support/programs.js';
import { sharedClass } from '../../support/shared-judge.js';
import { zipOf } from '../files/samples.js';
import { CURRENT, data, inFolder } from './samples.js';

const { site, admin } = await sharedClass({ pool: { sandbox: false } });
const source = (body: string) => script('checker', '', body).files[0]!.text;
const VALIDATOR = { 'input_validators/v.js': source('process.exit(42)') };
const SHOUTED = { 1: 'SECRET/A/1 ANS', 2: 'SECRET/B/2 ANS' };

async function imported(slug: string, files: Record<string, string>) {
  const zip = await zipOf(inFolder(slug, { ...data('secret/a/1', 'secret/b/2'), ...files }));
  const { status, text, json } = await admin.upload('/api/v1/problems', { files: [['upload.zip', zip]] });
  expect(status, text).toBe(201);
  return json.problems[0];
}

async function setFlags(slug: string, flags: string) {
  await done(admin.post(`/admin/problems/${slug}/settings`, { flags }));
  await admin.post(await previewRejudge(site, admin, slug));
}

test("the problem's flags apply unless the package gave the testcase's checker others, which its page shows", async () => {
  await imported('echo', {
    'problem.yaml': '',
    'data/secret/a/testdata.yaml': 'input_validator_flags: n=5',
    'data/secret/b/testdata.yaml': 'output_validator_flags: float_tolerance 1',
    ...VALIDATOR,
  });
  await setFlags('echo', 'case_sensitive');
  expect(verdictsOf(await admin.submit('echo', SHOUTED))).toEqual(['wrong-answer', 'accepted']);
  const page = async (name: number) => wordsOn(await admin.get(`/admin/problems/echo/testcases/${name}`));
  expect(await page(1)).toContain('judged with case_sensitive validator:n=5');
  expect(await page(2)).toContain('judged with float_tolerance 1');
});

test("a testcase's own full score leaves the checker's arguments to the problem", async () => {
  await imported('scored', {
    'problem.yaml': `${CURRENT}type: scoring`,
    'data/secret/test_group.yaml': 'max_score: 20\noutput_validator_args: [1]',
    'output_validator/check.js': source(`fs.writeFileSync('score.txt', args[3]); process.exit(42)`),
  });
  await setFlags('scored', '5');
  expect((await admin.submit('scored', SHOUTED)).json.results).toMatchObject([{ score: 0.5 }, { score: 0.5 }]);
});

test('a group that the package gives no flags does not get those of the others', async () => {
  await imported('mixed', {
    'problem.yaml': CURRENT,
    'data/secret/test_group.yaml': 'output_validator_args: [case_sensitive]',
    'data/secret/b/test_group.yaml': 'output_validator_args: []\ninput_validator_args: [n=5]',
    ...VALIDATOR,
  });
  expect(verdictsOf(await admin.submit('mixed', SHOUTED))).toEqual(['wrong-answer', 'accepted']);
});

test("a sample does not get the arguments that the package's checker has for the secret testcases", async () => {
  await imported('lenient', {
    'problem.yaml': CURRENT,
    ...data('sample/s'),
    'data/secret/test_group.yaml': 'output_validator_args: [exact]',
    'output_validator/check.js': source(`process.exit(args[3] === 'exact' && stdin !== read(args[1]) ? 43 : 42)`),
  });
  expect(verdictsOf(await admin.submit('lenient', { s: 'any', 1: 'any' })).sort()).toEqual([
    'accepted',
    'wrong-answer',
  ]);
});

test("a checker's points are measured against the range even if the package does not declare that it scores", async () => {
  const { points } = await imported('undeclared', {
    'problem.yaml': 'type: scoring\nvalidation: custom',
    'data/secret/a/testdata.yaml': 'range: 0 100',
    'data/secret/b/testdata.yaml': 'range: 0 50',
    'output_validators/check.js': source(`fs.writeFileSync('score.txt', '25'); process.exit(42)`),
  });
  expect(points).toBe(150);
  expect((await admin.submit('undeclared', SHOUTED)).json.results).toMatchObject([{ score: 0.25 }, { score: 0.5 }]);
});

test('a Polygon checker that gives points to tests that have none asks for the full score', async () => {
  const zip = await zipOf({
    'problem.xml': `<problem><judging><testset><input-path-pattern>%d</input-path-pattern><tests><test/></tests>
      </testset></judging><assets><checker><source path="check.js"/></checker></assets></problem>`,
    'check.js': source('const quitp = (n) => { console.error("points " + n); process.exit(7) }; quitp(0)'),
    1: 'input',
  });
  const { text } = await admin.upload('/api/v1/problems', { files: [['open-ended.zip', zip]] });
  expect(text).toContain('max_score=10 into Checker flags');
});

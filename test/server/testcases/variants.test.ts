import { expect, it } from 'vitest';
import {
  addTestcases,
  correctAnswer,
  done,
  inputAndAnswer,
  previewRejudge,
  verdictsOf,
} from '../../support/authoring.js';
import { addQuiz, setRound, unzipped, worked } from '../../support/classroom.js';
import type { Fields } from '../../support/client.js';
import { START } from '../../support/judge.js';
import { wordsOn } from '../../support/page-text.js';
import { sharedClass } from '../../support/shared-judge.js';

const { site, admin, ada, bob } = await sharedClass();
const students = [ada, bob, await site.user('cyd'), await site.user('dot')];

const answerTo = (input: string) => `the long answer to ${input.trim()} in many words`;
const filesOf = (...names: string[]) => names.flatMap((name) => inputAndAnswer(name, answerTo(`input of ${name}`)));
const addVariants = (slug: string, names: string[], fields: Fields = {}) =>
  addTestcases(admin, slug, filesOf(...names), { name: 'mine', variants: 1, use: 'rounds', ...fields });

async function homework(slug: string) {
  await addQuiz(admin, slug, {});
  await worked(addVariants(slug, ['1', '2', '3']));
  const round = await setRound(site, admin, { problems: slug });
  site.now = START;
  const problem = `${round.url}/problems/${slug}`;
  await admin.input(problem, 'mine');
  return { ...round, problem, inputs: await Promise.all(students.map((one) => one.input(problem, 'mine'))) };
}

it('deals variants in turn and for good, and reports a copied output', async () => {
  const { problem, inputs, board } = await homework('dealt');
  expect(new Set(inputs).size).toBe(3);
  expect((await ada.get(`/api/v1${problem}`)).json.testcases.at(-1)).toMatchObject({ personal: true, points: 10 });
  await site.restart();
  expect(await ada.input(problem, 'mine')).toBe(inputs[0]);

  const copier = students[inputs.findIndex((input) => input !== inputs[0])]!;
  const copy = await copier.submit(problem, { mine: answerTo(inputs[0]!) });
  expect(copy.json).toMatchObject({ counted: true, results: [{ message: 'This output does not fit your input.' }] });
  await ada.submit(problem, { mine: answerTo(inputs[0]!) });
  expect(await board()).toEqual(['1 ada 10', `2 ${copier.name} 0`]);
  expect(wordsOn(await admin.get('/admin/copies'))).toContain(`#${copy.json.id} ${copier.name} `);
});

it("corrects one variant's answer for all who were dealt it, with a rejudge", async () => {
  const { id, problem, inputs } = await homework('mended');
  const shared = inputs.find((input, index) => inputs.indexOf(input) < index)!;
  const [early, late] = students.filter((_, index) => inputs[index] === shared);
  const { location } = await early!.submit(problem, { mine: 'mended' });
  await done(correctAnswer(admin, 'mended', 'mine', 'mended', { variant: shared.trim().at(-1)! }));
  await done(admin.post(await previewRejudge(site, admin, 'mended', id)));
  expect([await early!.get(location), await late!.submit(problem, { mine: 'mended' })].flatMap(verdictsOf)).toEqual([
    'accepted',
    'accepted',
  ]);
});

it('keeps every variant secret, replaces them as a set, and exports them all', async () => {
  await homework('secret');
  const sample = await addTestcases(admin, 'secret', filesOf('3'), { use: 'sample' });
  expect(sample.json.detail).toContain('would give it away as a sample');
  await done(admin.upload('/admin/problems/secret/testcases/mine/replace', { files: filesOf('4', '5') }));
  const exported = await unzipped(await admin.get('/admin/problems/secret/export'));
  expect(Object.values(exported).filter((text) => text.startsWith('input of'))).toEqual([
    'input of 4\n',
    'input of 5\n',
  ]);
});

it.each<[string[], Fields, string]>([
  [['1'], {}, 'two inputs or more'],
  [['1', '2'], { name: '' }, 'a name'],
  [['1', '2'], { use: 'sample' }, 'a sample cannot be a variant'],
])('refuses the variants %j with %j', async (names, fields, cause) => {
  await admin.post('/admin/new-problem', { slug: 'refused', title: 'Refused' });
  expect((await addVariants('refused', names, fields)).json.detail).toContain(cause);
});

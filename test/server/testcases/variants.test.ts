import { expect, it } from 'vitest';
import {
  addTestcases,
  correctAnswer,
  done,
  inputAndAnswer,
  previewRejudge,
  verdictsOf,
} from '../../support/authoring.js';
import { addQuiz, enrol, setRound, unzipped, worked } from '../../support/classroom.js';
import type { Fields, File } from '../../support/client.js';
import { START } from '../../support/judge.js';
import { wordsOn } from '../../support/page-text.js';
import { sharedClass } from '../../support/shared-judge.js';

const { site, admin, ada, bob } = await sharedClass();
const students = [ada, bob, await site.user('cyd'), await site.user('dot')];

const answerTo = (input: string) => `the long answer to ${input.trim()} in many words`;
const filesOf = (...names: string[]) => names.flatMap((name) => inputAndAnswer(name, answerTo(`input of ${name}`)));
const addVariants = (slug: string, names: string[], fields: Fields = {}) =>
  addTestcases(admin, slug, filesOf(...names), { name: 'mine', variants: 1, use: 'rounds', ...fields });

async function homework(slug: string, fields: Fields = {}) {
  await addQuiz(admin, slug, {});
  await worked(addVariants(slug, ['1', '2', '3']));
  const round = await setRound(site, admin, { problems: slug, ...fields });
  site.now = START;
  const problem = `${round.url}/problems/${slug}`;
  await admin.input(problem, 'mine');
  return { ...round, problem, inputs: await Promise.all(students.map((one) => one.input(problem, 'mine'))) };
}

it('says in the preview how many variants a testcase has', async () => {
  await addQuiz(admin, 'previewed', {});
  const sent = admin.upload(
    '/admin/problems/previewed/testcases',
    { files: filesOf('1', '2') },
    { name: 'mine', variants: 1 },
  );
  expect(wordsOn(await admin.get(await done(sent)))).toContain('mine 2 variants');
});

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

it('deals each student the same variant again when the set is replaced, and gives an assistant no turn', async () => {
  const [first, second, third, helper] = students;
  await enrol(admin, 'A', first, second, third);
  await worked(admin.post('/admin/courses/1/assistants', { username: helper.name }));
  await addQuiz(admin, 'turns', {});
  await worked(addVariants('turns', ['1', '2', '3']));
  const round = await setRound(site, admin, { problems: 'turns', course: 1 });
  site.now = START;
  const inputOf = (student) => student.input(`${round.url}/problems/turns`, 'mine');
  const before = [await inputOf(first), await inputOf(helper), await inputOf(second), await inputOf(third)].toSpliced(
    1,
    1,
  );
  expect(new Set(before).size).toBe(3);

  await done(admin.upload('/admin/problems/turns/testcases/mine/replace', { files: filesOf('1', '2', '9') }));
  await done(admin.post(await round.previewRejudge('turns')));
  const after = [await inputOf(third), await inputOf(second), await inputOf(first)].reverse();
  expect(after).toEqual(before.map((input) => input.replace('3', '9')));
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

it("keeps a variant's old answer for all on the sheet until the rejudge, whenever they were dealt it", async () => {
  const { id, problem, inputs } = await homework('held');
  const shared = inputs.find((input, index) => inputs.indexOf(input) < index)!;
  const [early, late] = students.filter((_, index) => inputs[index] === shared);
  const sent = [await early!.submit(problem, { mine: 'mended' })];
  await done(correctAnswer(admin, 'held', 'mine', 'mended', { variant: shared.trim().at(-1)! }));
  const senders = [early!, late!];
  sent.push(await late!.submit(problem, { mine: 'mended' }));
  for (const name of ['eve', 'fay', 'gus']) {
    const newcomer = await site.user(name);
    if ((await newcomer.input(problem, 'mine')) !== shared) continue;
    senders.push(newcomer);
    sent.push(await newcomer.submit(problem, { mine: 'mended' }));
  }
  expect(sent.flatMap(verdictsOf)).toEqual(Array(3).fill('wrong-answer'));
  await done(admin.post(await previewRejudge(site, admin, 'held', id)));
  const rejudged = await Promise.all(sent.map(({ location }, index) => senders[index]!.get(location)));
  expect(rejudged.flatMap(verdictsOf)).toEqual(Array(3).fill('accepted'));
});

it('under ICPC, says nothing of a right output sent as the sample, though a classmate has the same variant', async () => {
  const { problem, inputs } = await homework('guessed', { scoring: 'icpc' });
  const twin = inputs.findIndex((input, index) => inputs.indexOf(input) < index);
  const { json } = await students[twin]!.submit(problem, { sample: answerTo(inputs[twin]!) });
  expect(json.results[0].message).toMatch(/^Line 1/);
  expect(wordsOn(await admin.get('/admin/copies'))).not.toContain(`#${json.id} `);
});

it("takes nothing for a short output that is right for one's replaced variant, among many", async () => {
  const numbered = (from: number) =>
    Array.from({ length: 24 }, (_, index) => `${from + index}`).flatMap((name) => inputAndAnswer(name, name, name));
  await addQuiz(admin, 'short', {});
  await worked(addTestcases(admin, 'short', numbered(10), { name: 'mine', variants: 1, use: 'rounds' }));
  const { id, url } = await setRound(site, admin, { problems: 'short', scoring: 'icpc' });
  site.now = START;
  const problem = `${url}/problems/short`;
  const many = await Promise.all(Array.from({ length: 24 }, (_, index) => site.user(`many${index}`)));
  const inputs = await Promise.all(many.map((one) => one.input(problem, 'mine')));
  await done(admin.upload('/admin/problems/short/testcases/mine/replace', { files: numbered(50) }));
  await done(admin.post(await previewRejudge(site, admin, 'short', id)));
  const sent = await Promise.all(many.map((one, index) => one.submit(problem, { mine: inputs[index]! })));
  expect(sent.filter(({ json }) => json.counted).length).toBe(0);
  // Any other number is an ordinary wrong try, though it was right for someone else.
  expect((await many[0]!.submit(problem, { mine: inputs.find((input) => input !== inputs[0])! })).json.counted).toBe(
    true,
  );
});

it('takes the same variants with a mended answer as a correction, and deals nothing anew', async () => {
  const { id, problem, inputs } = await homework('again');
  const { location } = await ada.submit(problem, { mine: 'mended' });
  const replace = (files: File[]) => admin.upload('/admin/problems/again/testcases/mine/replace', { files });
  const own = inputs[0]!.trim().at(-1)!;
  await done(
    replace(['3', '2', '1'].flatMap((name) => (name === own ? inputAndAnswer(name, 'mended') : filesOf(name)))),
  );
  await done(admin.post(await previewRejudge(site, admin, 'again', id)));
  expect(verdictsOf(await ada.get(location))).toEqual(['accepted']);
  expect(await Promise.all(students.map((one) => one.input(problem, 'mine')))).toEqual(inputs);
  await done(replace(filesOf('1', '2', '3')));
  expect(wordsOn(await replace(filesOf('1', '2', '3')))).toContain('already has');
});

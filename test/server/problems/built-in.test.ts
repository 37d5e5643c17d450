import { describe, expect, it } from 'vitest';
import { problemBySlug } from '../../../server/problems/problems.js';
import { openStore } from '../../../server/storage/data-folder.js';
import { testcasesOf } from '../../../server/testcases/testcases.js';
import { tutorNamed } from '../../../solvers/registry.js';
import * as abbott from '../../solvers/abbott/programs.js';
import * as monocycle from '../../solvers/monocycle/programs.js';
import { boardOf, done, editTestcase, verdictsOf } from '../../support/authoring.js';
import { type Person, startJudge, temporaryFolder } from '../../support/judge.js';
import { sharedJudge } from '../../support/shared-judge.js';

const GRADED = ['small', 'corners', 'large'];
const INSTALLATIONS = Number(process.env.OUTJUDGE_INSTALLATIONS ?? 8);

const site = await sharedJudge();
const ada = await site.user('ada');

describe.each([
  ['abbott', abbott],
  ['monocycle', monocycle],
])('at first start, %s', (slug, programs) => {
  const tutor = tutorNamed(slug);

  it('has a sample and 100 points, most of them personal', async () => {
    expect((await site.visitor().get(`/api/v1/problems/${slug}`)).json.testcases).toEqual([
      { name: 'sample', sample: true, personal: false, points: 0 },
      { name: 'small', sample: false, personal: false, points: 20 },
      { name: 'corners', sample: false, personal: true, points: 30 },
      { name: 'large', sample: false, personal: true, points: 50 },
    ]);
  });

  it('gives full marks to a right program written apart', async () => {
    const outputs: Record<string, string> = {};
    for (const name of GRADED) outputs[name] = programs.run(await ada.input(slug, name), '', programs.ORDERS[1]);
    expect(verdictsOf(await ada.submit(slug, outputs))).toEqual(['accepted', 'accepted', 'accepted']);
  });

  it.each(GRADED)('has in %s 200 cases, most of them larger than the lab answers', async (name) => {
    const input = await ada.input(slug, name);
    const cases = Array.from({ length: 200 }, (_, index) => tutor.extractCase(input, index + 1));
    expect(cases.filter(({ size }) => size > tutor.sizes.lab).length).toBeGreaterThan(150);
  });

  it('keeps expected outputs for admins, and graded inputs for users', async () => {
    const status = async (client: Pick<Person, 'get'>, path: string) =>
      (await client.get(`/problems/${slug}/testcases/${path}`)).status;
    expect(await status(ada, 'small/expected')).toBe(403);
    expect(await status(site.visitor(), 'small/input')).toBe(303);
    expect(await status(site.visitor(), 'sample/expected')).toBe(200);
  });
});

it('changes nothing at a second start, and keeps what an admin has edited', async () => {
  const admin = await site.admin();
  await done(editTestcase(admin, 'abbott', 'small', { name: 'tiny', points: 5 }));
  await done(editTestcase(admin, 'abbott', 'large', { retired: 1 }));
  await done(admin.upload('/admin/problems/abbott/statement', {}, { title: 'Mine', statement: 'My words' }));
  const everything = () =>
    site.judge.db
      .all<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'")
      .map(({ name }) => JSON.stringify(site.judge.db.all(`SELECT * FROM ${name}`)));
  const before = everything();
  await site.restart();
  expect(everything()).toEqual(before);
  expect(testcasesOf(site.judge, problemBySlug(site.judge, 'abbott'))[1]).toMatchObject({ name: 'tiny', points: 5 });
  expect(await boardOf(ada)).toEqual(['1 ada 135']);
});

it('gives each installation other inputs, and each of those catches every mistake', async () => {
  const inputs = new Set<string>();
  for (let count = 0; count < INSTALLATIONS; count++) {
    const { db, dataDir } = openStore(temporaryFolder());
    db.run("INSERT INTO settings VALUES ('secret', ?)", `secret ${count}`);
    db.close();
    const fresh = await startJudge({ data: dataDir });
    try {
      const user = await fresh.user('ada');
      for (const slug of ['abbott', 'monocycle']) {
        const tutor = tutorNamed(slug);
        for (const name of GRADED) {
          const input = await user.input(slug, name);
          inputs.add(input);
          expect(tutor.catches(input), input).toEqual(tutor.mistakes.map(({ id }) => id));
        }
      }
    } finally {
      await fresh.close();
    }
  }
  expect(inputs.size).toBe(INSTALLATIONS * 2 * GRADED.length);
});

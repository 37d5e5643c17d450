import { expect, it } from 'vitest';
import { tutorNamed } from '../../../solvers/registry.js';
import * as abbott from '../../solvers/abbott/programs.js';
import * as monocycle from '../../solvers/monocycle/programs.js';
import { done, editTestcase, verdictsOf } from '../../support/authoring.js';
import { rowsOn, wordsOn } from '../../support/page-text.js';
import { sharedClass } from '../../support/shared-judge.js';

const { admin } = await sharedClass();

it.each([
  ['abbott', abbott],
  ['monocycle', monocycle],
])('the table of %s shows what would get full marks, and its button catches the rest', async (slug, programs) => {
  const page = `/admin/problems/${slug}/strength`;
  const { mistakes } = tutorNamed(slug);
  const left = async () => {
    const rows = rowsOn(await admin.get(page));
    return mistakes.filter((_, row) => rows[row]![0]!.includes('gets full marks')).map(({ id }) => id);
  };
  const gradedColumns = rowsOn(await admin.get(page)).map((row) => row.slice(2, 5));
  expect(gradedColumns).toEqual(mistakes.map(() => ['caught', 'caught', 'caught']));
  expect((await admin.post(page)).status).toBe(409);

  await done(editTestcase(admin, slug, 'small', { points: 0 }));
  await done(editTestcase(admin, slug, 'corners', { use: 'rounds' }));
  await done(editTestcase(admin, slug, 'large', { retired: 1 }));
  expect(await left()).toEqual(mistakes.map(({ id }) => id));

  const { id, example } = mistakes[0]!;
  const preview = await done(admin.upload(`/admin/problems/${slug}/testcases`, { files: [['weak.in', example]] }));
  expect(wordsOn(await admin.get(preview))).toContain(`No graded testcase catches ${id}`);
  await done(admin.post(preview));
  const rest = await left();
  expect(rest).not.toContain(id);

  await done(admin.post(await done(admin.post(page))));
  expect(await left()).toEqual([]);
  const traps = await admin.input(slug, 'traps');
  expect(tutorNamed(slug).extractCase(traps, 1).cases).toBe(rest.length + 1);
  for (const mistake of rest)
    expect(verdictsOf(await admin.submit(slug, { traps: programs.run(traps, mistake) }))).toEqual(['wrong-answer']);
});

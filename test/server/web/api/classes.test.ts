import { expect, test } from 'vitest';
import { findUser } from '../../../../server/accounts/users.js';
import { DAY, HOUR } from '../../../../server/judge.js';
import { addQuiz, enrol, worked } from '../../../support/classroom.js';
import { roundFields, START } from '../../../support/judge.js';
import { sharedClass } from '../../../support/shared-judge.js';

const { site, admin, ada, bob } = await sharedClass();
await addQuiz(admin, 'quiz', { a: 30, b: 70 });
await enrol(admin, 'Monday', ada);
await enrol(admin, 'Friday', bob);

const iso = (at: number) => new Date(at).toISOString();
const setRound = (fields: object) =>
  admin.postJson('/api/v1/rounds', {
    title: 'Week 1',
    problems: ['abbott'],
    course: 1,
    startsAt: iso(START),
    ...fields,
  });

test('a course takes a roster, which a dry run only previews', async () => {
  const { status, json } = await admin.postJson('/api/v1/courses', { title: 'Graphs' });
  expect([status, (await admin.get('/api/v1/courses')).json.courses.at(-1)]).toEqual([
    201,
    { id: json.id, title: 'Graphs' },
  ]);
  const send = (query: string) =>
    admin.upload(`/api/v1/courses/${json.id}/roster${query}`, {
      roster: [['a.csv', 'username,section\nnew,A\nada,A']],
    });
  const dry = await send('?dryRun=true');
  expect([dry.status, dry.json.created, dry.json.updated, findUser(site.judge, 'new')]).toEqual([200, 1, 1, undefined]);
  expect(await send('')).toMatchObject({ status: 201, json: dry.json });
  const { students } = (await admin.get(`/api/v1/courses/${json.id}/grades`)).json;
  expect(students).toEqual([
    { user: 'ada', grades: {} },
    { user: 'new', grades: {} },
  ]);
  expect((await bob.get(`/api/v1/courses/${json.id}/grades`)).status).toBe(404);
});

test("a round takes the form's defaults, and its grades go to admins and to each student", async () => {
  const { id } = (await worked(setRound({ problems: ['quiz', 'abbott'], sections: ['monday'] }))).json;
  const problem = `/rounds/${id}/problems/quiz`;
  expect((await ada.submit(problem, { a: 'a right' })).json.detail).toContain("needs your program's source");
  expect((await ada.submit(problem, { a: 'a right', b: 'no' }, ['a.py', 'x'])).json.results).toMatchObject([
    { score: 1 },
    { score: 0 },
  ]);
  expect((await ada.get('/api/v1/rounds')).json.rounds).toMatchObject([{ endsAt: iso(START + 7 * DAY) }]);

  const [adas, bobs] = [
    { user: 'ada', grades: { [id]: 30 } },
    { user: 'bob', grades: { [id]: null } },
  ];
  const rounds = [{ id, title: 'Week 1', pointsPossible: 180 }];
  const answers = await Promise.all(
    [admin, ada, bob].map(async (one) => (await one.get('/api/v1/courses/1/grades')).json),
  );
  expect(answers).toEqual([
    { rounds, students: [adas, bobs] },
    { rounds, students: [adas] },
    { rounds: [], students: [{ user: 'bob', grades: {} }] },
  ]);
});

test('times keep their milliseconds, also when the form is saved', async () => {
  const times = { startsAt: iso(START + 1), endsAt: iso(START + 3 * HOUR + 1234) };
  const { id } = (await worked(setRound({ ...times, timeZone: 'UTC', course: null }))).json;
  await worked(
    admin.post(`/admin/rounds/${id}/settings`, roundFields(START, { problems: 'abbott', testcases: [3, 4] })),
  );
  expect((await bob.get('/api/v1/rounds')).json.rounds).toContainEqual(expect.objectContaining({ id, ...times }));
});

test.each([
  [{ sections: ['Mondya'] }, 'no section "Mondya"'],
  [{ course: undefined, sections: ['Monday'] }, 'Sections need a "course"'],
  [{ startsAt: '2030-01-07T09:00' }, 'ISO 8601 time with its zone'],
  [{ endsAt: iso(START) }, 'end must come after the start'],
  [{ problems: [] }, 'at least one problem'],
  [{ timeZone: 'BST' }, 'not a time zone'],
  [{ requireSource: 'no' }, 'true or false'],
])('the round %j is refused', async (fields, cause) => {
  expect(await setRound(fields)).toMatchObject({ status: 400, json: { detail: expect.stringContaining(cause) } });
});

test('points for marking count towards what a round is worth', async () => {
  const { id } = (await worked(setRound({ markPoints: 20 }))).json;
  const { rounds } = (await admin.get('/api/v1/courses/1/grades')).json;
  expect(rounds).toContainEqual({ id, title: 'Week 1', pointsPossible: 100 });
});

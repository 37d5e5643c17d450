import { expect, it } from 'vitest';
import { DAY, HOUR } from '../../../server/judge.js';
import { problemBySlug } from '../../../server/problems/problems.js';
import { testcaseNamed } from '../../../server/testcases/testcases.js';
import { boardOf, createProblem, done, editTestcase } from '../../support/authoring.js';
import { addQuiz, setRound, unzipped } from '../../support/classroom.js';
import { START } from '../../support/judge.js';
import { rowsOn, wordsOn } from '../../support/page-text.js';
import { sharedClass } from '../../support/shared-judge.js';

const { site, admin, ada, bob } = await sharedClass();

const blobs = () => site.judge.db.all('SELECT id FROM blobs').length;
const namesIn = async (slug: string) =>
  (await admin.get(`/api/v1/problems/${slug}`)).json.testcases.map(({ name }) => name);

function withTicked(slug: string, action: string, ...names: string[]) {
  const testcases = names.map((name) => testcaseNamed(site.judge, problemBySlug(site.judge, slug), name).id);
  return admin.post(`/admin/problems/${slug}/ticked-testcases`, { action, testcases });
}

it('deletes a problem with its files, and a new one of that name starts empty', async () => {
  const before = blobs();
  await createProblem(admin, 'gone', { a: 'first', b: 'second' });
  await admin.upload('/admin/problems/gone/statement', { attachments: [['map.svg', '<svg/>']] }, { title: 'Gone' });
  await done(admin.post('/admin/problems/gone/delete'));
  expect([blobs(), (await admin.get('/problems/gone')).status]).toEqual([before, 404]);
  await done(admin.post('/admin/new-problem', { slug: 'gone', title: 'Again' }));
  expect(wordsOn(await admin.get('/admin/problems/gone'))).toContain('No testcases yet');
});

it('retires and deletes many testcases at once, deletes none if one has a submission, and scores again', async () => {
  await createProblem(admin, 'many', { a: 'one', b: 'two', c: 'three', d: 'four' });
  for (const name of ['a', 'b']) await done(editTestcase(admin, 'many', name, { groupName: 'g', groupRule: 'all' }));
  await ada.submit('many', { a: 'one' });
  expect(wordsOn(await withTicked('many', 'delete', 'a', 'b'))).toContain('"a" has submissions');
  await done(withTicked('many', 'retire', 'c', 'd'));
  expect([await namesIn('many'), await boardOf(ada)]).toEqual([['a', 'b'], []]);
  await done(withTicked('many', 'delete', 'b', 'c'));
  await done(withTicked('many', 'bring-back', 'd'));
  expect([await namesIn('many'), await boardOf(ada)]).toEqual([['a', 'd'], ['1 ada 10']]);
});

it.each([
  ['many', 'It has submissions'],
  ['abbott', 'A built-in problem'],
])('keeps %s, but archives it until it is published again', async (slug, reason) => {
  expect(wordsOn(await admin.post(`/admin/problems/${slug}/delete`))).toContain(reason);
  await done(admin.post(`/admin/problems/${slug}/archive`, { archived: 1 }));
  expect((await ada.get(`/problems/${slug}`)).status).toBe(404);
  for (const list of ['/', '/admin', '/admin/new-round'])
    expect((await admin.get(list)).text).not.toMatch(new RegExp(`["/]${slug}"`));
  expect(wordsOn(await admin.get('/admin'))).toContain('1 archived problem');
  await done(admin.post(`/admin/problems/${slug}/settings`, { published: 1 }));
  expect(problemBySlug(site.judge, slug)).toMatchObject({ published: 1, archived: 0 });
});

it('keeps what a round scores, marks its late work, and opens it for practice once it has closed', async () => {
  await addQuiz(admin, 'quiz', { a: 10, b: 10 });
  expect(wordsOn(await admin.get('/admin/problems/quiz/settings'))).toMatch(/nothing to solve.*no statement/);
  const round = await setRound(site, admin, { problems: 'quiz', lateHours: 1, latePercent: 50 });
  site.now = START;
  expect(wordsOn(await admin.post('/admin/problems/quiz/delete'))).toContain('while it is set in "Week 1"');
  expect(wordsOn(await withTicked('quiz', 'delete', 'b'))).toContain('which has started');

  for (const hours of [2, 3.5, 5]) {
    expect((await round.manage('practice')).status).toBe(409);
    site.now = START + hours * HOUR;
    await bob.submit(`${round.url}/problems/quiz`, { a: 'a right' }, ['main.py', `print(${hours})`]);
  }
  const times = rowsOn(await admin.get(`/submissions?round=${round.id}`)).map((row) => row.at(-1));
  expect(times.map((time) => time.split('UTC')[1].trim())).toEqual(['too late', 'late', '']);
  const files = Object.keys(await unzipped(await admin.get(`/admin${round.url}/sources.zip`)));
  expect(files.map((name) => /(too-)?late/.exec(name)?.[0])).toEqual([undefined, 'late', 'too-late']);

  site.now += DAY;
  await done(round.manage('practice'));
  expect([await namesIn('quiz'), await round.board()]).toEqual([['sample', 'a', 'b'], ['1 bob 10']]);
  expect((await ada.submit('quiz', { b: 'b right' })).json.results).toMatchObject([{ verdict: 'accepted' }]);
});

it('lets no admin step down while the only other has no password', async () => {
  await done(admin.post(`/admin/users/${bob.id}`, { change: 'promote' }));
  await admin.post(`/admin/users/${bob.id}/link`);
  const answer = await admin.post(`/admin/users/${admin.id}`, { change: 'demote' });
  expect([answer.status, wordsOn(answer)]).toEqual([409, expect.stringContaining('last admin who has a password')]);
});

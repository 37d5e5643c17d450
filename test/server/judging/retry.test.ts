import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { HOUR } from '../../../server/judge.js';
import { packagePath } from '../../../server/package-root.js';
import { createProblem, done, previewRejudge, replaceInput, verdictsOf } from '../../support/authoring.js';
import { createRound, type Person, startJudge, type TestJudge, temporaryFolder } from '../../support/judge.js';

const folder = temporaryFolder();
const workerFile = packagePath('test/fixtures/faulty-worker.mjs');
const PATIENTLY = { timeout: 90_000 };
const setFault = (fault: string) => writeFileSync(join(folder, 'fault'), fault);
let site: TestJudge;

beforeAll(async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  vi.stubEnv('OUTJUDGE_FAULT_FILE', join(folder, 'fault'));
  site = await startJudge({ pool: { workerFile } });
});
afterAll(async () => {
  await site.close();
  rmSync(folder, { recursive: true });
});

function verdictOf(person: Person, id: number) {
  return expect.poll(async () => (await person.get(`/api/v1/submissions/${id}`)).json.results[0].verdict, PATIENTLY);
}

it.each(['die', 'throw'])('gives judge-error when a worker does "%s", and judges again by itself', async (fault) => {
  const student = await site.user(fault);
  setFault(fault);
  const { status, json } = await student.solve('abbott', 'small');
  expect([status, json.results[0].verdict]).toEqual([201, 'judge-error']);
  setFault('');
  await verdictOf(student, json.id).toBe('accepted');
  expect((await student.get('/api/v1/leaderboard')).json.rows).toContainEqual(
    expect.objectContaining({ user: fault, score: 20 }),
  );
});

it('gives judge-error when the checker itself fails', async () => {
  const [teacher, student] = [await site.admin('author'), await site.user('unlucky')];
  const setFlags = (flags: string) => {
    site.judge.db.run(
      "UPDATE sheets SET flags = ? WHERE problemId = (SELECT id FROM problems WHERE slug = 'sum')",
      flags,
    );
  };
  await createProblem(teacher, 'sum', { one: '3' });
  setFlags('no_such_flag');
  const answer = await student.submit('sum', { one: '3' });
  expect(verdictsOf(answer)).toEqual(['judge-error']);
  setFlags('');
  await verdictOf(student, answer.json.id).toBe('accepted');
});

it('lets a rejudge have the last word over a retry that began before it', async () => {
  const [teacher, student] = [await site.admin('mender'), await site.user('overtaken')];
  await createProblem(teacher, 'mended', { one: '3' });
  setFault('throw');
  const { id } = (await student.submit('mended', { one: '4' })).json;
  setFault('wait 3');
  await expect.poll(() => site.judge.pool.load().running, PATIENTLY).toBe(1);
  // The retry is now held with the old answer, while the rejudge's lane goes ahead.
  await done(replaceInput(teacher, 'mended', 'one', { input: 'input of one', answer: '4' }));
  await done(teacher.post(await previewRejudge(site, teacher, 'mended')));
  const commit = vi.spyOn(site.judge.db, 'commit');
  setFault('');
  await expect.poll(() => commit.mock.settledResults[0]?.type, PATIENTLY).toBe('fulfilled');
  expect(verdictsOf(await student.get(`/api/v1/submissions/${id}`))).toEqual(['accepted']);
});

it('stops a worker that overruns, and judges its output after a restart', async () => {
  const student = await site.user('patient');
  await site.restart({ pool: { workerFile, timeLimitMs: 1000 } });
  setFault('spin');
  const { json } = await student.solve('abbott', 'small');
  expect(json.results[0].verdict).toBe('judge-error');
  setFault('');
  await site.restart();
  await verdictOf(student, json.id).toBe('accepted');
});

it('past a full queue, stores a submission with its arrival time and turns other work away', async () => {
  await site.restart({ pool: { workerFile, maxQueued: 1 } });
  const [teacher, student] = [await site.admin(), await site.user('punctual')];
  const round = await createRound(teacher, site.now, { closePractice: '' });
  const problem = `/rounds/${round}/problems/monocycle`;
  const outputs = { large: await student.rightOutput(problem, 'large') };

  setFault('wait');
  const held = [];
  while (site.judge.pool.load().queued === 0) {
    held.push(teacher.submit('abbott', { small: 'wrong' }));
    await expect
      .poll(() => site.judge.pool.load().running + site.judge.pool.load().queued, PATIENTLY)
      .toBe(held.length);
  }
  const { status, json } = await student.submit(problem, outputs);
  expect([status, json.results[0].verdict]).toEqual([201, 'judge-error']);
  const lab = await student.post('/problems/abbott/lab', { random: 1 });
  expect([lab.status, lab.headers.get('retry-after')]).toEqual([503, '5']);
  expect(await student.get('/healthz')).toMatchObject({ status: 503, json: { database: 'ok', pool: { queued: 1 } } });

  site.now += 4 * HOUR;
  setFault('');
  await Promise.all(held);
  await verdictOf(student, json.id).toBe('accepted');
  const board = await student.get(`/api/v1/rounds/${round}/leaderboard`);
  expect(board.json.rows).toMatchObject([{ user: 'punctual', score: 50 }]);
});

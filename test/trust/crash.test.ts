// OUTJUDGE_KILLS sets the number of kills. The moments come from the clock and the scheduler; every one must be safe.
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import type { Store } from '../../server/judge.js';
import { rebuildStandings } from '../../server/standings/standings.js';
import { openStore } from '../../server/storage/data-folder.js';
import { solverNamed } from '../../solvers/registry.js';
import { serveFolder, setupPathOf, signUp } from '../support/command.js';
import { createRound, type Person, temporaryFolder } from '../support/judge.js';

const KILLS = Number(process.env.OUTJUDGE_KILLS ?? 3);
const LONGEST_DELAY_MS = 400;
const FILES_IN_UPLOAD = 3;
const PROBLEM = '/problems/monocycle';

/** A corridor with walls beside it that spell the number, so that no two uploads are alike. */
function inputNumber(number: number): string {
  const walls = number.toString(2).padStart(20, '0').replaceAll('0', '.').replaceAll('1', '#');
  return `2 20\nS${'.'.repeat(18)}T\n${walls}\n0 0\n`;
}

function expectWhole(store: Store): void {
  const { db } = store;
  expect(db.all('PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
  expect(db.all('PRAGMA foreign_key_check')).toEqual([]);
  expect(
    db.all(
      'SELECT id FROM submissions WHERE outputs != (SELECT count(*) FROM outputs WHERE submissionId = submissions.id)',
    ),
  ).toEqual([]);
  expect(
    db.all('SELECT name FROM testcases WHERE recipe IS NULL AND id NOT IN (SELECT testcaseId FROM versions)'),
  ).toEqual([]);
  const standings = () => db.all('SELECT * FROM standings ORDER BY 1, 2, 3, 4');
  const stored = standings();
  const rebuilt = db.rehearse(() => {
    db.run('DELETE FROM standings');
    for (const { id } of db.all<{ id: number }>('SELECT id FROM sheets')) rebuildStandings(store, id);
    return standings();
  });
  expect(stored).toEqual(rebuilt);
}

it(`loses no receipt and stores nothing by halves in ${KILLS} kills`, { timeout: 60_000 * KILLS }, async () => {
  const data = temporaryFolder();
  let served = await serveFolder(data);
  onTestFinished(async () => {
    await served.stop('SIGKILL');
    rmSync(data, { recursive: true });
  });
  const url = () => served.url;
  const teacher = await signUp(url, 'teacher', setupPathOf(served));
  const students = await Promise.all(['ada', 'bob', 'cy'].map((name) => signUp(url, name)));
  const fields = { problems: 'abbott', ends: '2099-01-01T00:00' };
  const inRound = `/rounds/${await createRound(teacher, Date.now() - 60_000, fields)}/problems/abbott`;

  const receipts: { id: number; verdicts: string }[] = [];
  const uploads: number[] = [];
  let [sent, rejudges, strict] = [0, 0, 0];

  async function upload(): Promise<void> {
    const batch = ++sent;
    const files = Array.from({ length: FILES_IN_UPLOAD }, (_, index): [string, string] => [
      `u${batch}-${index}.in`,
      inputNumber(batch * FILES_IN_UPLOAD + index),
    ]);
    expect((await teacher.upload(`/api/v1${PROBLEM}/testcases`, { files })).status).toBe(201);
    uploads.push(batch);
    await sleep(50);
  }

  async function submit(student: Person, problem: string, outputs: Record<string, string>): Promise<void> {
    const { status, json } = await student.submit(problem, outputs);
    expect(status).toBe(201);
    receipts.push({
      id: json.id,
      verdicts: json.results
        .map(({ verdict }) => verdict)
        .sort()
        .join(),
    });
  }

  /** The newest upload is worth new points, so the standings keep changing. */
  function practise(student: Person): Promise<void> {
    const batch = uploads.at(-1);
    const right = solverNamed('monocycle').solve(inputNumber(batch * FILES_IN_UPLOAD));
    return submit(student, PROBLEM, { [`u${batch}-0`]: right, [`u${batch}-1`]: `Case #${receipts.length}\n` });
  }

  /** Each rejudge switches the round between strict and lenient, which turns over the verdict of every loose output. */
  async function rejudge(): Promise<void> {
    strict = 1 - strict;
    await teacher.post('/admin/problems/abbott/settings', { published: 1, strict: strict || '' });
    const { location } = await teacher.post(`/admin${inRound}/rejudge`);
    while ((await teacher.get(location)).headers.has('refresh')) await sleep(10);
    if ((await teacher.post(location)).status === 303) rejudges++;
  }

  await upload();
  for (const student of students) {
    await submit(student, inRound, { corners: 'wrong\n' });
    await student.submit(inRound, { corners: (await student.rightOutput(inRound, 'corners')).replaceAll(' ', '  ') });
  }

  for (let kill = 0; kill < KILLS; kill++) {
    let killed = false;
    const jobs = [upload, rejudge, ...students.map((student) => () => practise(student))];
    const firsts = jobs.map((job) => job());
    const work = jobs.map(async (job, index) => {
      try {
        await firsts[index];
        while (!killed) await job();
      } catch (error) {
        if (!(killed && error instanceof TypeError)) throw error;
      }
    });
    await Promise.all(firsts);
    await sleep(Math.random() * LONGEST_DELAY_MS);
    killed = true;
    await Promise.all([served.stop('SIGKILL'), ...work]);
    served = await serveFolder(data);

    const store = openStore(data);
    expectWhole(store);
    const stored = store.db.all<{ id: number; verdicts: string }>(
      'SELECT submissionId AS id, group_concat(verdict ORDER BY verdict) AS verdicts FROM outputs GROUP BY 1',
    );
    const verdictsOf = new Map(stored.map(({ id, verdicts }) => [id, verdicts]));
    expect(receipts.filter(({ id, verdicts }) => verdictsOf.get(id) !== verdicts)).toEqual([]);
    const batches = store.db.all<{ batch: number; files: number }>(
      "SELECT CAST(substr(name, 2) AS INTEGER) AS batch, count(*) AS files FROM testcases WHERE name GLOB 'u[0-9]*' GROUP BY 1",
    );
    expect(batches.filter(({ files }) => files !== FILES_IN_UPLOAD)).toEqual([]);
    expect(batches.map(({ batch }) => batch)).toEqual(expect.arrayContaining(uploads));
    const loose = store.db.all(
      `SELECT DISTINCT strict = (verdict = 'presentation-error') AS fitsTerms
       FROM outputs JOIN sheets ON sheets.id = sheetId WHERE roundId AND verdict != 'wrong-answer'`,
    );
    expect(loose).toEqual([{ fitsTerms: 1 }]);
    store.db.close();
  }
  expect(rejudges).toBeGreaterThanOrEqual(KILLS);
  console.log(`${KILLS} kills: ${receipts.length} receipts, ${uploads.length} uploads, ${rejudges} rejudges`);
});

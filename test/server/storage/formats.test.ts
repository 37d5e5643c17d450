// Each format but the present one has a fixture, which is the one before it with some of what is new. None is ever made again.
import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, test } from 'vitest';
import { packagePath } from '../../../server/package-root.js';
import { rebuildStandings } from '../../../server/standings/standings.js';
import { restore } from '../../../server/storage/backup.js';
import { rejudges } from '../../../server/workflows/rejudge.js';
import { solverNamed } from '../../../solvers/registry.js';
import { done, previewRejudge } from '../../support/authoring.js';
import type { Answer, Client } from '../../support/client.js';
import { PASSWORD, startJudge, type TestJudge, temporaryFolder } from '../../support/judge.js';
import { fillForm, type Typed } from '../../support/page-form.js';
import { wordsOn } from '../../support/page-text.js';
import { snapshotOf } from '../../support/snapshot.js';

const FORMATS = readdirSync(packagePath('migrations'))
  .map((_, index) => index + 1)
  .slice(0, -1);

describe.each(FORMATS)('a database of format %i', (format) => {
  let site: TestJudge;
  beforeAll(async () => {
    const data = temporaryFolder();
    restore(data, packagePath(`test/fixtures/format-${format}.sqlite`));
    site = await startJudge({ data });
    site.now = Date.UTC(2030, 1, 1);
  });
  afterAll(() => site.close());

  async function loggedIn(username: string): Promise<Client> {
    const client = site.visitor();
    expect((await client.post('/login', { username, password: PASSWORD })).status).toBe(303);
    return client;
  }

  it('keeps the standings of practice and of the round', async () => {
    const rows = async (path: string) => (await site.visitor().get(`/api/v1${path}/leaderboard`)).json.rows;
    expect(await rows('')).toMatchObject([{ user: 'ada', score: 20 }]);
    expect(await rows('/rounds/1')).toMatchObject([{ user: 'bob', score: 30 }]);
  });

  it('keeps the testcases that a round has chosen', async () => {
    const { text } = await (await loggedIn('teacher')).get('/admin/rounds/1');
    expect([text.includes('corners (30), large (50)'), text.includes('pending')]).toEqual([true, false]);
  });

  it('keeps grades, overrides and announcements', async () => {
    const teacher = await loggedIn('teacher');
    const { text } = await teacher.get('/admin/rounds/1/grades.csv');
    expect(text).toMatch(/ada,.*72\.5.*bob,.*30/s);
    expect((await teacher.get('/rounds/1')).text).toContain('Good luck');
  });

  it('keeps verdicts, source files and personal inputs, and judges on', async () => {
    const bob = await loggedIn('bob');
    expect((await bob.get('/submissions/2')).text).toContain('wrong-answer');
    expect((await bob.get('/submissions/3/source')).text).toBe('print()\n');
    const output = solverNamed('abbott').solve(
      (await bob.get('/rounds/1/problems/abbott/testcases/corners/input')).text,
    );
    expect((await bob.get('/submissions/3/outputs/3')).text).toBe(output);
    const { location } = await bob.upload('/rounds/1/problems/abbott/submissions', {
      outputs: [['corners.out', output]],
    });
    expect([location, (await bob.get(location)).text]).toEqual(['/submissions/4', expect.stringContaining('Accepted')]);
  });

  if (format >= 2)
    it('keeps a student who has changed section in their round', async () => {
      expect((await (await loggedIn('teacher')).get('/admin/rounds/2/grades.csv')).text).toContain('cyd,,,Friday');
    });
});

/** A random term that the release itself played, with what that release then showed of it. */
async function storedTerm(format: number) {
  const fixture = packagePath(`test/fixtures/term-${format}`);
  const { now, tokens, snapshot } = JSON.parse(readFileSync(`${fixture}.json`, 'utf8'));
  const data = temporaryFolder();
  restore(data, `${fixture}.sqlite`);
  const site = await startJudge({ data });
  onTestFinished(() => site.close());
  site.now = now;
  const [admin, ada] = tokens.map((token: string) => Object.assign(site.visitor(), { token }));
  await admin.post('/login', { username: 'teacher', password: PASSWORD });
  return { site, admin, snapshot, shown: () => snapshotOf(admin, site.visitor(), [ada]) };
}

async function saveRound(admin: Client, id: number, typed?: Typed): Promise<Answer> {
  const path = `/admin/rounds/${id}/settings`;
  const { action, body } = fillForm(await admin.get(path), path, 'Save', typed);
  return admin.send(action, { method: 'POST', body });
}

test.each(FORMATS)('a term that format %i stored shows as it did, also when scored again', async (format) => {
  const { site, snapshot, shown } = await storedTerm(format);
  expect(await shown()).toEqual(snapshot);
  for (const { id } of site.judge.db.all<{ id: number }>('SELECT id FROM sheets')) rebuildStandings(site.judge, id);
  expect(await shown()).toEqual(snapshot);
});

test.each(FORMATS)('the rounds of format %i stay as they are when they are saved and rejudged', async (format) => {
  const { site, admin, snapshot, shown } = await storedTerm(format);
  for (const { id } of snapshot.rounds) await done(saveRound(admin, id));
  expect(await shown()).toEqual(snapshot);
  for (const { id } of snapshot.rounds) {
    for (const { slug } of (await admin.get(`/api/v1/rounds/${id}/problems`)).json.problems) {
      const preview = await previewRejudge(site, admin, slug, id);
      // The term also has edits that it never applied.
      if (rejudges.get(site.judge, preview.split('/').at(-1)!).edits.length === 0) await done(admin.post(preview));
    }
  }
  expect(await shown()).toEqual(snapshot);
});

test('in a migrated round, a section that has submitted cannot be given a later start', async () => {
  const { admin } = await storedTerm(2);
  const key = Buffer.from('Fri').toString('hex');
  const later = { [`starts-${key}`]: '2030-01-08T09:00', [`ends-${key}`]: '2030-01-08T12:00' };
  expect(wordsOn(await saveRound(admin, 3, later))).toContain('The start cannot move');
});

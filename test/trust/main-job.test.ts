// .ci/packed runs this against an installed copy, which OUTJUDGE_INSTALLED names.
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { expect, it, onTestFinished } from 'vitest';
import { outjudge, setupPathOf, signUp } from '../support/command.js';
import { temporaryFolder } from '../support/judge.js';
import { OUTJUDGE, serve } from '../support/process.js';

const COMMAND = process.env.OUTJUDGE_INSTALLED ? [process.env.OUTJUDGE_INSTALLED] : OUTJUDGE;

it('runs the main job from an empty folder, with nothing but its command', async () => {
  const folder = temporaryFolder();
  process.chdir(folder);
  const served = await serve([...COMMAND, 'serve', '--port', '0']);
  onTestFinished(async () => {
    await served.stop();
    process.chdir(tmpdir());
    rmSync(folder, { recursive: true });
  });
  const teacher = await signUp(() => served.url, 'teacher', setupPathOf(served));
  const ada = await signUp(() => served.url, 'ada');

  const generated = await outjudge(['generate', 'abbott', '--seed', '1', '--cases', '5'], '', COMMAND);
  const added = await teacher.upload('/api/v1/problems/abbott/testcases', { files: [['extra.in', generated.stdout]] });
  expect(added.status).toBe(201);

  for (const [problem, testcase] of [
    ['abbott', 'extra'],
    ['monocycle', 'large'],
  ]) {
    const page = await ada.get(`/problems/${problem}`);
    const assets = page.text.match(/\/assets\/[^"]+/g);
    expect(assets.length).toBeGreaterThan(1);
    for (const asset of assets) expect((await ada.get(asset)).status, asset).toBe(200);
    const { stdout } = await outjudge(['solve', problem], await ada.input(problem, testcase), COMMAND);
    expect((await ada.submit(problem, { [testcase]: stdout })).json.results).toMatchObject([{ verdict: 'accepted' }]);
  }
  expect((await ada.get('/api/v1/leaderboard')).json.rows).toMatchObject([{ rank: 1, user: 'ada', score: 60 }]);

  for (const path of ['/leaderboard', '/submit.mjs', '/healthz', '/admin/problems/abbott/export'])
    expect((await teacher.get(path)).status, path).toBe(200);
  expect((await outjudge(['backup', 'copy.sqlite'], '', COMMAND)).status).toBe(0);
  expect(await served.stop()).toBe(0);
});

import { once } from 'node:events';
import { request } from 'node:http';
import { expect, it } from 'vitest';
import { MINUTE } from '../../server/judge.js';
import { LIMITS } from '../../server/limits.js';
import { createRound, PASSWORD } from '../support/judge.js';
import { sharedJudge } from '../support/shared-judge.js';

const CLASS_SIZE = process.env.OUTJUDGE_HEAVY ? 500 : 40;
const site = await sharedJudge({ rateLimits: true });

/** Sends them all at once, and counts the answers by status. */
async function together(count: number, send: (index: number) => Promise<{ status: number }>) {
  const counts = {};
  for (const { status } of await Promise.all(Array.from({ length: count }, (_, index) => send(index))))
    counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}

it(`lets ${CLASS_SIZE} students behind one address register and log in at once`, { timeout: 10 * MINUTE }, async () => {
  for (const path of ['/register', '/login']) {
    const send = (index: number) => site.visitor().post(path, { username: `student${index}`, password: PASSWORD });
    expect(await together(CLASS_SIZE, send)).toEqual({ 303: CLASS_SIZE });
  }
});

it('takes 30 submissions a minute from each account, by API and form together', async () => {
  const [ada, bob] = [await site.user('ada'), await site.user('bob')];
  const output = await ada.rightOutput('abbott', 'sample');
  expect(await together(31, () => ada.submit('abbott', { sample: output }))).toEqual({ 201: 30, 429: 1 });
  const page = await ada.upload('/problems/abbott/submissions', {}, { testcase: 'sample', output });
  expect(page).toMatchObject({ status: 429, text: expect.stringContaining('30 submissions a minute') });
  expect(Number(page.headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await bob.submit('abbott', { sample: output })).status).toBe(201);
});

it('bounds what one account uploads at once, and frees it when the uploads end', async () => {
  const [dee, eve] = [await site.user('dee'), await site.user('eve')];
  const headers = {
    authorization: `Bearer ${dee.token}`,
    'content-type': 'multipart/form-data; boundary=cut',
    'content-length': LIMITS.requestBytes,
    expect: '100-continue',
  };
  const uploads = Array.from({ length: LIMITS.uploadingBytes / LIMITS.requestBytes }, () =>
    request(`${site.server.url}/api/v1/problems/abbott/submissions`, { method: 'POST', headers }).on('error', () => {}),
  );
  await Promise.all(uploads.map((upload) => once(upload, 'continue')));
  expect((await dee.solve('abbott', 'sample')).json).toMatchObject({
    status: 429,
    detail: expect.stringContaining('1024 MiB at once'),
  });
  expect((await eve.solve('abbott', 'sample')).status).toBe(201);
  for (const upload of uploads) upload.destroy();
  await expect.poll(async () => (await dee.solve('abbott', 'sample')).status, { timeout: 10_000 }).toBe(201);
});

it('after ten wrong outputs on a graded testcase, takes one a minute on that one alone', async () => {
  const cy = await site.user('cy');
  const guess = () => cy.submit('abbott', { small: 'a guess' });
  expect(await together(12, guess)).toEqual({ 201: 10, 429: 2 });
  expect(await together(11, () => cy.submit('abbott', { sample: 'a guess' }))).toEqual({ 201: 11 });
  expect((await cy.solve('abbott', 'corners')).status).toBe(201);
  const four = await cy.submit('abbott', { sample: 'one', small: 'two', corners: 'three', large: 'four' });
  expect(four.json.results.map(({ testcase }) => testcase)).toEqual(['sample', 'corners', 'large']);
  site.now += MINUTE - 1;
  expect(await guess()).toMatchObject({
    status: 429,
    json: { detail: expect.stringContaining('after 10 wrong outputs') },
  });
  site.now += 1;
  expect(await together(2, guess)).toEqual({ 201: 1, 429: 1 });
});

it('fills a quota to the byte, stores equal outputs once, and keeps a round apart from practice', async () => {
  const { db } = site.judge;
  const di = await site.user('di');
  const round = await createRound(await site.admin(), site.now);
  const used = () =>
    db.get<{ usedBytes: number }>("SELECT * FROM quotas WHERE userId = ? AND place = 'practice'", di.id).usedBytes;
  await di.submit('abbott', { small: 'output A' });
  const cost = used();
  db.run('UPDATE quotas SET usedBytes = ? WHERE userId = ?', LIMITS.quotaBytes - cost, di.id);

  expect((await di.submit('abbott', { small: 'output B' })).status).toBe(201);
  const refused = await di.submit('abbott', { small: 'output C' });
  expect(refused).toMatchObject({ status: 413, json: { detail: expect.stringContaining('128 MiB') } });
  expect((await di.submit('abbott', { small: 'output A' })).status).toBe(201);
  expect(used()).toBe(LIMITS.quotaBytes);
  expect((await di.solve(`/rounds/${round}/problems/monocycle`, 'corners')).status).toBe(201);
});

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { zipOf } from '../server/files/samples.js';
import { run } from '../solvers/monocycle/programs.js';
import { createClient } from '../support/client.js';
import { asPerson, PASSWORD } from '../support/judge.js';
import { sharedJudge } from '../support/shared-judge.js';
import {
  button,
  CLASSROOM_HOST,
  download,
  file,
  follow,
  link,
  openPage,
  row,
  SCRIPTING,
  sees,
  send,
} from './chromium.js';

const site = await sharedJudge();
const classroom = site.server.url.replace('127.0.0.1', CLASSROOM_HOST);

test.each(SCRIPTING)(
  'a student on a classroom network gets from registering to full marks $mode',
  async ({ javaScriptEnabled }) => {
    const name = javaScriptEnabled ? 'ada' : 'grace';
    const page = await openPage(site, undefined, { javaScriptEnabled, baseURL: classroom });
    await page.goto('/');
    expect(await page.evaluate('isSecureContext')).toBe(false);
    await follow(link(page, 'The Monocycle'));
    await follow(link(page, 'register'));
    await send(page, 'Register', { 'User name': name, Password: PASSWORD });
    expect(page.url()).toBe(`${classroom}/problems/monocycle`);
    const sample = String(await download(link(page, 'sample.in')));
    const small = String(await download(link(page, 'small.in')));
    expect(String(await download(link(page, 'Download all inputs as a zip')))).toMatch(/^PK.*corners\.in/s);

    // Pasted with no testcase chosen.
    await page.getByLabel('Or paste one output').fill(run(sample));
    await button(page, 'Submit').click();
    await sees(page.locator('[data-upload] :is(.error, #refusal)').first(), /testcase/);
    expect(await page.getByLabel('Or paste one output').inputValue()).toBe(run(sample));
    await page.getByLabel('Testcase', { exact: true }).selectOption('sample');
    await send(page, 'Submit');
    await sees(page.locator('h1'), 'Accepted');

    await follow(link(page, 'Back to the problem'));
    await page
      .getByLabel('Output files')
      .setInputFiles([file('small.out', run(small, 'turn-advances-wheel')), file('sample.out', run(sample))]);
    await send(page, 'Submit');
    await sees(page.locator('h1'), /Wrong answer\s+1 of 2 accepted/);
    await sees(page.locator('.mistake'), 'lets a turn roll the wheel');
    expect(await page.locator('.failing-case').getByRole('img').first().isVisible()).toBe(true);
    await page.getByText('A tiny case that shows it').click();
    expect(await page.locator('.example .replay').isVisible()).toBe(javaScriptEnabled);
    const failingCase = await download(page.getByRole('link', { name: /Download case/ }).first());
    expect(small).toContain(String(failingCase).replace(/0 0\n$/, ''));

    await follow(link(page, name));
    await send(page, 'Make a token', { 'Label, such as “laptop”': 'laptop' });
    const script = asPerson(
      createClient(() => site.server.url, await page.locator('#new-token').innerText()),
      0,
      name,
    );
    const outputs = {
      'out/small.out': run(small),
      'out/corners.out': await script.rightOutput('monocycle', 'corners'),
      'out/large.out': await script.rightOutput('monocycle', 'large'),
    };
    await send(page, 'Revoke');
    await expect(script.input('monocycle', 'large')).rejects.toThrow('401');

    await page.goto('/problems/monocycle');
    await page.getByLabel('Output files').setInputFiles(file('outputs.zip', await zipOf(outputs)));
    await send(page, 'Submit');
    await sees(page, 'You have 100 of 100 points');
    await follow(link(page, 'Leaderboard'));
    await sees(row(page, name), '✓ 100');

    await send(page, 'Log out');
    await page.goto('/submissions');
    await send(page, 'Log in', { 'User name': name, Password: PASSWORD });
    expect(await page.locator('tbody tr').count()).toBe(3);
  },
);

test.each(['127.0.0.1', CLASSROOM_HOST])('a form on another port of %s is refused', async (host) => {
  const baseURL = site.server.url.replace('127.0.0.1', host);
  const other = createServer((_req, res) => {
    res.setHeader('Content-Type', 'text/html');
    res.end(
      `<link rel="icon" href="data:,"><form method="post" action="${baseURL}/logout"><button>Send</button></form>`,
    );
  });
  await once(other.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void other.close());

  const page = await openPage(site, await site.user(`at-${host}`), { baseURL });
  await page.goto(`http://${host}:${(other.address() as AddressInfo).port}`);
  await send(page, 'Send');
  await sees(page, 'sent from another site');
  await page.goto('/account');
  await sees(page.locator('h1'), 'Your account');
});

// Sign-in links differ only after the "#", so a browser may open a second one without loading anything.
import { expect, test } from 'vitest';
import { sharedJudge } from '../support/shared-judge.js';
import { link, openPage, SCRIPTING, sees, send } from './chromium.js';

const site = await sharedJudge();
const teacher = await site.admin();

async function linkFor(name: string): Promise<string> {
  const { id } = await site.user(name);
  return /\/sign-in#\w+/.exec((await teacher.post(`/admin/users/${id}/link`)).text)![0];
}

test.each(SCRIPTING)('one tab follows each link that is opened in it, $mode', async ({ javaScriptEnabled }) => {
  const [ada, bob] = [`ada-${javaScriptEnabled}`, `bob-${javaScriptEnabled}`];
  const [first, second] = [await linkFor(ada), await linkFor(bob)];
  const page = await openPage(site, undefined, { javaScriptEnabled });
  async function open(address: string, text: string): Promise<void> {
    await page.goto(address, { waitUntil: 'commit' });
    if (!javaScriptEnabled) await send(page, 'Continue', { 'Your sign-in link': address });
    await sees(page, text);
  }
  await page.goto('/sign-in');
  await open(`${first}typo`, 'This link has been used');
  await open(first, `Your user name is ${ada}`);
  await open(second, `Your user name is ${bob}`);
  await send(page, 'Save and log in', { Password: 'x'.repeat(201) });
  await open(first, `Your user name is ${ada}`);
  await open(second, `Your user name is ${bob}`);
  await send(page, 'Save and log in', { Password: 'a new password' });
  const logIn = async (username: string) =>
    (await site.visitor().post('/login', { username, password: 'a new password' })).status;
  expect([await logIn(ada), await logIn(bob)]).toEqual([401, 303]);
});

test('the link that skips to the content is not taken for a sign-in link', async () => {
  const page = await openPage(site);
  await page.goto('/sign-in');
  await link(page, 'Skip to the content').press('Enter');
  await page.reload();
  await send(page, 'Continue', { 'Your sign-in link': await linkFor('cyd') });
  await sees(page, 'Your user name is cyd');
});

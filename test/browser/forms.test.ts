// Forms on a slow link, and after the session has ended.
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { PASSWORD } from '../support/judge.js';
import { sharedJudge } from '../support/shared-judge.js';
import { button, follow, link, openPage, row, SCRIPTING, sees, send } from './chromium.js';

const site = await sharedJudge();

/** The first click reaches the judge, but its answer never reaches the browser, which has moved on to the second. */
async function clickTwice(page: Page, name: string): Promise<void> {
  const fields = await button(page, name).evaluate(({ form }) => [form.action, [...new FormData(form)]] as const);
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ');
  await fetch(fields[0], { method: 'POST', body: new URLSearchParams(fields[1]), headers: { cookie } });
  await follow(button(page, name));
}

test('registering, a new token and a new password each happen once, and the token can be reloaded', async () => {
  const page = await openPage(site);
  await page.goto('/leaderboard');
  await follow(link(page, 'Register'));
  await page.getByLabel('User name').fill('ada');
  await page.getByLabel('Password').fill(PASSWORD);
  await clickTwice(page, 'Register');
  await sees(page, /ada.*Log out.*Leaderboard/s);

  await page.goto('/account');
  await clickTwice(page, 'Make a token');
  const token = await page.locator('#new-token').innerText();
  await page.reload();
  expect([await page.locator('#new-token').innerText(), await button(page, 'Revoke').count()]).toEqual([token, 1]);
  const stranger = await site.user('stranger');
  const { text } = await stranger.get(page.url().replace(site.server.url, ''));
  expect([text.includes(token), text.includes('cannot be shown again')]).toEqual([false, true]);

  await page.getByLabel('Current password').fill(PASSWORD);
  await page.getByLabel('New password').fill('another one');
  await clickTwice(page, 'Change the password');
  await sees(page, 'Your password is changed');
});

test.each(SCRIPTING)('a paste outlives the end of its session, $mode', async ({ javaScriptEnabled }) => {
  const user = await site.user(`paster${Number(javaScriptEnabled)}`);
  const page = await openPage(site, user, { javaScriptEnabled });
  await page.goto('/problems/monocycle');
  await page.getByLabel('Or paste one output').fill(await user.rightOutput('monocycle', 'small'));
  await page.getByLabel('Testcase', { exact: true }).selectOption('small');
  await user.post('/logout');
  await button(page, 'Submit').click();

  const [tab] = await Promise.all([page.context().waitForEvent('page'), link(page, 'Log in, in a new tab').click()]);
  await send(tab, 'Log in', { 'User name': user.name, Password: PASSWORD });
  expect(new URL(tab.url()).pathname).toBe('/problems/monocycle');
  await (javaScriptEnabled ? follow(button(page, 'Submit')) : page.reload());
  await sees(row(page, 'small'), 'Accepted');
});

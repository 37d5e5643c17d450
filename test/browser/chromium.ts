// One Chromium for a test file. A console error, a breach of the content security policy or a missing asset fails the test.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import type { Client } from '../support/client.js';
import type { TestJudge } from '../support/judge.js';

/** Chromium treats 127.0.0.1 as secure. This name leads there too, and is plain HTTP as on a classroom network. */
export const CLASSROOM_HOST = 'judge.test';
export const SCRIPTING = [
  { mode: 'with JavaScript', javaScriptEnabled: true },
  { mode: 'without JavaScript', javaScriptEnabled: false },
];

const PATIENCE_MS = 30_000;
/** Chromium logs every refusal as an error, though it is a proper answer to a page or a form. */
const REFUSAL = /^Failed to load resource: the server responded with a status of 4/;

let browser: Browser;
const faults: string[] = [];

beforeAll(async () => {
  const executablePath = process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  if (!executablePath) throw new Error('The browser tests need `chromium` on the PATH.');
  browser = await chromium.launch({
    executablePath,
    args: [
      '--disable-background-networking',
      '--no-proxy-server',
      `--host-resolver-rules=MAP ${CLASSROOM_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
    ],
  });
});
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  expect(faults.splice(0)).toEqual([]);
});
afterAll(() => browser?.close());

/** A browser profile of its own, logged in if a client is given. */
export async function openPage(site: TestJudge, as?: Client, options: BrowserContextOptions = {}): Promise<Page> {
  const url = options.baseURL ?? site.server.url;
  const context = await browser.newContext({ baseURL: url, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  await context.addCookies([...(as?.cookies ?? [])].map(([name, value]) => ({ name, value, url })));
  context.on('weberror', (error) => faults.push(error.error().message));
  context.on('console', (message) => {
    if (message.type() === 'error' && !REFUSAL.test(message.text())) faults.push(message.text());
  });
  context.on('response', (response) => {
    const isAsset = !['document', 'xhr', 'fetch'].includes(response.request().resourceType());
    if (isAsset && response.status() >= 400) faults.push(`${response.status()} for ${response.url()}`);
  });
  return context.newPage();
}

export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });
export const link = (within: Page | Locator, name: string) => within.getByRole('link', { name, exact: true }).first();
export const row = (page: Page, text: string) => page.locator('tbody tr', { hasText: text }).first();
export const file = (name: string, content: string | Buffer) => ({ name, mimeType: '', buffer: Buffer.from(content) });

/** Waits until the text is there. */
export async function sees(within: Page | Locator, text: string | RegExp): Promise<void> {
  const element = 'goto' in within ? within.locator('body') : within;
  await expect.poll(() => element.innerText(), { timeout: PATIENCE_MS }).toMatch(text);
}

/** Clicks, and waits for the page that this leads to. */
export async function follow(target: Locator): Promise<void> {
  await Promise.all([target.page().waitForEvent('load'), target.click()]);
}

/** Types into the fields with these labels, presses the button and waits for the next page. */
export async function send(page: Page, name: string, fields: Record<string, string> = {}): Promise<void> {
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
  await follow(button(page, name));
}

export async function download(target: Locator): Promise<Buffer> {
  const [saved] = await Promise.all([target.page().waitForEvent('download'), target.click()]);
  return readFile(await saved.path());
}

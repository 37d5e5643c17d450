import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { PASSWORD, type Person, startJudge, type TestJudge } from '../support/judge.js';
import { button, download, file, follow, link, openPage, row, SCRIPTING, sees, send } from './chromium.js';
import { FIGURE, GRID, problemPackage, STATEMENT } from './materials.js';

describe.each(SCRIPTING)('$mode, an admin', ({ javaScriptEnabled }) => {
  let site: TestJudge;
  let student: Person;
  let admin: Promise<Person> | undefined;
  beforeAll(async () => {
    site = await startJudge();
    student = await site.user('ada');
  });
  afterAll(() => site.close());

  async function openAdmin() {
    admin ??= site.admin();
    const page = await openPage(site, await admin, { javaScriptEnabled });
    await page.goto('/admin');
    return page;
  }

  test('sets the judge up, then uploads, edits and replaces a testcase', async () => {
    const page = await openPage(site, undefined, { javaScriptEnabled });
    await page.goto(site.server.setupPath!);
    await send(page, 'Create the admin', { 'User name': 'root', Password: PASSWORD });
    await follow(link(page, 'The Monocycle'));

    await page.getByLabel('Input files').setInputFiles([file('extra.in', GRID), file('short.in', '2 2\nST\n')]);
    await button(page, 'Preview').click();
    await sees(page.locator('[data-upload]'), /short\.in.*line/i);
    await page.getByLabel('Input files').setInputFiles(file('extra.in', GRID));
    await send(page, 'Preview');
    await sees(page, 'Nothing is stored yet');
    await send(page, 'Store 1 testcase');
    await student.solve('monocycle', 'extra');

    await follow(link(page, 'extra'));
    await sees(page, 'minimum time =');
    await send(page, 'Save', { Name: 'tiny', Points: '7' });
    await sees(page, '107 points in practice');

    await follow(link(page, 'tiny'));
    await page.getByLabel('Points already earned').selectOption('again');
    await page.getByLabel('Or paste one input').fill('1 2\nST\n0 0\n');
    await page.getByRole('button', { name: 'Replace', exact: true }).click();
    await sees(page, 'Everyone loses their points on it');
    await send(page, 'Replace the input');
    await sees(page, 'Version 2');
    expect((await student.get('/problems/monocycle')).text).toContain('its points must be earned again');
  });

  test('writes a problem with maths and an image, mends its answer file and rejudges', async () => {
    const page = await openAdmin();
    await follow(link(page, 'New problem'));
    await send(page, 'Create', { Title: 'Sum', 'Short name': 'sum' });
    await page.getByLabel('Attach files').setInputFiles(file('squares.svg', FIGURE));
    await send(page, 'Preview', { 'Statement in Markdown': STATEMENT });
    expect(await page.locator('#preview math').count()).toBe(2);
    await send(page, 'Save');
    await follow(link(page, 'Testcases'));
    await send(page, 'Preview', { 'Or paste one input': '2 2', 'Its answer': '5', Name: 'twos' });
    await send(page, 'Store 1 testcase');
    await follow(link(page, 'Settings'));
    await page.getByLabel('Published for practice').check();
    await send(page, 'Save');
    await follow(link(page, 'View'));
    expect(await page.evaluate('document.querySelector(".statement img").naturalWidth')).toBe(90);

    const { json } = await student.submit('sum', { twos: '4' });
    await page.goto('/admin/problems/sum/testcases/twos');
    await send(page, 'Correct the answer', { 'Or paste the right answer': '4' });
    await send(page, 'Apply edits and rejudge…');
    await button(page, 'Apply').waitFor();
    await sees(row(page, 'twos'), /Wrong answer\s+Accepted/);
    await send(page, 'Apply');
    await page.goto(`/submissions/${json.id}`);
    await sees(page.locator('h1'), 'Accepted');
  });

  test('imports a package and exports it again', async () => {
    const page = await openAdmin();
    await follow(link(page, 'Import packages'));
    await page.getByLabel('Packages').setInputFiles(file('double.zip', await problemPackage()));
    await send(page, 'Preview');
    await sees(page, '10 points for 1 testcase, and 1 sample');
    await send(page, 'Import');
    expect(String(await download(link(page, 'Export as a package')))).toContain('data/secret/');
  });
});

import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { solverNamed, tutorNamed } from '../../../solvers/registry.js';
import * as abbott from '../../solvers/abbott/programs.js';
import * as monocycle from '../../solvers/monocycle/programs.js';
import { linkOn, rowsOn, wordsOn } from '../../support/page-text.js';
import { OUTJUDGE } from '../../support/process.js';
import { sharedClass } from '../../support/shared-judge.js';

const { site, admin, ada, bob } = await sharedClass();

function checkCommand(slug: string, texts: string[]) {
  const files = texts.map((text, index) => {
    const file = join(site.dataDir, `${index}.txt`);
    writeFileSync(file, text);
    return file;
  });
  const [node, main] = OUTJUDGE;
  return JSON.parse(spawnSync(node!, [main!, 'check', slug, ...files, '--json']).stdout.toString());
}

describe.each([
  ['abbott', abbott, 'swaps-left-right'],
  ['monocycle', monocycle, 'turn-advances-wheel'],
])('a wrong output for %s', (slug, programs, id) => {
  const tutor = tutorNamed(slug);
  let input: string;
  let output: string;
  beforeAll(async () => {
    input = await ada.input(slug, 'small');
    output = programs.run(input, id);
  });

  it('gets the same diagnosis from the API and the command, and in plain words on its page', async () => {
    const { json } = await ada.submit(slug, { small: output });
    const [result] = json.results;
    expect(result.mistakes).toEqual([{ ...result.mistake, id }]);
    const { verdict, mistake } = result;
    expect(checkCommand(slug, [input, output])).toMatchObject({ verdict, mistake, case: result.case });
    expect(wordsOn(await ada.get(json.url))).toContain(`Your program probably ${mistake.description}`);
  });

  it('offers the failing case to its owner, as an input on which the program fails', async () => {
    const { json } = await ada.submit(slug, { small: output });
    const link = linkOn(await ada.get(json.url), /\/case$/)!;
    const { text } = await ada.get(link);
    expect(text).toBe(tutor.extractCase(input, json.results[0].case).input);
    const { check, solve } = solverNamed(slug);
    const attempt = { input: text, expected: solve(text), output: programs.run(text, id), strict: false, flags: '' };
    expect(check(attempt).verdict).toBe('wrong-answer');
    expect((await bob.get(link)).status).toBe(404);
  });

  it("shows the failing case's right answer to admins only", async () => {
    const right = await ada.rightOutput(slug, 'small');
    const [first, secret] = /^ {2}((?:\(\d,\d\) ?){3,}).*$|^minimum time = (\d+ sec)$/m.exec(right)!.filter(Boolean);
    const wrong =
      right.slice(0, right.indexOf(first!)) +
      (slug === 'abbott' ? '  No Solution Possible' : 'destination not reachable');
    const { json, text } = await ada.submit(slug, { small: wrong });
    expect(json.results[0]).not.toHaveProperty('mistake');
    const page = (await ada.get(json.url)).text;
    expect(page).toContain('<svg');
    expect(page + text).not.toContain(secret);
    expect((await admin.get(json.url)).text).toContain(secret);
  });

  it('is counted once for each user who made the mistake, and not for admins', async () => {
    for (const person of [ada, ada, bob, admin]) await person.submit(slug, { small: output });
    const rows = rowsOn(await admin.get(`/admin/problems/${slug}/strength`));
    expect(rows.map((row) => row.at(-1))).toEqual(tutor.mistakes.map((mistake) => (mistake.id === id ? '2' : '0')));
  });
});

import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { solverNamed, tutorNamed } from '../../../solvers/registry.js';
import * as abbott from '../../solvers/abbott/programs.js';
import * as monocycle from '../../solvers/monocycle/programs.js';
import { linkOn, rowsOn, unescaped, wordsOn } from '../../support/page-text.js';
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
  ['monocycle', monocycle, 'visited-without-colour'],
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

  it('offers the smallest wrong case too', async () => {
    const corners = await ada.input(slug, 'corners');
    const { cases, ending } = tutor.cut(corners);
    const { json } = await ada.submit(slug, { corners: programs.run(corners, id) });
    const { smallest, case: first } = json.results[0];
    const link = linkOn(await ada.get(json.url), smallest ? /smallest$/ : /\/case$/)!;
    expect((await ada.get(unescaped(link))).text).toBe(cases[(smallest?.case ?? first) - 1] + ending);
  });

  it('leads with what explains every output, and leaves out what only fits the sample', async () => {
    const sample = programs.run(await ada.input(slug, 'sample'), id);
    const alone = await ada.submit(slug, { sample });
    expect(alone.json.results[0].mistakes.length).toBeGreaterThan(1);
    expect(wordsOn(await ada.get(alone.json.url))).toContain('only a guess');

    const { json } = await ada.submit(slug, { sample, small: output });
    for (const { mistakes } of json.results) expect(mistakes).toMatchObject([{ id }]);
    const words = wordsOn(await ada.get(json.url));
    expect([words.split('Your program probably').length, words.includes('only a guess')]).toEqual([2, false]);
  });

  it('compares a sample case by case, so that an extra line spoils one case only', async () => {
    const lines = (await ada.rightOutput(slug, 'sample')).split('\n');
    const { json } = await ada.submit(slug, { sample: lines.toSpliced(1, 0, 'debug').join('\n') });
    const marks = (await ada.get(json.url)).text.match(/(?<=<tr class=")(?:same|wrong|differs)/g);
    expect(marks).toEqual(['wrong', 'same', 'same']);
  });

  it('says once how to find a crash, and names the mistake in what was printed', async () => {
    const { json } = await ada.submit(slug, { small: output.slice(0, 4096), large: '\n' });
    const words = wordsOn(await ada.get(json.url));
    expect(words).toMatch(/exactly 4096 characters/);
    expect(words).toContain(
      `Your program probably ${tutor.mistakes.find((mistake) => mistake.id === id)!.description}`,
    );
    expect(words.split('flush its output')).toHaveLength(2);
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
    expect((await ada.get(json.url)).text).not.toContain(secret);
  });

  it('is counted once for each user who made the mistake, and not for admins', async () => {
    for (const person of [ada, ada, bob, admin]) await person.submit(slug, { small: output });
    const rows = rowsOn(await admin.get(`/admin/problems/${slug}/strength`));
    expect(rows.map((row) => row.at(-1))).toEqual(tutor.mistakes.map((mistake) => (mistake.id === id ? '2' : '0')));
  });
});

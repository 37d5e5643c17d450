import { describe, expect, it } from 'vitest';
import { solverNamed, tutorNamed } from '../../../solvers/registry.js';
import { done } from '../../support/authoring.js';
import type { Answer } from '../../support/client.js';
import { linkOn, textareaOn, unescaped, wordsOn } from '../../support/page-text.js';
import { sharedClass } from '../../support/shared-judge.js';

const { site, admin, ada } = await sharedClass();

function answerOn({ text }: Answer): string | undefined {
  const answer = /id="lab-expected">(.*?)<\/pre>/s.exec(text)?.[1];
  return answer && unescaped(answer);
}

describe.each([
  ['abbott', 4],
  ['monocycle', 6],
])('the lab of %s', (slug, limit) => {
  const lab = `/problems/${slug}/lab`;
  const { solve } = solverNamed(slug);
  const tutor = tutorNamed(slug);
  const ofSize = (size: number, cases = 1) =>
    tutor.generate('typed', { cases, minSize: size, maxSize: size, style: 'random' });
  const [small, large] = [ofSize(limit), ofSize(limit + 1)];
  const send = async (fields: Record<string, string | number>, person = ada) =>
    person.get((await person.post(lab, fields)).location!);

  it('opens with an answered example', async () => {
    const page = await ada.get(lab);
    expect(answerOn(page)).toBe(solve(textareaOn(page, 'case')));
  });

  it('answers a typed case up to its limit, as a browser sends it, at an address that holds it', async () => {
    const page = await send({ case: small.replaceAll('\n', '\r\n') });
    expect(answerOn(page)).toBe(solve(small));
    expect(wordsOn(page)).toContain('The search, layer by layer');
    expect((await site.visitor().get(lab)).location).toMatch(/^\/login/);
  });

  it('only draws a larger one, whatever else is sent with it', async () => {
    for (const fields of [{}, { output: solve(large) }, { seed: 'x', size: limit + 1 }] as Record<
      string,
      string | number
    >[]) {
      const page = await send({ case: large, ...fields });
      expect([page.status, answerOn(page)]).toEqual([200, undefined]);
      expect(page.text).toContain('<svg');
      expect(page.text).not.toMatch(/data-steps|lab-verdict/);
    }
  });

  it.each([tutor.sizes.min, tutor.sizes.max])('answers and checks its own random case of size %i', async (size) => {
    const page = await ada.get((await ada.get(`${lab}?random=1&size=${size}`)).location!);
    const input = textareaOn(page, 'case');
    expect(tutor.extractCase(input, 1).size).toBe(size);
    expect(answerOn(page)).toBe(solve(input));
    const seed = /name="seed" value="(\w+)"/.exec(page.text)![1]!;
    const checked = await send({ seed, size, case: input.replaceAll('\n', '\r\n'), output: solve(input) });
    expect(checked.text).toMatch(/id="lab-verdict".*Accepted/);
  });

  it('names the mistake in an output', async () => {
    const { id, example, description } = tutor.mistakes[0]!;
    const page = await send({ case: example, output: tutor.mistakenOutput(id, example) });
    expect(wordsOn(page)).toMatch(/Wrong answer/);
    expect(wordsOn(page)).toContain(description);
  });

  it('takes the first case of a long input, and its answer from a long output', async () => {
    const input = ofSize(limit, 200);
    const page = await send({ case: input, output: solve(input).replaceAll('\n', '\r\n') });
    expect(textareaOn(page, 'case')).toBe(tutor.extractCase(input, 1).input);
    expect(wordsOn(page)).toMatch(/first of the 200 .* Accepted/);
  });

  it('refuses an output that no address can hold', async () => {
    const page = await ada.post(lab, { case: small, output: 'x'.repeat(9000) });
    expect([page.status, wordsOn(page)]).toEqual([422, expect.stringContaining('too long to be the output')]);
  });

  it.each([['what?', 'This case cannot be read: line']])('refuses %j and keeps it in the form', async (text, cause) => {
    const page = await ada.post(lab, { case: text });
    expect([page.status, textareaOn(page, 'case'), wordsOn(page)]).toEqual([422, text, expect.stringContaining(cause)]);
  });

  it('has no size limit for an admin, who can lift it for all or switch the lab off', async () => {
    const set = (setting: string) =>
      done(admin.post(`/admin/problems/${slug}/settings`, { published: 1, lab: setting }));
    expect(answerOn(await send({ case: large }, admin))).toBe(solve(large));
    await set('unlimited');
    expect(answerOn(await send({ case: large }))).toBe(solve(large));
    await set('off');
    for (const page of [await ada.get(`${lab}?seed=1`), await ada.post(lab, { case: small })])
      expect(page.status).toBe(403);
    expect(linkOn(await ada.get(`/problems/${slug}`), /\/lab$/)).toBeUndefined();
    await set('limited');
  });
});

it('keeps the name of a maze as it was typed', async () => {
  const fields = { case: 'My maze\n1 1 E 1 2\n0', output: 'My maze\n  (1,1) (1,2)' };
  const { location } = await ada.post('/problems/abbott/lab', fields);
  expect((await ada.get(location!)).text).toMatch(/id="lab-verdict".*Accepted/);
});

it('deals 30 random cases a minute to each user, and does not count typed or clicked ones', async () => {
  await site.restart({ rateLimits: true });
  const lab = '/problems/monocycle/lab';
  for (let count = 0; count < 30; count++) expect((await ada.get(`${lab}?seed=${count}&size=2`)).status).toBe(200);
  expect((await ada.get(`${lab}?seed=1&size=2`)).status).toBe(429);
  expect((await ada.get((await ada.post(lab, { case: '1 2\nST' })).location!)).status).toBe(200);
  expect((await admin.get(`${lab}?seed=1&size=2`)).status).toBe(200);
});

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
  const followLink = (page: Answer) => ada.get(linkOn(page, /\/lab\?/)!.replace(site.server.url, ''));

  it('answers a typed case up to its limit, as a browser sends it, and again from its link', async () => {
    const page = await ada.post(lab, { case: small.replaceAll('\n', '\r\n') });
    expect([answerOn(page), answerOn(await followLink(page))]).toEqual([solve(small), solve(small)]);
    expect(wordsOn(page)).toContain('The search, layer by layer');
    expect((await site.visitor().get(lab)).location).toMatch(/^\/login/);
  });

  it('only draws a larger one, whatever else is sent with it', async () => {
    for (const fields of [{}, { output: solve(large) }, { seed: 'x', size: limit + 1 }] as Record<
      string,
      string | number
    >[]) {
      const page = await ada.post(lab, { case: large, ...fields });
      expect([page.status, answerOn(page)]).toEqual([200, undefined]);
      expect(page.text).toContain('<svg');
      expect(page.text).not.toMatch(/data-steps|lab-verdict/);
    }
  });

  it.each([tutor.sizes.min, tutor.sizes.max])('answers and checks its own random case of size %i', async (size) => {
    const page = await ada.post(lab, { random: 1, size });
    const input = textareaOn(page, 'case');
    expect(tutor.extractCase(input, 1).size).toBe(size);
    expect([answerOn(page), answerOn(await followLink(page))]).toEqual([solve(input), solve(input)]);
    const seed = /name="seed" value="(\w+)"/.exec(page.text)![1]!;
    const checked = await ada.post(lab, { seed, size, case: input.replaceAll('\n', '\r\n'), output: solve(input) });
    expect(checked.text).toMatch(/id="lab-verdict".*Accepted/);
  });

  it('names the mistake in an output', async () => {
    const { id, example, description } = tutor.mistakes[0]!;
    const page = await ada.post(lab, { case: example, output: tutor.mistakenOutput(id, example) });
    expect(wordsOn(page)).toMatch(/Wrong answer/);
    expect(wordsOn(page)).toContain(description);
  });

  it.each([
    [ofSize(2, 2), 'one case at a time'],
    ['what?', 'This case cannot be read: line'],
  ])('refuses %j and keeps it in the form', async (text, cause) => {
    const page = await ada.post(lab, { case: text });
    expect([page.status, textareaOn(page, 'case'), wordsOn(page)]).toEqual([422, text, expect.stringContaining(cause)]);
  });

  it('has no size limit for an admin, who can lift it for all or switch the lab off', async () => {
    const set = (setting: string) =>
      done(admin.post(`/admin/problems/${slug}/settings`, { published: 1, lab: setting }));
    expect(answerOn(await admin.post(lab, { case: large }))).toBe(solve(large));
    await set('unlimited');
    expect(answerOn(await ada.post(lab, { case: large }))).toBe(solve(large));
    await set('off');
    for (const page of [await ada.get(`${lab}?seed=1`), await ada.post(lab, { case: small })])
      expect(page.status).toBe(403);
    expect(linkOn(await ada.get(`/problems/${slug}`), /\/lab$/)).toBeUndefined();
    await set('limited');
  });
});

it('takes 30 cases a minute from each user, by form and by link together', async () => {
  await site.restart({ rateLimits: true });
  const lab = '/problems/monocycle/lab';
  for (let count = 0; count < 30; count++) expect((await ada.get(`${lab}?seed=${count}&size=2`)).status).toBe(200);
  const refused = await ada.post(lab, { case: '1 2\nST' });
  expect([refused.status, textareaOn(refused, 'case')]).toEqual([429, '1 2\nST']);
  expect((await admin.post(lab, { case: '1 2\nST' })).status).toBe(200);
});

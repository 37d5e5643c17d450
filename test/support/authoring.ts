// What an admin does to problems and testcases, through the forms.
import { expect } from 'vitest';
import { rejudges } from '../../server/workflows/rejudge.js';
import type { Answer, Client, Fields, File } from './client.js';
import type { TestJudge } from './judge.js';
import { wordsOn } from './page-text.js';

/** Gives the address that the form leads to. */
export async function done(request: Promise<Answer>): Promise<string> {
  const answer = await request;
  expect(answer.status, wordsOn(answer)).toBe(303);
  return answer.location;
}

export function addTestcases(admin: Client, slug: string, files: File[], fields?: Fields): Promise<Answer> {
  return admin.upload(`/api/v1/problems/${slug}/testcases`, { files }, fields);
}

export function inputAndAnswer(name: string, answer: string, input = `input of ${name}`): File[] {
  return [
    [`${name}.in`, input],
    [`${name}.ans`, answer],
  ];
}

/** A published problem with answer files: a testcase of 10 points for each answer. */
export async function createProblem(admin: Client, slug: string, answers: Record<string, string>): Promise<void> {
  await done(admin.post('/admin/new-problem', { slug, title: slug }));
  const files = Object.entries(answers).flatMap(([name, answer]) => inputAndAnswer(name, answer));
  expect((await addTestcases(admin, slug, files)).status).toBe(201);
  await done(admin.post(`/admin/problems/${slug}/settings`, { published: 1 }));
}

export function editTestcase(admin: Client, slug: string, name: string, fields: Fields): Promise<Answer> {
  return admin.post(`/admin/problems/${slug}/testcases/${name}`, { name, ...fields });
}

export function replaceInput(admin: Client, slug: string, name: string, fields: Fields): Promise<Answer> {
  return admin.upload(`/admin/problems/${slug}/testcases/${name}/replace`, {}, fields);
}

export function correctAnswer(admin: Client, slug: string, name: string, corrected: string, fields?: Fields) {
  return admin.upload(`/admin/problems/${slug}/testcases/${name}/answer`, {}, { corrected, ...fields });
}

/** Gives the address of the finished preview. */
export async function previewRejudge(site: TestJudge, admin: Client, slug: string, round?: number): Promise<string> {
  const preview = await done(admin.post(`/admin${round ? `/rounds/${round}` : ''}/problems/${slug}/rejudge`));
  await rejudges.get(site.judge, preview.split('/').at(-1)!).finished;
  return preview;
}

/** Rows as "rank user score". */
export async function boardOf(client: Client, page = 1): Promise<string[]> {
  const { rows } = (await client.get(`/api/v1/leaderboard?page=${page}`)).json;
  return rows.map(({ rank, user, score }: Record<string, string>) => `${rank} ${user} ${score}`);
}

export function verdictsOf({ json }: Answer): string[] {
  expect(json, json.detail).toHaveProperty('results');
  return json.results.map(({ verdict }: { verdict: string }) => verdict);
}

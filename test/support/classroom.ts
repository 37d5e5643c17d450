// What a teacher does through the admin's pages, for tests of rounds, rosters and grades.
import { text as readText } from 'node:stream/consumers';
import Papa from 'papaparse';
import { expect } from 'vitest';
import yauzl from 'yauzl';
import { MINUTE } from '../../server/judge.js';
import { rejudges } from '../../server/workflows/rejudge.js';
import type { Answer, Client, Fields, File } from './client.js';
import { createRound, offeredTestcases, type Person, roundFields, START, type TestJudge } from './judge.js';
import { wordsOn } from './page-text.js';

export const RIGHT = 'right';
export const WRONG = 'wrong';

export function tableOf({ text }: Answer): string[][] {
  return Papa.parse<string[]>(text, { delimiter: ',', skipEmptyLines: true }).data;
}

export async function unzipped({ bytes }: Answer): Promise<Record<string, string>> {
  const zip = await yauzl.fromBufferPromise(bytes);
  const files: Record<string, string> = {};
  for await (const entry of zip.eachEntry())
    files[entry.fileName] = await readText(await zip.openReadStreamPromise(entry));
  return files;
}

export async function worked(request: Promise<Answer>): Promise<Answer> {
  const answer = await request;
  expect(answer.status, wordsOn(answer)).toBeOneOf([200, 201, 303]);
  return answer;
}

export function addTestcase(admin: Client, slug: string, name: string, fields: Fields, answer = `${name} ${RIGHT}`) {
  const files: File[] = [
    [`${name}.in`, `question ${slug} ${name}\n`],
    [`${name}.ans`, `${answer}\n`],
  ];
  return worked(admin.upload(`/api/v1/problems/${slug}/testcases`, { files }, fields));
}

/** A hidden problem with a sample and testcases kept for rounds. The right output for testcase X is "X right". */
export async function addQuiz(admin: Client, slug: string, points: Record<string, number>): Promise<void> {
  await worked(admin.post('/admin/new-problem', { slug, title: `Quiz ${slug}` }));
  await addTestcase(admin, slug, 'sample', { use: 'sample' });
  for (const [name, worth] of Object.entries(points))
    await addTestcase(admin, slug, name, { use: 'rounds', points: worth });
}

export function previewRoster(admin: Client, roster: string | Uint8Array): Promise<Answer> {
  return admin.upload('/admin/roster', { roster: [['roster.csv', roster]] });
}

export async function importRoster(admin: Client, roster: string, fields: Fields = {}): Promise<void> {
  await worked(admin.post((await worked(previewRoster(admin, roster))).location, fields));
}

/** Puts accounts that already exist on the roster. */
export function enrol(admin: Client, section: string, ...people: Person[]): Promise<void> {
  const rows = people.map(({ name }) => `${name},${section}`);
  return importRoster(admin, ['username,section', ...rows].join('\n'), {
    rows: rows.map((_, index) => `${index + 2} keep`),
  });
}

/** A round that starts at `START`, with the clock set to a minute before that. */
export async function setRound(site: TestJudge, admin: Client, fields: Fields) {
  // It is set at `START`, when what earlier rounds of the test have scored is known and may be ticked again.
  site.now = START;
  const id = await createRound(admin, START, fields);
  site.now = START - MINUTE;
  const url = `/rounds/${id}`;
  const manage = (path: string, sent?: Fields) => admin.post(`/admin${url}/${path}`, sent);
  return {
    id,
    url,
    manage,
    async edit(changes: Fields) {
      const testcases = await offeredTestcases(admin, `/admin${url}/settings`);
      return manage('settings', roundFields(START, { testcases, ...fields, ...changes }));
    },
    /** Sends outputs for a quiz, so many minutes after the start. */
    async send(person: Person, minute: number, slug: string, outcomes: Record<string, string>) {
      site.now = START + Math.round(minute * MINUTE);
      const outputs = Object.entries(outcomes).map(([name, outcome]) => [name, `${name} ${outcome}\n`]);
      return (await worked(person.submit(`${url}/problems/${slug}`, Object.fromEntries(outputs)))).json;
    },
    /** A line for each row: rank, user, score and, under ICPC, minutes. */
    async board(viewer: Client = admin): Promise<string[]> {
      const { rows } = (await worked(viewer.get(`/api/v1${url}/leaderboard`))).json;
      return rows.map(({ rank, user, score, penalty }) => [rank, user, score, penalty].join(' ').trim());
    },
    /** Gives the address of the finished preview. */
    async previewRejudge(slug: string): Promise<string> {
      const { location } = await worked(manage(`problems/${slug}/rejudge`));
      await rejudges.get(site.judge, location.split('/').at(-1)!).finished;
      return location;
    },
  };
}

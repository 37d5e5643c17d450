// A contest's start, the rush before a deadline, and one student who never stops.
import { once } from 'node:events';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Request } from 'autocannon';
import pLimit from 'p-limit';
import { MINUTE } from '../../server/judge.js';
import { pageRequest, submission, timeOf, trickle } from './load.js';
import { anyOf, BUILT_IN, wholeSubmissions } from './outputs.js';
import { elapsed, percentile, printHead, printRow, times } from './report.js';
import { expectStatus, type Stand } from './year.js';

/** Long enough for the judge to make everyone's inputs. */
const NOTICE_MS = 4 * MINUTE;

/** `fetch` would spend more on unpacking each file than the judge does on sending it. */
async function download(url: string, { path, headers }: Request): Promise<void> {
  const [response] = await once(get(url + path, { headers: { ...headers, 'accept-encoding': 'gzip' } }), 'response');
  if (response.statusCode !== 200) throw new Error(`${path}: ${response.statusCode}`);
  await once(response.resume(), 'end');
}

export async function benchStart({ admin, students, served }: Stand): Promise<void> {
  const startsAt = Date.now() + NOTICE_MS;
  const round = { title: 'Final', course: 1, problems: BUILT_IN, closePractice: false, requireSource: false };
  const { id } = expectStatus(
    await admin.postJson('/api/v1/rounds', { ...round, startsAt: new Date(startsAt) }),
    201,
  ).json;
  await sleep(startsAt - Date.now());
  const ways = { 'one by one': ['testcases/corners/input', 'testcases/large/input'], 'in two zips': ['inputs.zip'] };
  for (const [way, files] of Object.entries(ways)) {
    const paths = BUILT_IN.flatMap((slug) => files.map((file) => `/rounds/${id}/problems/${slug}/${file}`));
    const requests = students.flatMap((student) => paths.map((path) => pageRequest(student, path)));
    const time = await elapsed(() => pLimit(200).map(requests, (request) => download(served.url, request)));
    const title = `${students.length} participants fetch four personal inputs, ${way}`;
    printRow(title, `${(time / 1000).toFixed(1)} s`, '≤ 10 s', time <= 10_000);
  }
}

export async function benchRush(stand: Stand): Promise<void> {
  const { url } = stand.served;
  const makers: (() => Request)[] = [];
  for (const slug of BUILT_IN)
    for (const program of ['right', 'mistaken'] as const) makers.push(await wholeSubmissions(stand, slug, program));
  const requests = times(300, (index) => makers[index % makers.length]!());
  const rush = Promise.all(requests.map((request, index) => sleep(10 * index).then(() => timeOf(url, request))));
  const [submitted, health, page] = (
    await Promise.all([
      rush,
      trickle(url, () => ({ path: '/healthz', headers: {} }), 30, rush),
      trickle(url, () => pageRequest(anyOf(stand.students), '/problems/abbott'), 30, rush),
    ])
  ).map((latencies) => percentile(latencies, 0.99)) as [number, number, number];
  printRow(
    '300 submissions in 3 s, half wrong: 99th percentile',
    `${submitted.toFixed(0)} ms`,
    '≤ 3 s',
    submitted <= 3000,
  );
  printRow(
    '`/healthz` meanwhile',
    `${health.toFixed(0)} ms`,
    `like a page: ${page.toFixed(0)} ms`,
    health <= 1.5 * page,
  );
}

/** Submissions 1,951 to 2,000 of one student take turns with the first of 50 who have sent nothing in this round. */
export async function benchPersistence({ admin, students, served }: Stand): Promise<void> {
  for (const [index, scoring] of ['points', 'icpc'].entries()) {
    const slug = `quiz${85 + index}`;
    const round = { title: scoring, course: 1, problems: [slug], scoring, requireSource: false, startsAt: new Date() };
    const { id } = expectStatus(await admin.postJson('/api/v1/rounds', round), 201).json;
    const outputs = { 'held-a': 'held-a right\n', 'held-b': 'wrong\n', 'held-c': 'wrong\n' };
    const send = (sender: number): Promise<number> =>
      timeOf(served.url, submission(students[sender]!, `/rounds/${id}/problems/${slug}`, outputs));
    for (let sent = 0; sent < 1950; sent++) await send(0);
    const [first, last]: [number[], number[]] = [[], []];
    for (let turn = 1; turn <= 50; turn++) {
      first.push(await send(turn));
      last.push(await send(0));
    }
    const ratio = percentile(last, 0.5) / percentile(first, 0.5);
    printRow(`A 2,000th submission, scored by ${scoring}`, `${ratio.toFixed(2)}× the first`, '≤ 1.5×', ratio <= 1.5);
  }
}

export async function benchBursts(stand: Stand): Promise<void> {
  printHead('Measure', 'Figure', 'Target', 'Met');
  for (const bench of [benchRush, benchPersistence, benchStart]) await bench(stand);
}

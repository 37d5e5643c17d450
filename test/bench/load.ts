// Load on loopback, bounded in connections and time.
import { setTimeout as sleep } from 'node:timers/promises';
import autocannon, { type Request } from 'autocannon';
import type { Person } from '../support/judge.js';
import { elapsed, times } from './report.js';

const CONNECTIONS = 32;

export interface Work {
  status: number;
  /** How many requests each connection gets before it starts over. */
  variety: number;
  request(): Request;
}

export function pageRequest(user: Person, path: string): Request {
  return { path, headers: { cookie: `outjudge_session=${user.cookies.get('outjudge_session')}` } };
}

/** Through the API. Trailing spaces change no verdict, and make each output one that the judge has not stored yet. */
export function submission(user: Person, url: string, outputs: Record<string, string>): Request {
  const parts = Object.entries(outputs).map(([testcase, output]) => {
    const distinct = output.replace(/\n/g, () => (Math.random() < 0.3 ? ' \n' : '\n'));
    return `--edge\r\nContent-Disposition: form-data; name="outputs"; filename="${testcase}.out"\r\n\r\n${distinct}\r\n`;
  });
  return {
    method: 'POST',
    path: `/api/v1${url}/submissions`,
    headers: { authorization: `Bearer ${user.token}`, 'content-type': 'multipart/form-data; boundary=edge' },
    body: Buffer.from(`${parts.join('')}--edge--\r\n`),
  };
}

/** Requests a second. It fails if any answer has another status, so that an error page is never timed. */
export async function rateOf(url: string, work: Work, seconds: number): Promise<number> {
  const lists = times(CONNECTIONS, () => times(work.variety, work.request));
  let [first, last, answers, unexpected] = [0, 0, 0, 0];
  const { errors } = await autocannon({
    url,
    connections: CONNECTIONS,
    duration: seconds,
    timeout: 30,
    setupClient(client) {
      client.setRequests(lists.pop()!);
      client.on('response', (status) => {
        last = performance.now();
        first ||= last;
        if (status !== work.status) unexpected = status;
        answers++;
      });
    },
  });
  if (errors || unexpected) throw new Error(`${work.request().path}: ${errors} errors, status ${unexpected}`);
  return (answers / (last - first)) * 1000;
}

/** The milliseconds that one request takes. */
export function timeOf(url: string, { path, ...init }: Request): Promise<number> {
  return elapsed(async () => {
    const response = await fetch(url + path, init);
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    await response.arrayBuffer();
  });
}

/** Sends requests at a steady rate, without waiting for answers, until `during` ends. Gives the time of each. */
export async function trickle(
  url: string,
  request: () => Request,
  perSecond: number,
  during: Promise<unknown>,
): Promise<number[]> {
  const sent: Promise<number>[] = [];
  const ended = during.then(() => true);
  const started = performance.now();
  const untilNext = (): number => Math.max(0, started + (sent.length * 1000) / perSecond - performance.now());
  do sent.push(timeOf(url, request()));
  while (!(await Promise.race([ended, sleep(untilNext(), false)])));
  return Promise.all(sent);
}

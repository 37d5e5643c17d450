// Load on loopback, bounded in connections and time.
import { randomInt, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import autocannon, { type Request } from 'autocannon';
import type { Person } from '../support/judge.js';
import type { Population } from './population.js';

export const CONNECTIONS = 32;

export interface Work {
  status: number;
  /** How many different requests each connection gets before it starts over. */
  variety: number;
  request(population: Population): Request;
}

export interface Load {
  rate: number;
  latencies: number[];
}

function anyUser({ users }: Population): Person {
  return users[randomInt(users.length)]!;
}

function cookieOf(user: Person): Record<string, string> {
  return { cookie: `outjudge_session=${user.cookies.get('outjudge_session')}` };
}

export function page(path: (population: Population) => string): Work {
  return {
    status: 200,
    variety: 50,
    request: (population) => ({ path: path(population), headers: cookieOf(anyUser(population)) }),
  };
}

/** A right output that the judge has not stored yet, as trailing spaces make no difference to the verdict. */
function distinct(output: string): string {
  return output.replaceAll('\n', () => (Math.random() < 0.3 ? ' \n' : '\n'));
}

/** `fields` maps what follows `name=` in a part's header to its content. */
function multipart(path: string, headers: Record<string, string>, fields: Record<string, string>): Request {
  const parts = Object.entries(fields).map(
    ([name, value]) => `--edge\r\nContent-Disposition: form-data; name=${name}\r\n\r\n${value}\r\n`,
  );
  return {
    method: 'POST',
    path,
    headers: { ...headers, 'content-type': 'multipart/form-data; boundary=edge' },
    body: Buffer.from(`${parts.join('')}--edge--\r\n`),
  };
}

export const FORM_SUBMISSION: Work = {
  status: 303,
  variety: 300,
  request: (population) =>
    multipart('/problems/monocycle/submissions', cookieOf(anyUser(population)), {
      '"nonce"': randomUUID(),
      '"outputs"; filename=""': '',
      '"output"': distinct(population.outputs.kilo),
      '"testcase"': 'kilo',
      '"source"; filename=""': '',
    }),
};

export function apiSubmission(testcase: keyof Population['outputs']): Work {
  const slug = testcase === 'small' ? 'abbott' : 'monocycle';
  return {
    status: 201,
    variety: 300,
    request: (population) =>
      multipart(
        `/api/v1${testcase === 'held' ? `/rounds/${population.roundId}` : ''}/problems/${slug}/submissions`,
        { authorization: `Bearer ${anyUser(population).token}` },
        { [`"outputs"; filename="${testcase}.out"`]: distinct(population.outputs[testcase]) },
      ),
  };
}

/** Fails if any answer has another status, so that an error page is never timed. */
export async function load(url: string, population: Population, work: Work, seconds: number): Promise<Load> {
  const latencies: number[] = [];
  let [first, last, unexpected] = [0, 0, 0];
  const { errors } = await autocannon({
    url,
    connections: CONNECTIONS,
    duration: seconds,
    timeout: 30,
    setupClient(client) {
      client.setRequests(Array.from({ length: work.variety }, () => work.request(population)));
      client.on('response', (status, _bytes, milliseconds) => {
        last = performance.now();
        first ||= last;
        if (status !== work.status) unexpected = status;
        latencies.push(milliseconds);
      });
    },
  });
  if (errors || unexpected) throw new Error(`${work.request(population).path}: ${errors} errors, status ${unexpected}`);
  return { rate: (latencies.length / (last - first)) * 1000, latencies };
}

/** Sends requests at a steady rate for as long as `meanwhile` runs. Gives its result and their latencies. */
export async function withTrickle<Result>(
  url: string,
  population: Population,
  work: Work,
  perSecond: number,
  meanwhile: () => Promise<Result>,
): Promise<[Result, number[]]> {
  async function send(): Promise<number> {
    const { path, ...init } = work.request(population);
    const started = performance.now();
    const response = await fetch(url + path, init);
    if (response.status !== work.status) throw new Error(`${path}: ${await response.text()}`);
    await response.arrayBuffer();
    return performance.now() - started;
  }
  const sent: Promise<number>[] = [];
  const running = meanwhile();
  const ended = running.then(() => true);
  const started = performance.now();
  do sent.push(send());
  while (!(await Promise.race([ended, sleep(started + (sent.length * 1000) / perSecond - performance.now(), false)])));
  return [await running, await Promise.all(sent)];
}

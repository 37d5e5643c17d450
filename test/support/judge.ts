// A real judge for tests: database, pool and HTTP server, in a temporary folder, on a clock that the test moves.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { issueCredential } from '../../server/accounts/credentials.js';
import { hashPassword } from '../../server/accounts/passwords.js';
import type { Judge } from '../../server/judge.js';
import { wallTime } from '../../server/rounds/time.js';
import { type RunningServer, type ServerOptions, startServer } from '../../server/web/server.js';
import { createAccount } from '../../server/workflows/accounts.js';
import { solverNamed } from '../../solvers/registry.js';
import { type Answer, type Client, createClient, type Fields, type File } from './client.js';

export const PASSWORD = 'correct horse';
export const START = Date.UTC(2030, 0, 7, 9);

/** Logged in, with an API token. `problem` is a slug, or a path such as `/rounds/1/problems/abbott`. */
export interface Person extends Client {
  id: number;
  name: string;
  input(problem: string, testcase: string): Promise<string>;
  rightOutput(problem: string, testcase: string): Promise<string>;
  /** Through the API: outputs by testcase name. */
  submit(problem: string, outputs: Record<string, string | Uint8Array>, source?: File): Promise<Answer>;
  /** Submits the right outputs for these testcases. */
  solve(problem: string, ...testcases: string[]): Promise<Answer>;
}

export interface TestJudge {
  server: RunningServer;
  judge: Judge;
  dataDir: string;
  /** The judge's clock. Set it or add to it. */
  now: number;
  visitor(): Client;
  user(name: string): Promise<Person>;
  admin(name?: string): Promise<Person>;
  restart(options?: Partial<ServerOptions>): Promise<void>;
  close(): Promise<void>;
}

export function temporaryFolder(): string {
  return mkdtempSync(join(tmpdir(), 'outjudge-test-'));
}

function apiPath(problem: string): string {
  return `/api/v1${problem.startsWith('/') ? problem : `/problems/${problem}`}`;
}

export function asPerson(client: Client, id: number, name: string): Person {
  const person: Person = Object.assign(client, {
    id,
    name,
    async input(problem: string, testcase: string) {
      const { status, text } = await client.get(`${apiPath(problem)}/testcases/${testcase}/input`);
      if (status !== 200) throw new Error(`No input for ${problem} ${testcase}: ${status} ${text}`);
      return text;
    },
    rightOutput: async (problem: string, testcase: string) =>
      solverNamed(problem.split('/').at(-1)!).solve(await person.input(problem, testcase)),
    submit: (problem: string, outputs: Record<string, string | Uint8Array>, source?: File) =>
      client.upload(`${apiPath(problem)}/submissions`, {
        outputs: Object.entries(outputs).map(([testcase, output]): File => [`${testcase}.out`, output]),
        source: source ? [source] : [],
      }),
    async solve(problem: string, ...testcases: string[]) {
      const outputs = await Promise.all(
        testcases.map(async (testcase) => [testcase, await person.rightOutput(problem, testcase)]),
      );
      return person.submit(problem, Object.fromEntries(outputs));
    },
  });
  return person;
}

let passwordHash: Promise<string> | undefined;

/** Rate limits are off unless asked for. */
export async function startJudge(options: Partial<ServerOptions> = {}): Promise<TestJudge> {
  const dataDir = options.data ?? temporaryFolder();
  const site = { dataDir, now: START } as TestJudge;
  const url = (): string => site.server.url;

  async function start(more: Partial<ServerOptions> = {}): Promise<void> {
    const defaults = {
      data: dataDir,
      host: '127.0.0.1',
      port: 0,
      rateLimits: false,
      trustProxy: 0,
      clock: () => site.now,
    };
    site.server = await startServer({ ...defaults, ...options, ...more });
    site.judge = site.server.judge;
  }

  async function person(name: string, admin: boolean): Promise<Person> {
    passwordHash ??= hashPassword(PASSWORD);
    const { id } = createAccount(site.judge, { name, passwordHash: await passwordHash, admin, selfRegistered: !admin });
    const client = createClient(url, issueCredential(site.judge, 'token', id));
    client.cookies.set('outjudge_session', issueCredential(site.judge, 'session', id));
    return asPerson(client, id, name);
  }

  await start();
  return Object.assign(site, {
    visitor: () => createClient(url),
    user: (name: string) => person(name, false),
    admin: (name = 'teacher') => person(name, true),
    async restart(more?: Partial<ServerOptions>) {
      await site.server.close();
      await start(more);
    },
    async close() {
      await site.server.close();
      rmSync(dataDir, { recursive: true, force: true });
    },
  });
}

/** What the round form sends: by default three hours from `startsAt`, in UTC, points, for everyone, with a public board. */
export function roundFields(startsAt: number, fields: Fields = {}): Fields {
  return {
    title: 'Week 1',
    kind: 'contest',
    problems: 'monocycle',
    timeZone: 'UTC',
    starts: wallTime(startsAt, 'UTC'),
    ends: wallTime(startsAt + 3 * 3_600_000, 'UTC'),
    scoring: 'points',
    feedback: 'full',
    board: 'public',
    closePractice: 1,
    ...fields,
  };
}

/** The ids of the testcases that a round's form offers, ticked or not, but for those that practice has given out. */
export async function offeredTestcases(admin: Client, form = '/admin/new-round'): Promise<string[]> {
  const boxes = [...(await admin.get(form)).text.matchAll(/name="testcases" value="([\d,]+)"(.*?)<\/label>/gs)];
  return boxes.flatMap(([, id, label]) =>
    label!.includes('in practice') && !label!.startsWith(' checked') ? [] : id!,
  );
}

/** Creates a round through the admin's form, by default with every testcase that it can score, and gives its id. */
export async function createRound(admin: Client, startsAt: number, fields: Fields = {}): Promise<number> {
  const sent = roundFields(startsAt, { testcases: await offeredTestcases(admin), ...fields });
  const { status, location, text } = await admin.post('/admin/new-round', sent);
  if (status !== 303) throw new Error(`No round: ${status} ${/id="refusal".*?<\/div>/s.exec(text)}`);
  return Number(/\d+/.exec(location));
}

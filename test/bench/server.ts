import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '../../server/limits.js';
import { packagePath } from '../../server/package-root.js';
import { type Client, createClient } from '../support/client.js';
import { PASSWORD } from '../support/judge.js';
import { OUTJUDGE, type Served, serve } from '../support/process.js';
import { apiSubmission, FORM_SUBMISSION, load, page, type Work, withTrickle } from './load.js';
import { expectStatus, generate, type Population, populate, SUBMISSIONS_PER_USER } from './population.js';
import { CHILD_ENV, elapsed, medians, percentile, printHead, printRow } from './report.js';

const USERS = 2000;
const REPEATS = 5;
const SECONDS = 3;
const PROBLEM_PAGE = page(() => '/problems/abbott');

interface Stand extends Population {
  served: Served;
}

/** The submissions come last, since they add to the population. */
const RATES: { title: string; work: Work; target?: number; trickle?: boolean }[] = [
  { title: 'Problem page', work: PROBLEM_PAGE, target: 0.25 },
  { title: 'Submission list', work: page(() => '/submissions'), target: 0.25 },
  { title: 'Leaderboard', work: page(() => '/leaderboard'), target: 0.25 },
  {
    title: "A round's board, 50 submissions a second arriving",
    work: page(({ roundId }) => `/rounds/${roundId}/leaderboard`),
    target: 0.2,
    trickle: true,
  },
  { title: 'Submit 1 KB by form', work: FORM_SUBMISSION, target: 0.15 },
  { title: 'Submit 1 KB by API', work: apiSubmission('kilo'), target: 0.15 },
  { title: 'Submit 200 mazes by API, checked in the pool', work: apiSubmission('small') },
];

function start(dataDir: string): Promise<Served> {
  return serve([...OUTJUDGE, 'serve', '--port', '0', '--no-rate-limits', '--data', dataDir], CHILD_ENV);
}

async function stand(users: number): Promise<Stand> {
  const { site, ...population } = await populate(users);
  await site.server.close();
  return { ...population, served: await start(population.dataDir) };
}

async function benchRates(usual: Stand, tenfold: Stand, bare: Served): Promise<void> {
  printHead('Work', 'A second', 'Bare Express', 'Share', 'Target', 'Met', 'Rate kept at 10× (≥ 0.67)', 'Met');
  for (const { title, work, target, trickle } of RATES) {
    const rateOn = (on: Stand) => async (): Promise<number> => {
      const run = async (): Promise<number> => (await load(on.served.url, on, work, SECONDS)).rate;
      return trickle ? (await withTrickle(on.served.url, on, apiSubmission('held'), 50, run))[0] : run();
    };
    const measures = [
      async () =>
        (
          await load(
            bare.url,
            usual,
            page(() => '/'),
            SECONDS,
          )
        ).rate,
      rateOn(usual),
      rateOn(tenfold),
    ];
    await medians(measures, 1);
    const [baseline, rate, scaled] = (await medians(measures, REPEATS)) as [number, number, number];
    const [share, kept] = [rate / baseline, scaled / rate];
    printRow(
      title,
      rate.toFixed(0),
      baseline.toFixed(0),
      share.toFixed(3),
      ...(target ? [`≥ ${target}`, share >= target] : ['', '']),
      kept.toFixed(2),
      kept >= 2 / 3,
    );
  }
}

export async function rejudgeAndWait(admin: Client, slug: string): Promise<string> {
  const { location } = expectStatus(await admin.post(`/admin/problems/${slug}/rejudge`), 303);
  while ((await admin.get(location)).headers.has('refresh')) await sleep(50);
  return location;
}

/** The page is loaded in runs of a second until the heavy work has ended, with small submissions arriving throughout. */
async function benchUnderWork(on: Stand, title: string, heavy: () => Promise<unknown>): Promise<void> {
  async function slowest(during: Promise<unknown>): Promise<[page: number, submission: number]> {
    let ended = false;
    const watched = during.finally(() => {
      ended = true;
    });
    const [pages, submissions] = await withTrickle(on.served.url, on, apiSubmission('kilo'), 10, async () => {
      const latencies: number[][] = [];
      while (!ended) latencies.push((await load(on.served.url, on, PROBLEM_PAGE, 1)).latencies);
      return latencies.flat();
    });
    await watched;
    return [percentile(pages, 0.99), Math.max(...submissions)];
  }
  const [usual] = await slowest(sleep(5000));
  const [busy, submission] = await slowest(heavy());
  const figure = `${busy.toFixed(0)} ms, ${(busy / usual).toFixed(1)}× the usual ${usual.toFixed(0)} ms; slowest small submission ${submission.toFixed(0)} ms`;
  printRow(`99th percentile of a page ${title}`, figure, '≤ 3×', busy <= 3 * usual);
}

async function benchHeavyWork(on: Stand): Promise<void> {
  const { url } = on.served;
  const cases = generate('monocycle', 60_000, 25);
  const file = join(on.dataDir, 'huge.in');
  writeFileSync(file, cases.slice(0, cases.lastIndexOf('\n25 ', LIMITS.fileBytes - 10) + 1));
  // Another process sends it, so that this one goes on timing pages.
  await benchUnderWork(on, 'while 32 MiB are uploaded and solved', async () => {
    const curl = [
      '-fsS',
      '-H',
      `Authorization: Bearer ${on.admin.token}`,
      '-F',
      `files=@${file}`,
      `${url}/api/v1/problems/monocycle/testcases`,
    ];
    const [status] = await once(spawn('curl', curl, { stdio: ['ignore', 'ignore', 'inherit'] }), 'exit');
    if (status !== 0) throw new Error('The upload failed.');
  });
  const admin = createClient(() => url);
  for (const [name, value] of on.admin.cookies) admin.cookies.set(name, value);
  await benchUnderWork(on, 'during a rejudge', () => rejudgeAndWait(admin, 'abbott'));
}

async function benchFirstMinute({ served, users, roundId }: Stand): Promise<void> {
  const time = await elapsed(() =>
    Promise.all(
      users.slice(0, 500).map(async ({ name }) => {
        const client = createClient(() => served.url);
        expectStatus(await client.post('/login', { username: name, password: PASSWORD }), 303);
        for (const slug of ['abbott', 'monocycle'])
          expectStatus(await client.get(`/rounds/${roundId}/problems/${slug}/inputs.zip`), 200);
      }),
    ),
  );
  printRow(
    '500 users log in at once and download four personal inputs each',
    `${(time / 1000).toFixed(0)} s, no error`,
    '≤ 60 s',
    time <= 60_000,
  );
}

async function benchStart(dataDir: string): Promise<void> {
  const timer = [packagePath('dist/test/bench/start-time.js'), dataDir];
  const [time, node] = JSON.parse(String(execFileSync(process.execPath, timer, { env: CHILD_ENV })));
  printRow(
    'A second start, until the home page has answered',
    `${time.toFixed(0)} ms, ${(time / node).toFixed(1)}× \`node -e 0\``,
    '≤ 10×',
    time <= 10 * node,
  );

  const served = await start(dataDir);
  for (const path of ['/', '/problems/abbott', '/leaderboard'])
    expectStatus(await createClient(() => served.url).get(path), 200);
  await sleep(15_000);
  const megabytes = (Number(execFileSync('ps', ['-o', 'rss=', '-p', String(served.child.pid)])) * 1024) / 1e6;
  await served.stop();
  printRow(
    'Resident memory, 15 s after serving home, a problem and the leaderboard',
    `${megabytes.toFixed(0)} MB`,
    '≤ 120 MB',
    megabytes <= 120,
  );
}

export async function benchServer(): Promise<void> {
  console.log(`\n${USERS} users and ${USERS * SUBMISSIONS_PER_USER} submissions`);
  const [usual, tenfold] = [await stand(USERS), await stand(10 * USERS)];
  const bare = await serve([process.execPath, packagePath('dist/test/bench/bare-express.js')], CHILD_ENV);
  try {
    await benchRates(usual, tenfold, bare);
    await Promise.all([bare.stop(), tenfold.served.stop()]);
    printHead('Measure', 'Figure', 'Target', 'Met');
    await benchFirstMinute(usual);
    await benchHeavyWork(usual);
    await usual.served.stop();
    await benchStart(usual.dataDir);
  } finally {
    await Promise.all([bare, usual.served, tenfold.served].map((served) => served.stop()));
    for (const { dataDir } of [usual, tenfold]) rmSync(dataDir, { recursive: true });
  }
}

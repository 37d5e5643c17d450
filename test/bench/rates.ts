// Requests a second, beside those of a bare Express route and of Hydro in the same run.
import type { Request } from 'autocannon';
import { packagePath } from '../../server/package-root.js';
import { serve } from '../support/process.js';
import { type HydroWork, hydroRate } from './hydro.js';
import { pageRequest, rateOf, submission, trickle, type Work } from './load.js';
import { anyOf, BUILT_IN, wholeSubmissions } from './outputs.js';
import { CHILD_ENV, medians, printHead, printRow } from './report.js';
import type { Stand } from './year.js';

const REPEATS = 3;
const SECONDS = 2;
const HYDRO_SECONDS = 3;

export interface Rate {
  title: string;
  /** A share of bare Express. */
  target: number;
  /** The nearest thing that Hydro does, and how many times its rate is the goal. */
  hydro: [work: HydroWork, goal: number];
  work(stand: Stand): Work | Promise<Work>;
  /** Submissions that arrive meanwhile, 50 a second. */
  arriving?: (stand: Stand) => Work['request'];
}

function page(title: string, like: HydroWork, path: (stand: Stand) => string, variety = 60): Rate {
  const work = (stand: Stand): Work => ({
    status: 200,
    variety,
    request: () => pageRequest(anyOf(stand.students), path(stand)),
  });
  return { title, target: 0.33, hydro: [like, 10], work };
}

/** An address that has not been opened has no kept HTML, like any page after its student has submitted. */
function changedPage(title: string, like: HydroWork, path: (stand: Stand) => string): Rate {
  return page(`${title}, after a change`, like, (stand) => `${path(stand)}?${Math.random()}`, 400);
}

/** The pages of students' own submissions, in turn. Of 1,920, each has lost its kept drawings when its turn comes again. */
function verdictPage(title: string, program: 'right' | 'mistaken', count: 50 | 1920): Rate {
  async function work(stand: Stand): Promise<Work> {
    const nextSubmission = await wholeSubmissions(stand, 'abbott', program);
    const pages: Request[] = [];
    while (pages.length < count) {
      const { path, ...init } = nextSubmission();
      const { url } = (await (await fetch(stand.served.url + path, init)).json()) as { url: string };
      const sender = stand.students.find(({ token }) => init.headers?.authorization === `Bearer ${token}`)!;
      pages.push(pageRequest(sender, new URL(url, stand.served.url).pathname));
    }
    let turn = 0;
    return { status: 200, variety: 60, request: () => pages[turn++ % count]! };
  }
  return { title, target: 0.33, hydro: ['record', 10], work };
}

export const PAGES: Rate[] = [
  page('Home', 'home', () => '/'),
  page('Problem', 'problem', () => '/problems/abbott'),
  page('Problem in a round', 'problem', ({ homework }) => `/rounds/${homework}/problems/quiz5`),
  page('Problem of 500 testcases', 'problem', () => '/problems/long'),
  page('Round', 'home', ({ homework }) => `/rounds/${homework}`),
  page('My grades, of 60 rounds', 'record list', () => '/grades'),
  page('Submission list', 'record list', () => '/submissions'),
  verdictPage('A right submission', 'right', 50),
  verdictPage('A wrong submission, with its drawings', 'mistaken', 50),
  verdictPage('A wrong submission, opened for the first time', 'mistaken', 1920),
  page('Leaderboard', 'ranking', () => '/leaderboard'),
  page("A contest's board", 'scoreboard', ({ contest }) => `/rounds/${contest}/leaderboard`),
  {
    ...page(
      "A contest's board, 50 submissions a second arriving",
      'scoreboard',
      ({ contest }) => `/rounds/${contest}/leaderboard`,
    ),
    arriving:
      ({ students, contest }) =>
      () =>
        submission(anyOf(students), `/rounds/${contest}/problems/quiz0`, { 'held-a': 'held-a right\n' }),
  },
  changedPage('Home', 'home', () => '/'),
  changedPage('Problem in a round', 'problem', ({ homework }) => `/rounds/${homework}/problems/quiz5`),
  changedPage('My grades', 'record list', () => '/grades'),
  changedPage('Submission list', 'record list', () => '/submissions'),
];

export const SUBMISSIONS: Rate[] = BUILT_IN.flatMap((slug) =>
  (['mistaken', 'unexplained', 'right'] as const).map((program) => ({
    title: `Submit ${slug}, ${program}`,
    target: program === 'right' ? 0.04 : 0.02,
    hydro: ['submit', 2],
    work: async (stand) => ({ status: 201, variety: 60, request: await wholeSubmissions(stand, slug, program) }),
  })),
);

export async function benchRates(stand: Stand, rates: Rate[]): Promise<void> {
  const { url } = stand.served;
  const bare = await serve([process.execPath, packagePath('dist/test/bench/bare-express.js')], CHILD_ENV);
  const bareWork = await page('', 'home', () => '/').work(stand);
  printHead('Work', 'A second', 'Bare Express', 'Share', 'Target', 'Met', 'Hydro', 'Times', 'Goal', 'Met');
  try {
    for (const { title, target, hydro, work, arriving } of rates) {
      const ready = await work(stand);
      async function ourRate(): Promise<number> {
        const running = rateOf(url, ready, SECONDS);
        if (arriving) await trickle(url, arriving(stand), 50, running);
        return running;
      }
      const theirRate = hydroRate(hydro[0], HYDRO_SECONDS);
      const measures = [() => rateOf(bare.url, bareWork, SECONDS), ourRate, ...(theirRate ? [theirRate] : [])];
      await medians(measures, 1);
      const [baseline, rate, theirs] = (await medians(measures, REPEATS)) as [number, number, number?];
      const share = rate / baseline;
      const beside = theirs
        ? [theirs.toFixed(0), `${(rate / theirs).toFixed(1)}×`, `≥ ${hydro[1]}×`, rate / theirs >= hydro[1]]
        : [];
      printRow(
        title,
        rate.toFixed(0),
        baseline.toFixed(0),
        share.toFixed(3),
        `≥ ${target}`,
        share >= target,
        ...beside,
      );
    }
  } finally {
    await bare.stop();
  }
}

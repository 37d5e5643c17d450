// Requests a second, as a share of what a bare Express route answers in the same run.
import { packagePath } from '../../server/package-root.js';
import type { Person } from '../support/judge.js';
import { serve } from '../support/process.js';
import { pageRequest, rateOf, submission, trickle, type Work } from './load.js';
import { anyOf, BUILT_IN, wholeSubmissions } from './outputs.js';
import { CHILD_ENV, medians, printHead, printRow } from './report.js';
import { expectStatus, type Stand } from './year.js';

const REPEATS = 3;
const SECONDS = 2;

export interface Rate {
  title: string;
  target: number;
  work(stand: Stand): Work | Promise<Work>;
  /** Submissions that arrive meanwhile, 50 a second. */
  arriving?: (stand: Stand) => Work['request'];
}

function page(title: string, path: (stand: Stand) => string): Rate {
  const work = (stand: Stand): Work => ({
    status: 200,
    variety: 60,
    request: () => pageRequest(anyOf(stand.students), path(stand)),
  });
  return { title, target: 0.33, work };
}

/** The pages of 60 students' own submissions. */
function verdictPage(title: string, program: 'right' | 'mistaken'): Rate {
  async function work(stand: Stand): Promise<Work> {
    await wholeSubmissions(stand, 'abbott', program);
    const latest = async (student: Person): Promise<[Person, string]> => {
      const list = expectStatus(await student.get('/submissions?problem=abbott'), 200);
      return [student, /\/submissions\/\d+/.exec(list.text)![0]];
    };
    const pages = await Promise.all(stand.students.slice(0, 60).map(latest));
    return { status: 200, variety: 60, request: () => pageRequest(...anyOf(pages)) };
  }
  return { title, target: 0.33, work };
}

export const PAGES: Rate[] = [
  page('Home', () => '/'),
  page('Problem', () => '/problems/abbott'),
  page('Problem in a round', ({ homework }) => `/rounds/${homework}/problems/quiz5`),
  page('Problem of 500 testcases', () => '/problems/long'),
  page('Round', ({ homework }) => `/rounds/${homework}`),
  page('My grades, of 60 rounds', () => '/grades'),
  page('Submission list', () => '/submissions'),
  verdictPage('A right submission', 'right'),
  verdictPage('A wrong submission, with its drawings', 'mistaken'),
  page('Leaderboard', () => '/leaderboard'),
  page("A contest's board", ({ contest }) => `/rounds/${contest}/leaderboard`),
  {
    ...page("A contest's board, 50 submissions a second arriving", ({ contest }) => `/rounds/${contest}/leaderboard`),
    arriving:
      ({ students, contest }) =>
      () =>
        submission(anyOf(students), `/rounds/${contest}/problems/quiz0`, { 'held-a': 'held-a right\n' }),
  },
];

export const SUBMISSIONS: Rate[] = BUILT_IN.flatMap((slug) =>
  (['mistaken', 'unexplained', 'right'] as const).map((program) => ({
    title: `Submit ${slug}, ${program}`,
    target: program === 'right' ? 0.04 : 0.02,
    work: async (stand) => ({ status: 201, variety: 60, request: await wholeSubmissions(stand, slug, program) }),
  })),
);

export async function benchRates(stand: Stand, rates: Rate[]): Promise<void> {
  const { url } = stand.served;
  const bare = await serve([process.execPath, packagePath('dist/test/bench/bare-express.js')], CHILD_ENV);
  const bareWork = await page('', () => '/').work(stand);
  printHead('Work', 'A second', 'Bare Express', 'Share', 'Target', 'Met');
  try {
    for (const { title, target, work, arriving } of rates) {
      const ready = await work(stand);
      async function ourRate(): Promise<number> {
        const running = rateOf(url, ready, SECONDS);
        if (arriving) await trickle(url, arriving(stand), 50, running);
        return running;
      }
      const measures = [() => rateOf(bare.url, bareWork, SECONDS), ourRate];
      await medians(measures, 1);
      const [baseline, rate] = (await medians(measures, REPEATS)) as [number, number];
      const share = rate / baseline;
      printRow(title, rate.toFixed(0), baseline.toFixed(0), share.toFixed(3), `≥ ${target}`, share >= target);
    }
  } finally {
    await bare.stop();
  }
}

// What teachers do, each timed once through HTTP, with how long it keeps the main thread from everyone else.
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeZip } from '../../server/files/zip.js';
import { HOUR } from '../../server/judge.js';
import { wallTime } from '../../server/rounds/time.js';
import type { Answer, Client, Fields } from '../support/client.js';
import { pageRequest, timeOf } from './load.js';
import { elapsed, printHead, printRow, times } from './report.js';
import { expectStatus, type Stand, YEAR } from './year.js';

/** Does what is not timed, and gives what is. */
type Action = (stand: Stand) => Promise<() => Promise<Pick<Answer, 'status' | 'text'>>>;

function gets(path: (stand: Stand) => string): Action {
  return async (stand) => () => stand.admin.get(path(stand));
}

/** Sends the form of a page as a browser would, with some fields changed. */
function sends(path: (stand: Stand) => string, changes: Fields): Action {
  return async (stand) => {
    const form = (await stand.admin.get(path(stand))).text.split('<form').find((part) => part.includes('>Save'))!;
    const fields: Record<string, string[]> = {};
    for (const [tag, name] of form.matchAll(/<input[^>]* name="([^"]+)"[^>]*>|<select.*?<\/select>/gs)) {
      const chosen = name ? !/type="(checkbox|radio)"/.test(tag) || / checked/.test(tag) : true;
      const value = (name ? /value="([^"]*)"/ : /value="([^"]*)" selected/).exec(tag)?.[1];
      const field = name ?? /name="([^"]+)"/.exec(tag)![1]!;
      if (chosen && value !== undefined && field !== 'seen') fields[field] = [...(fields[field] ?? []), value];
    }
    return () => stand.admin.post(path(stand), { ...fields, ...changes, confirmed: 'yes' });
  };
}

function zipOf(files: [name: string, text: string][]): Promise<Buffer> {
  return buffer(writeZip(files.map(([name, text]) => ({ name, open: () => Readable.from([Buffer.from(text)]) }))));
}

function pairs(count: number, folder = ''): [name: string, text: string][] {
  return times(count, (index): [string, string][] => [
    [`${folder}new${index}.in`, times(50, Math.random).join('\n')],
    [`${folder}new${index}.ans`, `${index}\n`],
  ]).flat();
}

async function importsPackage(admin: Client, name: string): Promise<() => Promise<Answer>> {
  const zip = await zipOf([['problem.yaml', `name: ${name}`], ...pairs(500, 'data/secret/')]);
  return () => admin.upload('/api/v1/problems', { files: [[`${name}.zip`, zip]] });
}

function posts(path: (stand: Stand) => string, fields: Fields = {}): Action {
  return async (stand) => () => stand.admin.post(path(stand), { ...fields, confirmed: 'yes' });
}

function importsRoster(row: (index: number, scale: number) => string): Action {
  return async ({ admin, scale }) => {
    const roster = ['username,section', ...times(YEAR.students * scale, (index) => row(index, scale))].join('\n');
    return () => admin.upload('/api/v1/courses/1/roster', { roster: [['roster.csv', roster]] });
  };
}

async function previewRejudge(admin: Client, url: string): Promise<Answer> {
  const started = await admin.post(`/admin${url}/rejudge`);
  while ((await admin.get(started.location)).headers.has('refresh')) await sleep(50);
  return started;
}

/** A corrected answer turns a sixth of the 12,000 outputs on a sheet of the contest wrong, and another sixth right. */
function correctAnswer({ admin }: Stand, slug: string): Promise<Answer> {
  return admin.upload(`/admin/problems/${slug}/testcases/held-a/answer`, { correction: [['a.ans', 'wrong\n']] });
}

const contestSettings = ({ contest }: Stand): string => `/admin/rounds/${contest}/settings`;

export const ACTIONS: Record<string, Action> = {
  'The leaderboard, for the first time': gets(() => '/leaderboard'),
  "The admin's home page": gets(() => '/admin'),
  'The list of users': gets(() => '/admin/users'),
  'The roster page': gets(() => '/admin/roster'),
  "One problem's submissions": gets(() => '/submissions?problem=quiz0'),
  "The round's form": gets(contestSettings),
  'Set a round for everyone': async ({ admin }) => {
    return () => admin.postJson('/api/v1/rounds', { title: 'New', course: 1, problems: ['abbott'] });
  },
  'Rename a contest': sends(contestSettings, { title: 'Renamed' }),
  "Move a contest's end": sends(contestSettings, { ends: wallTime(Date.now() + 9 * HOUR, 'UTC'), timeZone: 'UTC' }),
  'Edit a statement': async ({ admin }) => {
    return () => admin.upload('/admin/problems/long/statement', {}, { title: 'Long', statement: 'Shorter.' });
  },
  "Change a testcase's points": sends(() => '/admin/problems/quiz0/testcases/a', { points: 7 }),
  'The same among 500 testcases': sends(() => '/admin/problems/long/testcases/7', { points: 7 }),
  'Add 20 testcases from a zip': async ({ admin, scale }) => {
    const zip = await zipOf(pairs(20 * scale));
    return () => admin.upload('/api/v1/problems/quiz80/testcases', { files: [['tests.zip', zip]] });
  },
  'Preview a rejudge of 12,000 outputs': async (stand) => {
    await correctAnswer(stand, 'quiz1');
    return () => previewRejudge(stand.admin, `/rounds/${stand.contest}/problems/quiz1`);
  },
  'Apply it': async (stand) => {
    await correctAnswer(stand, 'quiz2');
    const { location } = await previewRejudge(stand.admin, `/rounds/${stand.contest}/problems/quiz2`);
    return () => stand.admin.post(location);
  },
  'The questions page, with 500 asked': async ({ admin, students, contest }) => {
    const page = `/rounds/${contest}/questions`;
    for (const student of students.slice(0, 500)) expectStatus(await student.post(page, { text: 'Why?' }), 303);
    return () => admin.get(page);
  },
  'The projector': gets(({ contest }) => `/rounds/${contest}/projector`),
  "One student's work": gets(({ homework, students }) => `/admin/rounds/${homework}/students/${students[0]!.id}`),
  "A round's gradebook": gets(({ homework }) => `/admin/rounds/${homework}/grades`),
  'The same as CSV': gets(({ homework }) => `/admin/rounds/${homework}/grades.csv`),
  "The course's gradebook": gets(() => '/admin/courses/1'),
  'Its export page': gets(() => '/admin/courses/1/export'),
  'All its grades as CSV': gets(() => '/admin/courses/1/grades.csv'),
  'The copy report': gets(() => '/admin/copies'),
  'The audit log': gets(() => '/admin/audit'),
  'Import a roster that moves everyone': importsRoster(
    (index, scale) => `student${index},class${(Math.floor(index / YEAR.students) + 1) % (scale + 1)}`,
  ),
  'Announce after that': posts(({ contest }) => `/admin/rounds/${contest}/announcements`, { text: 'Ten minutes.' }),
  'Import a roster of new students': importsRoster((index) => `new${index},class0`),
  'Make sign-in links for everyone': posts(() => '/admin/sign-in-links'),
  'Copy the course for next year': posts(() => '/admin/courses/1/copy', { title: 'Next', firstDay: '2090-01-01' }),
  'Import a package of 500 testcases': ({ admin }) => importsPackage(admin, 'imported'),
  'Export it': gets(() => '/admin/problems/imported/export'),
  'Delete it': posts(() => '/admin/problems/imported/delete'),
  "The round's form with 10,500 more testcases": async (stand) => {
    for (let index = 0; index < 21; index++) await (await importsPackage(stand.admin, `more${index}`))();
    return gets(contestSettings)(stand);
  },
  'Save that form': sends(contestSettings, { title: 'Renamed again' }),
  // The file is not kept, since joining 200 MB would hold up this process and so count against the judge.
  'Download a backup':
    async ({ admin, served }) =>
    async () => {
      const { status, body } = await fetch(`${served.url}/admin/backup`, { method: 'POST', ...pageRequest(admin, '') });
      await body?.pipeTo(new WritableStream());
      return { status, text: '' };
    },
};

/** The longest that a stream of tiny requests waits is how long the main thread was held. */
export async function timeAction(stand: Stand, action: Action): Promise<[time: number, held: number]> {
  const act = await action(stand);
  let [held, ended] = [0, false];
  const acting = elapsed(async () => {
    const { status, text } = await act();
    if (status >= 400)
      throw new Error(`Status ${status}: ${/id="refusal".*?<\/div>/s.exec(text) ?? text.slice(0, 500)}`);
  }).finally(() => {
    ended = true;
  });
  async function probe(): Promise<void> {
    for (; !ended; await sleep(2))
      held = Math.max(held, await timeOf(stand.served.url, { path: '/healthz', headers: {} }));
  }
  const [time] = await Promise.all([acting, probe()]);
  return [time, held];
}

export async function benchActions(stand: Stand): Promise<void> {
  // The first request loads this process's HTTP client.
  await stand.admin.get('/healthz');
  printHead(`Action at ${stand.scale}×`, 'Time', 'Main thread held', '≤ 100 ms');
  for (const [title, action] of Object.entries(ACTIONS)) {
    const [time, held] = await timeAction(stand, action);
    printRow(title, `${time.toFixed(0)} ms`, `${held.toFixed(0)} ms`, held <= 100);
  }
}

import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DAY } from '../../server/judge.js';
import { addQuiz, addTestcase, importRoster, RIGHT, setRound, WRONG, worked } from '../support/classroom.js';
import type { Answer, Client } from '../support/client.js';
import { contentOf, crawl } from '../support/crawl.js';
import { createRound, type Person, START, startJudge, type TestJudge } from '../support/judge.js';

async function contents(answers: Map<string, Answer>): Promise<[path: string, content: string][]> {
  return Promise.all([...answers].map(async ([path, answer]) => [path, await contentOf(answer)]));
}

describe('secrets', () => {
  const SKIPPED = /monocycle|\/strength/;
  const markers: Record<string, string> = {
    'a graded answer': 'gradedanswer',
    "a round's answer": 'roundanswer',
    'an input kept for rounds': 'question open kept',
    "Ada's output": 'adasoutput',
    "Ada's source": 'adassource',
    "Ada's email": 'adasemail',
    "the reason for Ada's grade": 'adasreason',
    "Ada's question": 'adasquestion',
    'the private answer to Ada': 'adasanswer',
    "an answer to all of another section's round": 'othersanswer',
    "a hidden problem's title": 'hiddentitle',
    "a hidden problem's statement": 'hiddenstatement',
    "a hidden problem's image": 'hiddenimage',
    "a hidden problem's sample": 'question hidden sample',
    "a hidden problem's input": 'question hidden a',
    "a teacher's trial source": 'trialsource',
    "another section's round": 'othersround',
    "another section's announcement": 'othersannouncement',
  };
  let site: TestJudge;
  let eve: Person;
  let tam: Person;
  let seenByInsiders: [string, string][];
  let upcoming: number;

  async function plantProblems(teacher: Person): Promise<void> {
    await addQuiz(teacher, 'open', { kept: 10 });
    await addTestcase(teacher, 'open', 'a', { use: 'practice' }, 'gradedanswer');
    await worked(teacher.post('/admin/problems/open/settings', { published: 1 }));
    await addQuiz(teacher, 'set', {});
    await addTestcase(teacher, 'set', 'a', { use: 'rounds' }, 'roundanswer');
    await addQuiz(teacher, 'hidden', { a: 10 });
    const statement = { title: 'hiddentitle', statement: 'hiddenstatement ![](a.svg)' };
    const attachments: [string, string][] = [['a.svg', '<svg>hiddenimage</svg>']];
    await worked(teacher.upload('/admin/problems/hidden/statement', { attachments }, statement));
    upcoming = await createRound(teacher, START + DAY, { problems: ['hidden', 'open'] });
  }

  /** Eve denies the longest route of her input. Its last steps are what she must not be told. */
  async function failOnLongestRoute(): Promise<string> {
    const cases = (await eve.rightOutput('abbott', 'large')).split(/^(?=\S)/m);
    const longest = cases.reduce((best, one) => (one.length > best.length ? one : best));
    const [name, ...route] = longest.trim().split('\n');
    const denial = cases.map((one) => (one === longest ? `${name}\n  No Solution Possible\n` : one));
    await worked(eve.submit('abbott', { large: denial.join('') }));
    return route[1]!.trim();
  }

  beforeAll(async () => {
    site = await startJudge();
    const [teacher, ada] = [await site.admin(), await site.user('ada')];
    eve = await site.user('eve');
    await importRoster(teacher, 'username,email,section\nada,adasemail@example.edu,A', { rows: '2 keep' });
    await plantProblems(teacher);
    const others = { title: 'othersround', problems: 'set', course: 1, sections: 'A', board: 'participants' };
    const ofCourse = await setRound(site, teacher, others);
    await worked(ofCourse.manage('announcements', { text: 'othersannouncement' }));
    tam = await site.user('tam');
    await worked(teacher.post('/admin/courses/1/assistants', { username: 'tam' }));
    const { url, manage } = await setRound(site, teacher, { problems: 'set' });
    await worked(manage('grades', { user: 'ada', grade: 1, reason: 'adasreason' }));

    site.now = START;
    for (const [id, round, answer, to] of [
      [1, url, 'adasanswer', 'asker'],
      [2, ofCourse.url, 'othersanswer', 'all'],
    ] as const) {
      await worked(ada.post(`${round}/questions`, { text: to === 'all' ? 'Why?' : 'adasquestion' }));
      await worked(teacher.post(`${round}/questions/${id}`, { answer, to }));
    }
    for (const problem of ['open', `${url}/problems/set`]) {
      await worked(ada.submit(problem, { a: 'adasoutput' }, ['main.c', 'adassource']));
      for (const guess of ['graded', 'a b c', '0']) await worked(eve.submit(problem, { a: guess }));
    }
    const inCourse = `${ofCourse.url}/problems/set`;
    for (const output of ['roundanswer', 'roundanswer adasoutput'])
      await worked(ada.submit(inCourse, { a: output }, ['main.c', 'adasmarkedsource']));
    await worked(teacher.submit(inCourse, { a: 'roundanswer' }, ['main.c', 'trialsource']));
    await worked(tam.submit(inCourse, { a: 'guess' }));
    markers["Ada's source in the course"] = 'adasmarkedsource';
    markers["Ada's input"] = await ada.input('abbott', 'large');
    await worked(eve.submit('abbott', { large: await ada.rightOutput('abbott', 'large') }));
    markers['the route that Eve missed'] = await failOnLongestRoute();

    const expected = ['/problems/open', `${url}/problems/set`].flatMap((path) =>
      ['a/expected', 'kept/input'].map((part) => `${path}/testcases/${part}`),
    );
    seenByInsiders = [
      ...(await contents(await crawl(teacher, expected, SKIPPED))),
      ...(await contents(await crawl(ada, [], SKIPPED))),
    ];
  });
  afterAll(() => site.close());

  const found = (seen: [string, string][]) =>
    Object.entries(markers).flatMap(([secret, marker]) =>
      seen.filter(([, content]) => content.includes(marker)).map(([path]) => ({ secret, path })),
    );

  test('each reaches an admin or its owner', () => {
    expect(new Set(found(seenByInsiders).map(({ secret }) => secret))).toEqual(new Set(Object.keys(markers)));
  });

  test.each([
    ['a visitor', () => site.visitor()],
    ['another user', () => eve],
  ])('none reaches %s, at any address that they or the insiders can find', async (_, viewer) => {
    const paths = seenByInsiders.map(([path]) => path);
    expect(found(await contents(await crawl(viewer(), paths, SKIPPED)))).toEqual([]);
  });

  test("an assistant reaches their course's rounds, sources and grades, and no answer or anything else", async () => {
    const seen = await contents(
      await crawl(
        tam,
        seenByInsiders.map(([path]) => path),
        SKIPPED,
      ),
    );
    expect([...new Set(found(seen).map(({ secret }) => secret))].sort()).toEqual([
      "Ada's email",
      "Ada's source in the course",
      "an answer to all of another section's round",
      "another section's announcement",
      "another section's round",
    ]);
  });

  test('a hidden problem answers exactly as one that does not exist', async () => {
    for (const place of ['', '/api/v1', `/rounds/${upcoming}`, `/api/v1/rounds/${upcoming}`]) {
      const [hidden, absent] = await Promise.all(
        ['hidden', 'absent'].map(async (slug) => contentOf(await eve.get(`${place}/problems/${slug}`))),
      );
      expect(hidden).toBe(absent);
    }
  });
});

describe.each(['icpc', 'points'])('two frozen %s rounds that differ only in verdicts after the freeze', (scoring) => {
  async function world(late: string) {
    const site = await startJudge();
    const teacher = await site.admin();
    const [ada, bob, cyd, eve] = [
      await site.user('ada'),
      await site.user('bob'),
      await site.user('cyd'),
      await site.user('eve'),
    ];
    await addQuiz(teacher, 'pair', { a: 30, b: 70 });
    await addQuiz(teacher, 'single', { a: 10 });
    const round = await setRound(site, teacher, { problems: ['pair', 'single'], scoring, freezes: '2030-01-07T11:00' });
    await round.send(eve, 10, 'pair', { a: RIGHT, b: RIGHT });
    await round.send(ada, 20, 'pair', { a: RIGHT, b: WRONG });
    await eve.get(`${round.url}/leaderboard`);
    await round.send(ada, 120, 'pair', { b: late });
    await round.send(ada, 121, 'pair', { a: late, b: late });
    await round.send(bob, 130, 'single', { a: late });
    await round.send(bob, 131, 'single', { a: WRONG });
    await round.send(eve, 140, 'single', { a: RIGHT });
    await round.send(cyd, 179, 'pair', { a: late });

    const paths = [`${round.url}/leaderboard?view=public`, '/submissions/3', '/submissions?user=ada&verdict=accepted'];
    const seenBy = async (viewer: Client) =>
      (await contents(await crawl(viewer, paths, /abbott|monocycle/))).map(([path, content]) => [
        path,
        content.replaceAll(site.server.url, '').replace(/name="nonce" value="[^"]*"|^content-length,.*/gm, ''),
      ]);
    const projected = () =>
      Promise.all([paths[0]!, `${round.url}/projector`].map(async (path) => (await teacher.get(path)).text));
    return { site, round, seen: async () => [await seenBy(site.visitor()), await seenBy(eve), await projected()] };
  }

  test('look the same to a visitor, a rival and the projector, until they are revealed', async ({ onTestFinished }) => {
    const [solved, failed] = [await world(RIGHT), await world(WRONG)];
    for (const { site } of [solved, failed]) onTestFinished(() => site.close());
    expect(await solved.seen()).toEqual(await failed.seen());

    for (const { site, round } of [solved, failed]) {
      site.now += DAY;
      await worked(round.edit({ title: 'Over' }));
    }
    expect(await solved.seen()).toEqual(await failed.seen());

    // The lowest row is revealed, and it alone: Cyd's verdict is the one that differs on it.
    for (const { round } of [solved, failed]) await worked(round.manage('reveal-row', { revealed: 0 }));
    const rows = await Promise.all([solved, failed].map(({ site, round }) => round.board(site.visitor())));
    const [left, right] = rows.map((board) => board.filter((row) => !row.includes('cyd')).map((row) => row.slice(2)));
    expect(left).toEqual(right);

    for (const { round } of [solved, failed]) await worked(round.manage('reveal'));
    expect(await solved.round.board(solved.site.visitor())).not.toEqual(
      await failed.round.board(failed.site.visitor()),
    );
  });
});

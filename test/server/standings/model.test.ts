// The judge beside a model of practice scoring that shares no code with it and works everything out from nothing.
import { expect, it } from 'vitest';
import { type Random, seededRandom } from '../../../solvers/random.js';
import {
  addTestcases,
  createProblem,
  done,
  editTestcase,
  inputAndAnswer,
  previewRejudge,
  replaceInput,
  verdictsOf,
} from '../../support/authoring.js';
import { type Person, START, startJudge, type TestJudge } from '../../support/judge.js';

const SEEDS = Number(process.env.OUTJUDGE_MODEL_SEEDS ?? 3);
const STEPS = 150;

/** An answer names its version, so no output is right for an older one. */
type Testcase = {
  name: string;
  points: number;
  sample: boolean;
  retired: boolean;
  answers: string[];
  from: number;
  held: Map<number, string>;
};
type Sent = { user: Person; testcase: Testcase; version: number; text: string; at: number; accepted: boolean };
type Problem = {
  slug: string;
  published: boolean;
  exact: boolean;
  testcases: Testcase[];
  sent: Sent[];
  judgedExactly: boolean;
};

const newTestcase = (name: string): Testcase => ({
  name,
  points: 10,
  sample: false,
  retired: false,
  answers: ['x0'],
  from: 0,
  held: new Map(),
});

function isRight({ judgedExactly }: Problem, { testcase, version, text }: Omit<Sent, 'accepted'>): boolean {
  return (judgedExactly ? text : text.toLowerCase()) === (testcase.held.get(version) ?? testcase.answers[version]);
}

function totalOf(problems: Problem[], user: Person): { score: number; at: number } {
  const total = { score: 0, at: 0 };
  for (const { testcases, sent } of problems) {
    for (const testcase of testcases.filter(({ sample, retired, points }) => !sample && !retired && points > 0)) {
      const times = sent
        .filter((one) => one.user === user && one.testcase === testcase && one.accepted && one.version >= testcase.from)
        .map(({ at }) => at);
      if (times.length === 0) continue;
      total.score += testcase.points;
      total.at = Math.max(total.at, Math.min(...times));
    }
  }
  return total;
}

function boardFor(problems: Problem[], users: Person[]): object[] {
  const published = problems.filter((problem) => problem.published);
  const rows = users.map((user) => ({ user: user.name, ...totalOf(published, user) })).filter(({ score }) => score > 0);
  return rows
    .map(({ user, score, at }) => {
      const ahead = rows.filter((other) => other.score > score || (other.score === score && other.at < at));
      return { rank: ahead.length + 1, user, score, improvedAt: new Date(at).toISOString() };
    })
    .sort((first, second) => first.rank - second.rank);
}

function actionsOn(site: TestJudge, admin: Person, users: Person[], problem: Problem, random: Random) {
  const { slug, testcases } = problem;
  const testcase = random.pick(testcases);
  const version = testcase.answers.length - 1;
  const inputOf = (number: number) => `input of ${testcase.name}${'!'.repeat(number)}`;

  async function submit() {
    const offered = testcases.filter(({ retired }) => !retired && random.chance(0.6));
    if (!problem.published || offered.length === 0) return;
    const user = random.pick([admin, ...users]);
    const sent = offered.map((target) => {
      const current = target.answers.length - 1;
      const one = { user, testcase: target, version: current, text: random.pick([...'xXyz']) + current, at: site.now };
      return { ...one, accepted: isRight(problem, one) };
    });
    const answer = await user.submit(slug, Object.fromEntries(sent.map((one) => [one.testcase.name, one.text])));
    expect(verdictsOf(answer)).toEqual(sent.map(({ accepted }) => (accepted ? 'accepted' : 'wrong-answer')));
    problem.sent.push(...sent);
  }
  async function edit() {
    testcase.points = random.pick([0, 10, 10, 20]);
    testcase.retired = random.chance(0.25);
    testcase.sample ||= random.chance(0.1);
    const { name, points, retired, sample } = testcase;
    await done(
      editTestcase(admin, slug, name, { points, retired: retired ? 1 : '', use: sample ? 'sample' : 'practice' }),
    );
  }
  async function add() {
    testcases.push(newTestcase(`t${testcases.length}`));
    await addTestcases(admin, slug, inputAndAnswer(testcases.at(-1)!.name, 'x0'));
  }
  async function replace() {
    const [answer, earned] = [`x${version + 1}`, random.pick(['stand', 'again'])];
    testcase.answers.push(answer);
    if (earned === 'again') testcase.from = version + 1;
    await done(replaceInput(admin, slug, testcase.name, { input: inputOf(version + 1), answer, earned }));
  }
  async function correct() {
    const answer = `${testcase.answers[version]!.startsWith('x') ? 'y' : 'x'}${version}`;
    const used = problem.sent.some((one) => one.testcase === testcase && one.version === version);
    if (used && !testcase.held.has(version)) testcase.held.set(version, testcase.answers[version]!);
    testcase.answers[version] = answer;
    await done(replaceInput(admin, slug, testcase.name, { input: inputOf(version), answer }));
  }
  async function settings() {
    Object.assign(problem, { published: random.chance(0.85), exact: random.chance(0.5) });
    if (problem.sent.length === 0) problem.judgedExactly = problem.exact;
    const fields = { published: problem.published ? 1 : '', flags: problem.exact ? 'case_sensitive' : '' };
    await done(admin.post(`/admin/problems/${slug}/settings`, fields));
  }
  async function rejudge() {
    const applied = random.chance(0.75);
    const preview = await previewRejudge(site, admin, slug);
    await submit();
    await done(admin.post(applied ? preview : `${preview}/drop`));
    if (!applied) return;
    problem.judgedExactly = problem.exact;
    for (const { held } of testcases) held.clear();
    for (const one of problem.sent) one.accepted = isRight(problem, one);
  }
  return [...Array<typeof submit>(9).fill(submit), edit, edit, add, replace, correct, settings, rejudge, rejudge];
}

it.each(Array.from({ length: SEEDS }, (_, seed) => seed))(
  'after any submissions, edits and rejudges the standings equal those worked out from nothing (seed %i)',
  async (seed) => {
    const random = seededRandom(`model ${seed}`);
    const site = await startJudge();
    try {
      const admin = await site.admin();
      const users: Person[] = [];
      for (const name of ['ada', 'bob', 'cy', 'di']) users.push(await site.user(name));
      const problems: Problem[] = [];
      for (const slug of ['p', 'q']) {
        await createProblem(admin, slug, { t0: 'x0', t1: 'x0' });
        problems.push({
          slug,
          published: true,
          exact: false,
          judgedExactly: false,
          testcases: ['t0', 't1'].map(newTestcase),
          sent: [],
        });
      }
      const stored = `SELECT score, improvedAt AS at FROM standings JOIN sheets ON sheets.id = sheetId JOIN problems ON problems.id = problemId
                      WHERE slug = ? AND userId = ?`;

      let bestScore = 0;
      for (let step = 0; step < STEPS; step++) {
        // Arrival times tie, and are not in the order of commits.
        site.now = START + (Math.floor(step / 10) + random.pick([0, 1, 2])) * 1000;
        const action = random.pick(actionsOn(site, admin, users, random.pick(problems), random));
        await action();
        bestScore = Math.max(bestScore, ...users.map((user) => totalOf(problems, user).score));
        const where = `step ${step}: ${action.name}`;
        expect((await admin.get('/api/v1/leaderboard')).json.rows, where).toEqual(boardFor(problems, users));
        for (const problem of problems) {
          const rows = users.map(({ id }) => site.judge.db.get(stored, problem.slug, id) ?? { score: 0, at: 0 });
          expect(rows, where).toEqual(users.map((user) => totalOf([problem], user)));
        }
      }
      expect(bestScore).toBeGreaterThan(0);
    } finally {
      await site.close();
    }
  },
);

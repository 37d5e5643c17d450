// Random terms of roster imports, role changes, edits, rejudges and submissions, held to what must always be true.
import { expect, it, onTestFinished } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../../server/judge.js';
import { type Random, seededRandom } from '../../../solvers/random.js';
import { correctAnswer, editTestcase, previewRejudge, replaceInput } from '../../support/authoring.js';
import { addQuiz, enrol, worked } from '../../support/classroom.js';
import { type Person, START, startJudge, type TestJudge } from '../../support/judge.js';

const SEEDS = Number(process.env.OUTJUDGE_MODEL_SEEDS ?? 3);
const STEPS = 90;
const SLUGS = ['p', 'q'];
const NAMES = ['a', 'b', 'c'];
const SECTIONS = ['Monday', 'Friday'];

interface Term {
  site: TestJudge;
  admin: Person;
  students: Person[];
  /** On no roster. */
  outsider: Person;
  random: Random;
  rounds: { id: number; slug: string; closesAt: number }[];
  /** Every input that any testcase has had, so that old ones come back under other names and uses. */
  inputs: string[];
  /** "ROUND USER" for each student who has been able to download a round's inputs in time. */
  couldSubmit: Set<string>;
  grades: Map<string, number>;
}

const iso = (at: number) => new Date(at).toISOString();

/** Most may be refused. One that gives `true` is the teacher's own decision to change grades. */
function actionsOf({ site, admin, students, random, rounds, inputs }: Term) {
  const [slug, name, student] = [random.pick(SLUGS), random.pick(NAMES), random.pick(students)];
  const round = rounds.length > 0 ? random.pick(rounds.slice(-2)) : undefined;
  const anyInput = () =>
    random.chance(0.5) ? random.pick(inputs) : inputs[inputs.push(`input ${inputs.length}\n`) - 1]!;

  async function setRound() {
    await admin.upload(
      `/api/v1/problems/${slug}/testcases`,
      {},
      { name: `t${inputs.length}`, input: anyInput(), answer: 'x', use: 'rounds' },
    );
    const startsAt = site.now + random.pick([0, HOUR]);
    const later = { section: 'Friday', startsAt: iso(startsAt + HOUR), endsAt: iso(startsAt + 9 * HOUR) };
    const plan = random.pick([
      { sections: ['Monday'] },
      { windows: [later] },
      { sections: SECTIONS, windows: [later] },
    ]);
    const { status, json } = await admin.postJson('/api/v1/rounds', {
      ...{ title: 'Week', problems: [slug], course: 1, requireSource: false, closePractice: false, ...plan },
      ...{ startsAt: iso(startsAt), endsAt: iso(startsAt + 3 * HOUR) },
    });
    if (status === 201) rounds.push({ id: json.id, slug, closesAt: startsAt + ('windows' in plan ? 9 : 3) * HOUR });
  }
  async function submit() {
    const path = round && random.chance(0.8) ? `/rounds/${round.id}/problems/${round.slug}` : `/problems/${slug}`;
    const { testcases = [] } = (await student.get(`/api/v1${path}`)).json;
    const outputs = testcases.map(({ name }) => [name, random.pick([`${name} right`, `${name} RIGHT`, 'X'])]);
    await student.submit(path, Object.fromEntries(outputs));
  }
  async function rejudge() {
    const preview = await previewRejudge(
      site,
      admin,
      slug,
      random.chance(0.7) && round?.slug === slug ? round.id : undefined,
    );
    await submit();
    await worked(admin.post(preview));
    return true;
  }
  const upload = () =>
    admin.upload(
      `/api/v1/problems/${slug}/testcases`,
      {},
      {
        ...{ name: `u${site.now}`, input: anyInput(), answer: 'x' },
        use: random.pick(['sample', 'practice', 'rounds']),
      },
    );
  const move = () =>
    enrol(admin, random.pick([...SECTIONS, 'Monday and Friday', 'Sunday', 'Monday', 'Sunday']), student);
  const changeRole = () =>
    admin.post(`/admin/users/${student.id}`, {
      change: random.pick(['promote', 'demote', 'demote', 'demote']),
      confirmed: 'yes',
    });
  const edit = () =>
    editTestcase(admin, slug, name, {
      ...{ points: random.pick([10, 20]), retired: random.chance(0.2) ? 1 : '' },
      use: random.pick(['rounds', 'rounds', 'practice', 'practice', 'sample']),
    });
  const replace = () =>
    replaceInput(admin, slug, name, { input: anyInput(), answer: 'x', earned: random.pick(['stand', 'again']) });
  const correct = () => correctAnswer(admin, slug, name, random.pick(['x', `${name} right`]));
  const settings = () =>
    admin.post(`/admin/problems/${slug}/settings`, {
      published: random.pick([1, '', '']),
      flags: random.pick(['', 'case_sensitive']),
      confirmed: 'yes',
    });
  return [
    ...Array(7).fill(submit),
    setRound,
    setRound,
    rejudge,
    upload,
    move,
    move,
    changeRole,
    edit,
    replace,
    correct,
    settings,
    settings,
    move,
  ];
}

async function inputsAt(viewer: Person, path: string, graded = false): Promise<string[]> {
  const { testcases = [] } = (await viewer.get(`/api/v1${path}`)).json;
  const wanted = testcases.filter(({ sample }) => !graded || !sample);
  return Promise.all(wanted.map(({ name }) => viewer.input(path, name)));
}

function expectEqualVerdicts({ site }: Term): void {
  const unequal = 'SELECT sheetId FROM outputs GROUP BY sheetId, versionId, blobId HAVING min(verdict) != max(verdict)';
  expect(site.judge.db.all(unequal)).toEqual([]);
}

async function expectSoundGrades({ site, admin, students, rounds, couldSubmit, grades }: Term, rejudged: boolean) {
  for (const student of students) {
    for (const { id, startsAt, endsAt } of (await student.get('/api/v1/rounds')).json.rounds)
      if (startsAt <= iso(site.now) && iso(site.now) < endsAt) couldSubmit.add(`${id} ${student.name}`);
  }
  const book = (await admin.get('/api/v1/courses/1/grades')).json.students;
  for (const { id } of rounds) {
    for (const { name } of students) {
      const key = `${id} ${name}`;
      const grade = book.find(({ user }) => user === name)?.grades[id] ?? null;
      if (grade !== null) expect(couldSubmit, 'a grade for someone who could never submit').toContain(key);
      if (grades.get(key))
        expect(grade ?? -1, `the grade of ${key}`).toBeGreaterThanOrEqual(rejudged ? 0 : grades.get(key)!);
      grades.set(key, grade);
    }
  }
}

async function expectSecrets({ site, admin, outsider, rounds }: Term): Promise<void> {
  for (const { id, slug } of rounds.filter(({ closesAt }) => site.now < closesAt)) {
    const path = `/rounds/${id}/problems/${slug}`;
    const others = rounds.filter((other) => other.id !== id && other.slug === slug && site.now < other.closesAt);
    const outside = await Promise.all([
      ...[path, `/problems/${slug}`].map((place) => inputsAt(outsider, place)),
      ...others.map((other) => inputsAt(admin, `/rounds/${other.id}/problems/${slug}`)),
    ]);
    const scored = await inputsAt(admin, path, true);
    expect(outside.flat().filter((input) => scored.includes(input))).toEqual([]);
  }
}

it.each(Array.from({ length: SEEDS }, (_, seed) => seed))(
  'a random term keeps grades and secrets (seed %i)',
  async (seed) => {
    const site = await startJudge();
    onTestFinished(() => site.close());
    site.now = START + DAY;
    const [admin, outsider] = [await site.admin(), await site.user('outsider')];
    const students = [await site.user('ada'), await site.user('bob'), await site.user('cyd')];
    await enrol(admin, 'Monday', students[0]!, await site.user('monday'));
    await enrol(admin, 'Friday', students[1]!, await site.user('friday'));
    for (const slug of SLUGS) await addQuiz(admin, slug, { a: 10, b: 10, c: 10 });
    const inputs = SLUGS.flatMap((slug) => NAMES.map((name) => `question ${slug} ${name}\n`));
    const random = seededRandom(`term ${seed}`);
    const term: Term = {
      site,
      admin,
      students,
      outsider,
      random,
      rounds: [],
      inputs,
      couldSubmit: new Set(),
      grades: new Map(),
    };

    let bestGrade = 0;
    for (let step = 0; step < STEPS; step++) {
      site.now += random.pick([1, 10, 20]) * MINUTE;
      await expectSoundGrades(term, false);
      const rejudged = (await random.pick(actionsOf(term))()) === true;
      expectEqualVerdicts(term);
      await expectSoundGrades(term, rejudged);
      await expectSecrets(term);
      bestGrade = Math.max(bestGrade, ...term.grades.values());
    }
    expect(bestGrade).toBeGreaterThan(0);
  },
);

// A data folder as a year of teaching leaves it, and a judge that runs on it as a process of its own.
import { randomInt, randomUUID } from 'node:crypto';
import { issueCredential } from '../../server/accounts/credentials.js';
import { insertUser } from '../../server/accounts/users.js';
import { COMMAND_LINE } from '../../server/audit.js';
import { createCourse, enrol } from '../../server/courses/courses.js';
import { DAY, HOUR, type Judge } from '../../server/judge.js';
import { judgeOutput } from '../../server/judging/judgement.js';
import { type NewOutput, recordSubmission } from '../../server/judging/record.js';
import { LIMITS } from '../../server/limits.js';
import { allProblems, type Problem } from '../../server/problems/problems.js';
import { sharedVersionOn } from '../../server/sheets/inputs.js';
import { practiceSheet, type Sheet, scoredOn, sheetsOf } from '../../server/sheets/sheets.js';
import { rebuildStandings } from '../../server/standings/standings.js';
import { blobData } from '../../server/storage/blobs.js';
import type { Candidate } from '../../server/testcases/prepare.js';
import { testcasesOf } from '../../server/testcases/testcases.js';
import { addProblem } from '../../server/workflows/problems.js';
import { defaultPlan, type RoundPlan } from '../../server/workflows/round-plans.js';
import { createRound } from '../../server/workflows/rounds.js';
import { pack, unpackText } from '../../solvers/packed.js';
import { ANSWER_FILE_SOLVER } from '../../solvers/registry.js';
import { type Prepared, prepareUpload } from '../../solvers/tasks/prepare.js';
import { type Answer, createClient } from '../support/client.js';
import { asPerson, type Person, startJudge } from '../support/judge.js';
import { OUTJUDGE, type Served, serve } from '../support/process.js';
import { CHILD_ENV, times } from './report.js';

/** A scale multiplies the problems, rounds and students. Each round stays one for a class of this size. */
export const YEAR = { problems: 100, rounds: 60, students: 2000, outputs: 1_000_000 };
const LONG = { testcases: 500, submissions: 200 };

interface Login {
  id: number;
  name: string;
  token: string;
  session: string;
}

export interface Year {
  scale: number;
  dataDir: string;
  admin: Login;
  /** The latest class. */
  students: Login[];
  /** Its two running rounds: ICPC on five quizzes, and points on five others. */
  contest: number;
  homework: number;
}

export interface Stand extends Omit<Year, 'admin' | 'students'> {
  served: Served;
  admin: Person;
  students: Person[];
}

export function expectStatus(answer: Answer, status: number): Answer {
  if (answer.status !== status) throw new Error(`Status ${answer.status}, not ${status}: ${answer.text.slice(-2000)}`);
  return answer;
}

/** A quiz has answer files: the answer of testcase X is "X right". */
async function addQuiz(judge: Judge, slug: string, names: string[]): Promise<Problem> {
  const job = { solver: ANSWER_FILE_SOLVER, maxBytes: LIMITS.fileBytes, rules: { flags: '', strict: false } };
  const candidates = names.map(async (name): Promise<Candidate> => {
    const files = { input: Buffer.from(randomUUID()), answer: Buffer.from(`${name} right\n`) };
    const use = name === 'sample' ? name : name.startsWith('held') ? 'rounds' : 'practice';
    return {
      name,
      use,
      points: use === 'sample' ? 0 : 10,
      prepared: (await prepareUpload({ ...job, ...files })) as Prepared,
    };
  });
  const statement = 'Read the *input*, and print its answer.\n\n'.repeat(40);
  const fields = { slug, title: `Problem ${slug}`, statement, solver: ANSWER_FILE_SOLVER, published: 1 } as const;
  return addProblem(judge, fields, await Promise.all(candidates));
}

/** For each testcase, a wrong and a right output, judged once to be stored many times. */
function outputsFor(judge: Judge, sheet: Sheet): Promise<NewOutput[][]> {
  return judge.pool.map(scoredOn(sheet), (terms) => {
    const version = sharedVersionOn(judge, sheet, terms);
    return judge.pool.map(['wrong\n', unpackText(blobData(judge.db, version.expectedId))], async (text) => {
      const output = { sheet, version, userId: 0, sample: false, file: await pack(Buffer.from(text)) };
      return { ...output, judgement: await judgeOutput(judge, output) };
    });
  });
}

async function addSubmissions(judge: Judge, sheet: Sheet, senders: Login[], count: number): Promise<void> {
  const choices = await outputsFor(judge, sheet);
  const from = sheet.round?.startsAt ?? judge.clock() - DAY;
  for (let index = 0; index < count; index++) {
    const outputs = choices.map((pair) => pair[randomInt(2)]!);
    const sent = {
      userId: senders[randomInt(senders.length)]!.id,
      arrivedAt: from + Math.floor((index * HOUR) / count),
    };
    recordSubmission(judge, { ...sent, sheet, outputs, counts: true, skipped: [], source: [], repeatKey: null });
  }
  rebuildStandings(judge, sheet.id);
}

export async function makeYear(scale: number): Promise<Year> {
  const site = await startJudge();
  const { judge } = site;
  const now = Date.now();
  site.now = now - 400 * DAY;
  // One transaction spares a sync to disk for each row.
  judge.db.run('BEGIN');

  function login(name: string, admin = false): Login {
    const { id } = insertUser(judge, { name, passwordHash: null, admin });
    const today = { ...judge, clock: () => now };
    return { id, name, token: issueCredential(today, 'token', id), session: issueCredential(today, 'session', id) };
  }
  const admin = login('teacher', true);
  const course = createCourse(judge, admin, 'Algorithms');
  const classes = times(scale, (group) =>
    times(YEAR.students, (index) => {
      const student = login(`student${group * YEAR.students + index}`);
      enrol(judge, course, student.id, { sections: [`class${group}`], section: `class${group}` });
      return student;
    }),
  );

  const quizzes: Problem[] = [];
  const long = await addQuiz(judge, 'long', times(LONG.testcases, String));
  const names = ['sample', 'a', 'b', 'c', 'held-a', 'held-b', 'held-c'];
  while (allProblems(judge).length < YEAR.problems * scale)
    quizzes.push(await addQuiz(judge, `quiz${quizzes.length}`, names));

  function addRound(index: number, startsAt: number, set: Problem[], kind: RoundPlan['kind']): Sheet[] {
    site.now = startsAt;
    const problems = set.map((problem) => ({
      problem,
      testcaseIds: testcasesOf(judge, problem).flatMap(({ id, use }) => (use === 'rounds' ? id : [])),
    }));
    const settings = { startsAt, endsAt: startsAt + 5 * HOUR, board: 'participants', requireSource: 0 } as const;
    const who = { title: `Week ${index}`, sections: [`class${index % scale}`] };
    return sheetsOf(
      judge,
      createRound(judge, COMMAND_LINE, { ...defaultPlan(judge, kind, course.id), ...settings, ...who, problems }),
    );
  }
  const past = times(YEAR.rounds * scale - 2, (index) =>
    addRound(index, now - 300 * DAY + index * 6 * HOUR, [quizzes[10 + index]!], index % 2 ? 'contest' : 'homework'),
  );
  const contest = addRound(YEAR.rounds * scale - 1, now - HOUR, quizzes.slice(0, 5), 'contest');
  const homework = addRound(YEAR.rounds * scale - 1, now - HOUR, quizzes.slice(5, 10), 'homework');
  site.now = now;

  // The running rounds have two submissions from each student to each problem. The other sheets share what is left.
  const students = classes[scale - 1]!;
  await addSubmissions(judge, practiceSheet(judge, long), students, LONG.submissions);
  const running = [...contest, ...homework];
  const others = [...past.flat(), ...quizzes.map((quiz) => practiceSheet(judge, quiz))];
  const left = (YEAR.outputs - LONG.testcases * LONG.submissions) / 3 - running.length * 2 * YEAR.students;
  for (const [index, sheet] of others.entries())
    await addSubmissions(judge, sheet, classes[index % scale]!, Math.ceil(left / others.length));
  for (const sheet of running) await addSubmissions(judge, sheet, students, 2 * YEAR.students);

  judge.db.run('COMMIT');
  await site.server.close();
  return {
    scale,
    dataDir: site.dataDir,
    admin,
    students,
    contest: contest[0]!.round!.id,
    homework: homework[0]!.round!.id,
  };
}

export async function standOn(year: Year): Promise<Stand> {
  const command = [...OUTJUDGE, 'serve', '--port', '0', '--no-rate-limits'];
  const served = await serve([...command, '--data', year.dataDir], CHILD_ENV);
  function person({ id, name, token, session }: Login): Person {
    const client = createClient(() => served.url, token);
    client.cookies.set('outjudge_session', session);
    return asPerson(client, id, name);
  }
  return { ...year, served, admin: person(year.admin), students: year.students.map(person) };
}

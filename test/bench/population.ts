// A data folder as a large class leaves it.
import { randomInt, randomUUID } from 'node:crypto';
import { userById } from '../../server/accounts/users.js';
import { HOUR } from '../../server/judge.js';
import { judgeOutput } from '../../server/judging/judgement.js';
import { recordSubmission } from '../../server/judging/record.js';
import { termsNamed } from '../../server/sheets/sheets.js';
import { refreshStanding } from '../../server/standings/standings.js';
import { sharedVersion } from '../../server/testcases/versions.js';
import { openSheet } from '../../server/workflows/access.js';
import { pack } from '../../solvers/packed.js';
import { solverNamed, tutorNamed } from '../../solvers/registry.js';
import type { Answer } from '../support/client.js';
import { createRound, type Person, startJudge, type TestJudge } from '../support/judge.js';

export interface Population {
  dataDir: string;
  admin: Person;
  users: Person[];
  roundId: number;
  /** Right outputs by testcase: of 1 KB for Monocycle's `kilo` in practice and `held` in the round, and for Abbott's `small`. */
  outputs: { kilo: string; held: string; small: string };
}

export const SUBMISSIONS_PER_USER = 10;
const KILOBYTE_CASES = 32;

export function generate(problem: string, cases: number, minSize = 5): string {
  const tutor = tutorNamed(problem);
  return tutor.generate(randomUUID(), { cases, minSize, maxSize: tutor.sizes.max, style: 'random' });
}

export function expectStatus(answer: Answer, status: number): Answer {
  if (answer.status !== status)
    throw new Error(`Status ${answer.status}, not ${status}: ${answer.text.slice(0, 2000)}`);
  return answer;
}

async function addTestcase(admin: Person, problem: string, name: string, use: string): Promise<string> {
  const input = generate(problem, KILOBYTE_CASES);
  expectStatus(
    await admin.upload(`/api/v1/problems/${problem}/testcases`, { files: [[`${name}.in`, input]] }, { use }),
    201,
  );
  return solverNamed(problem).solve(input);
}

/** Gives a function that stores one more submission of this output, judged once here, for any user. */
async function recorder(
  site: TestJudge,
  admin: Person,
  roundId: number | undefined,
  slug: string,
  name: string,
  text: string,
): Promise<(user: Person) => void> {
  const { judge } = site;
  const sheet = openSheet(judge, userById(judge, admin.id), roundId, slug);
  const terms = termsNamed(sheet, name);
  const version = sharedVersion(judge, terms);
  const file = await pack(Buffer.from(text));
  const output = { sheet, version, userId: admin.id, sample: false, file };
  const outputs = [{ ...output, judgement: await judgeOutput(judge, output) }];
  return (user) => {
    const arrivedAt = site.now - randomInt(HOUR);
    recordSubmission(judge, {
      sheet,
      userId: user.id,
      arrivedAt,
      outputs,
      skipped: [],
      source: undefined,
      repeatKey: null,
      counts: true,
    });
    refreshStanding(judge, sheet.id, user.id);
  };
}

/** Half of the submissions are in a running round, and a third are wrong. The judge is still running. */
export async function populate(userCount: number): Promise<Population & { site: TestJudge }> {
  const site = await startJudge();
  site.now = Date.now();
  const admin = await site.admin();
  const outputs: Record<string, { kilo: string; held: string }> = {};
  for (const slug of ['abbott', 'monocycle']) {
    outputs[slug] = {
      kilo: await addTestcase(admin, slug, 'kilo', 'practice'),
      held: await addTestcase(admin, slug, 'held', 'rounds'),
    };
  }
  const roundId = await createRound(admin, site.now - HOUR - 60_000, {
    problems: ['abbott', 'monocycle'],
    closePractice: '',
  });
  const recorders = [];
  for (const [slug, { kilo, held }] of Object.entries(outputs)) {
    for (const [round, name, right] of [
      [undefined, 'kilo', kilo],
      [roundId, 'held', held],
    ] as const) {
      for (const text of [right, right, right.slice(0, 500)])
        recorders.push(await recorder(site, admin, round, slug, name, text));
    }
  }
  const users: Person[] = [];
  // One transaction spares a sync to disk for each row.
  site.judge.db.run('BEGIN');
  for (let index = 0; index < userCount; index++) users.push(await site.user(`student${index}`));
  for (let turn = 0; turn < SUBMISSIONS_PER_USER; turn++)
    for (const user of users) recorders[randomInt(recorders.length)]!(user);
  site.judge.db.run('COMMIT');
  const small = await admin.rightOutput('abbott', 'small');
  return { site, dataDir: site.dataDir, admin, users, roundId, outputs: { ...outputs.monocycle!, small } };
}

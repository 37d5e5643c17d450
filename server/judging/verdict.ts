// From one output to its verdict. Submitting, retrying and rejudging all come through here.
import type { Packed } from '../../solvers/packed.js';
import type { Checked } from '../../solvers/tasks/check.js';
import { type Judge, PRACTICE } from '../judge.js';
import { type Lane, laneFor } from '../pool.js';
import { allRounds, isRunning } from '../rounds/rounds.js';
import type { Verdict } from '../standings/scoring.js';
import { blobData } from '../storage/blobs.js';
import { currentTerms, type Sheet, sheetOf, type Terms } from '../testcases/sheets.js';
import { type Testcase, testcasesOf } from '../testcases/testcases.js';
import { EVERYONE, lookalikeVersions, type Version } from '../testcases/versions.js';
import type { Feedback } from './submissions.js';

export interface Judgement {
  verdict: Verdict;
  feedback: Feedback;
  copiedFrom: number | null;
  /** Why this was no real attempt, to follow the file's name. */
  refusal?: string;
}

export interface OutputToJudge {
  sheet: Sheet;
  terms: Terms;
  version: Version;
  userId: number;
  output: Pick<Packed, 'size' | 'data'>;
  /** A rejudge brings its own expected output, and stays off the quick lane. */
  expected?: Uint8Array;
  lane?: Lane;
}

export const JUDGE_ERROR: Judgement = { verdict: 'judge-error', feedback: {}, copiedFrom: null };

/** A testcase that has left the sheet, as a retired one has, is checked by the problem's present rules. */
export function termsOn(judge: Judge, sheet: Sheet, testcaseId: number): Terms {
  return (
    sheet.testcases.find(({ id }) => id === testcaseId) ??
    currentTerms(sheet.problem, testcaseOf(judge, sheet, testcaseId))
  );
}

function testcaseOf(judge: Judge, sheet: Sheet, id: number): Testcase {
  return testcasesOf(judge, sheet.problem).find((testcase) => testcase.id === id) as Testcase;
}

function checkAgainst(judge: Judge, job: OutputToJudge, version: Version): Promise<Checked> {
  const lane = laneFor(version.size + version.expectedSize + job.output.size, job.lane);
  return judge.pool.run('checkOutput', lane, () => ({
    solver: job.sheet.problem.solver,
    strict: job.terms.strict === 1,
    flags: job.terms.flags,
    input: blobData(judge.db, version.inputId),
    expected: (version === job.version && job.expected) || blobData(judge.db, version.expectedId),
    output: job.output.data,
  }));
}

/** Whether a running ICPC round scores this other input, while a wrong output costs no penalty where this one was sent. */
function isFreeTry(judge: Judge, { sheet, terms, userId }: OutputToJudge, other: Version): boolean {
  const solved = "SELECT 1 FROM outputs WHERE testcaseId = ? AND roundId = ? AND userId = ? AND verdict = 'accepted'";
  return allRounds(judge).some((round) => {
    if (round.scoring !== 'icpc' || !isRunning(round, judge.clock())) return false;
    if (other.userId === EVERYONE ? !round.problemIds.includes(sheet.problem.id) : other.roundId !== round.id)
      return false;
    const scored = sheetOf(judge, round.id, sheet.problem.id).testcases.some(
      ({ id, version, sample }) => id === other.testcaseId && version === other.number && !sample,
    );
    return scored && (round.id !== sheet.roundId || terms.sample || judge.db.get(solved, terms.id, round.id, userId));
  });
}

/** What to tell a user whose output is right for this other input. Undefined if it has never been one of theirs. */
function mixUp(judge: Judge, { sheet, terms, userId }: OutputToJudge, other: Version): string | undefined {
  const testcase = testcaseOf(judge, sheet, other.testcaseId);
  const offered = sheet.testcases.find(({ id }) => id === testcase.id);
  const shared = other.userId === EVERYONE && (offered ? other.number <= offered.version : testcase.exposed);
  if (!shared && other.userId !== userId) return undefined;
  if (!shared && other.roundId !== sheet.roundId) {
    const place = other.roundId === PRACTICE ? 'practice' : 'another round';
    return `this is the right output for your "${testcase.name}" input in ${place}. You have other inputs here: download them from this problem's page.`;
  }
  return testcase.id === terms.id
    ? `this is the right output for an older version of "${terms.name}". The input has been replaced: download it again.`
    : `this is the right output for "${testcase.name}", not for "${terms.name}". Check the file's name and the chosen testcase.`;
}

/** A fingerprint only finds the inputs that an output may belong to. The checker has the last word. */
async function judgeWrong(
  judge: Judge,
  job: OutputToJudge,
  wrong: Judgement,
  fingerprint: string | null,
): Promise<Judgement> {
  // A refusal tells the user that an output is right for another input, so it must not stand in for a try at that one.
  const lookalikes = lookalikeVersions(judge, job.version, fingerprint)
    .map((version) => ({ version, refusal: mixUp(judge, job, version) }))
    .filter(({ version, refusal }) => !refusal || !isFreeTry(judge, job, version));
  const own = lookalikes.filter(({ refusal }) => refusal);
  const others = lookalikes.filter(({ refusal, version }) => !refusal && version.userId !== EVERYONE);
  for (const { version, refusal } of [...own, ...others]) {
    if ((await checkAgainst(judge, job, version)).check.verdict === 'wrong-answer') continue;
    return refusal
      ? { ...wrong, refusal }
      : {
          verdict: 'wrong-answer',
          feedback: { message: 'This output does not fit your input.' },
          copiedFrom: version.id,
        };
  }
  return wrong;
}

export function acceptance({ layoutNote }: { layoutNote?: string }): Judgement {
  return { verdict: 'accepted', feedback: { message: layoutNote }, copiedFrom: null };
}

/** Throws `PoolFailure` when the pool cannot do it. */
export async function judgeOutput(judge: Judge, job: OutputToJudge): Promise<Judgement> {
  const { check, mistakes, fingerprint, refusal } = await checkAgainst(judge, job, job.version);
  if (check.verdict === 'accepted') return acceptance(check);
  const { verdict, ...feedback } = check;
  const judgement: Judgement = { verdict, feedback: { ...feedback, mistakes }, copiedFrom: null, refusal };
  return verdict === 'wrong-answer' && !refusal ? judgeWrong(judge, job, judgement, fingerprint ?? null) : judgement;
}

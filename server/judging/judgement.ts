// The one way from an output to its judgement. Submitting, retrying and rejudging all come through here.

import type { Findings } from '../../solvers/findings.js';
import type { Packed } from '../../solvers/packed.js';
import type { Checked } from '../../solvers/tasks/check.js';
import { flagsFor } from '../../solvers/words/flags.js';
import type { Judge, Store } from '../judge.js';
import { type Lane, laneFor, ProgramRefusal } from '../pool.js';
import { runSolver } from '../problems/programs.js';
import { asJudgedOn } from '../sheets/answers.js';
import { type Sheet, sheetById } from '../sheets/sheets.js';
import { blobData } from '../storage/blobs.js';
import { lookalikeVersions, type Version, versionById } from '../testcases/versions.js';
import { type MixUp, mixUpWith } from './mix-ups.js';

/** From the best to the worst. A submission is listed under the worst of its outputs' verdicts. */
export const VERDICTS = ['accepted', 'judge-error', 'presentation-error', 'wrong-answer'] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface Feedback extends Partial<Findings> {
  message?: string;
  case?: number;
  line?: number;
  reason?: string;
  found?: string;
  expected?: string;
  staffMessage?: string;
  drawn?: boolean;
  /** Set on a judge error once the checker has failed the same way twice. Only a rejudge tries it again. */
  stuck?: true;
}

/** What the judge makes of one output. It has this shape from the pool to the page. */
export interface Judgement {
  verdict: Verdict;
  /** From 0 to 1. */
  score: number;
  feedback: Feedback;
  /** Set on a wrong output that is no real attempt, such as one for a replaced input. It is never a penalty. */
  free: boolean;
  /** If the output is right for another user's input, the id of that version. */
  copiedFrom: number | null;
  /** Set when the file's bytes alone show that it is no output. No checker has seen it then. */
  refusal?: string;
  /** Set on an accepted output for a personal input that has many right outputs, so that a copy of it is found. */
  fingerprint?: string | null;
}

export interface OutputToJudge {
  sheet: Sheet;
  version: Version;
  userId: number;
  sample: boolean;
  file: Pick<Packed, 'size' | 'data'>;
  /** The answer to judge by, in place of the stored one. A rejudge gives it when it corrects that answer. */
  expected?: Uint8Array;
  /** For a task on little data. A rejudge asks for `bulk`, which leaves the quick lane to students. */
  lane?: Lane;
}

const NO_SCORE = { score: 0, free: false, copiedFrom: null };
export const JUDGE_ERROR: Judgement = { ...NO_SCORE, verdict: 'judge-error', feedback: {} };

/** `failure` says how the problem's own checker failed. */
function checkAgainst(judge: Judge, job: OutputToJudge, version: Version): Promise<Checked | { failure: string }> {
  const { sheet, file } = job;
  const lane = laneFor(version.size + version.expectedSize + file.size, job.lane);
  return runSolver(judge, sheet.solver, 'checkOutput', lane, () => ({
    personal: version.userId !== null,
    strict: sheet.strict === 1,
    flags: flagsFor(version, sheet),
    sample: job.sample,
    input: blobData(judge.db, version.inputId),
    expected: (version === job.version && job.expected) || blobData(judge.db, version.expectedId),
    output: file.data,
  })).catch((error) => (error instanceof ProgramRefusal ? { failure: error.report } : Promise.reject(error)));
}

/**
 * Finds another input on which the output earns more than `score`.
 * Its fingerprint finds the inputs that it may be for, and the checker decides.
 */
async function inputItFits(
  judge: Judge,
  job: OutputToJudge,
  score: number,
  fingerprint: string | null = null,
): Promise<MixUp | undefined> {
  const sender = { problemId: job.sheet.problem.id, sheetId: job.sheet.id, userId: job.userId };
  const mixUps = lookalikeVersions(judge, sender, job.version, fingerprint)
    .flatMap((version) => mixUpWith(judge, job, version) ?? [])
    .sort((first, second) => Number(first.copied) - Number(second.copied));
  for (const mixUp of mixUps) {
    const checked = await checkAgainst(judge, job, mixUp.version);
    const check = 'check' in checked ? checked.check : undefined;
    if (check?.verdict === 'presentation-error' || (check?.verdict === 'accepted' && (check.score ?? 1) > score))
      return mixUp;
  }
  return undefined;
}

function copiedFrom(mixUp: MixUp | undefined): number | null {
  return mixUp?.copied ? mixUp.version.id : null;
}

/** Throws `PoolFailure` when the pool cannot do it. */
export async function judgeOutput(judge: Judge, job: OutputToJudge): Promise<Judgement> {
  const checked = await checkAgainst(judge, job, job.version);
  if ('failure' in checked) return { ...JUDGE_ERROR, feedback: { staffMessage: checked.failure } };
  if ('refusal' in checked) {
    const { refusal } = checked;
    return {
      ...NO_SCORE,
      verdict: 'wrong-answer',
      feedback: { message: `Not counted: ${refusal}` },
      free: true,
      refusal,
    };
  }
  const { check, fingerprint } = checked;
  if (check.verdict === 'accepted') {
    const { verdict, score = 1, layoutNote, message = layoutNote, staffMessage, drawn, mistakes } = check;
    // Someone else's output may well earn a part of the score. It keeps that, and is reported.
    const mixUp = score < 1 && fingerprint ? await inputItFits(judge, job, score, fingerprint) : undefined;
    const feedback = { message, staffMessage, drawn, mistakes };
    return { verdict, score, free: false, copiedFrom: copiedFrom(mixUp), feedback, fingerprint };
  }
  const { verdict, ...feedback } = check;
  const mixUp = verdict === 'wrong-answer' ? await inputItFits(judge, job, 0, fingerprint) : undefined;
  if (!mixUp) return { ...NO_SCORE, verdict, feedback };
  return { verdict, score: 0, free: mixUp.free, copiedFrom: copiedFrom(mixUp), feedback: { message: mixUp.message } };
}

/** The same output under the rules and the answer that its sheet has now. */
export function underPresentRules<Job extends OutputToJudge>(store: Store, job: Job): Job {
  const sheet = sheetById(store, job.sheet.id);
  return { ...job, sheet, version: asJudgedOn(store, sheet, versionById(store, job.version.id)) };
}

/** False if an admin has changed the rules or the answer while the output was being checked. */
export function stillHolds(store: Store, job: OutputToJudge): boolean {
  const basis = ({ sheet, version }: OutputToJudge): string =>
    [sheet.solver, sheet.strict, sheet.flags, version.expectedId].join('\n');
  return sheetById(store, job.sheet.id) === job.sheet || basis(underPresentRules(store, job)) === basis(job);
}

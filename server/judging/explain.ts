// Shows why an output failed. It works on what access.ts has left of the output, and adds nothing secret.
import { solverNamed } from '../../solvers/registry.js';
import type { Picture } from '../../solvers/solver.js';
import type { MistakeExample } from '../../solvers/tasks/draw.js';
import type { Judge } from '../judge.js';
import { laneFor, PoolFailure } from '../pool.js';
import { notFound } from '../refusal.js';
import { blobData, blobExcerpt } from '../storage/blobs.js';
import type { Output, Submission } from './submissions.js';

export interface DifferenceLine {
  number: number;
  found: string | undefined;
  expected: string | undefined;
  /** `wrong` is the line that the verdict names. Others may differ and still be right, as another shortest route is. */
  mark: 'same' | 'differs' | 'wrong';
}

export interface Explanation {
  attempt?: Picture;
  solution?: Picture;
  mistakes?: MistakeExample[];
  difference?: { lines: DifferenceLine[]; cut: boolean };
}

const DIFFERENCE_LINES = 200;

async function differenceOf(judge: Judge, output: Output, expectedId: number): Promise<Explanation['difference']> {
  const excerpts = await Promise.all([blobExcerpt(judge.db, output.blobId), blobExcerpt(judge.db, expectedId)]);
  const [found = [], expected = []] = excerpts.map(({ text }) => text.trimEnd().split('\n'));
  const length = Math.max(found.length, expected.length);
  const lines = Array.from({ length: Math.min(length, DIFFERENCE_LINES) }, (_, index): DifferenceLine => {
    const same = found[index]?.trimEnd() === expected[index]?.trimEnd();
    const mark = index + 1 === output.feedback.line ? 'wrong' : same ? 'same' : 'differs';
    return { number: index + 1, found: found[index], expected: expected[index], mark };
  });
  return { lines, cut: length > DIFFERENCE_LINES || excerpts.some(({ cut }) => cut) };
}

function caseJob(
  judge: Judge,
  { sheet }: Submission,
  output: Output,
): { solver: string; input: Uint8Array; case: number } {
  return { solver: sheet.solver, input: blobData(judge.db, output.inputId), case: output.feedback.case ?? 1 };
}

export function hasFailingCase({ sheet }: Submission, { feedback }: Output): boolean {
  return feedback.case !== undefined && solverNamed(sheet.solver).artist !== undefined;
}

/** The first wrong case as an input of its own. */
export function failingCase(judge: Judge, submission: Submission, output: Output): Promise<string> {
  if (!hasFailingCase(submission, output)) throw notFound('case');
  return judge.pool.run('extractCase', laneFor(output.inputSize), () => caseJob(judge, submission, output));
}

async function picturesOf(judge: Judge, submission: Submission, output: Output): Promise<Explanation> {
  const { found = '', expected, mistakes: ids = [] } = output.feedback;
  const lane = laneFor(output.inputSize);
  const [attempt, solution, mistakes] = await Promise.all([
    judge.pool.run('drawAttempt', lane, () => ({ ...caseJob(judge, submission, output), found })),
    expected === undefined ? undefined : judge.pool.run('drawSolution', lane, () => caseJob(judge, submission, output)),
    judge.pool.run('drawMistakes', 'quick', () => ({ solver: submission.sheet.solver, ids })),
  ]);
  return { attempt, solution, mistakes };
}

export async function explain(judge: Judge, submission: Submission, output: Output): Promise<Explanation> {
  const difference =
    output.sample && output.expectedId ? await differenceOf(judge, output, output.expectedId) : undefined;
  if (!hasFailingCase(submission, output)) return { difference };
  try {
    return { difference, ...(await picturesOf(judge, submission, output)) };
  } catch (error) {
    // The page is the receipt, so it is shown even when the pool has no room for pictures.
    if (error instanceof PoolFailure) return { difference };
    throw error;
  }
}

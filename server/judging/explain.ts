// Shows why an output failed. It works on what access.ts has left of the output, and adds nothing secret.

import { MAX_COMPARED_CASES } from '../../solvers/findings.js';
import { diagnosesOf, type Tutor } from '../../solvers/solver.js';
import type { CasePictures, DrawnFault, MistakeExample } from '../../solvers/tasks/draw.js';
import type { Judge } from '../judge.js';
import { laneFor, PoolFailure } from '../pool.js';
import { abilitiesOf } from '../problems/programs.js';
import { notFound, Refusal } from '../refusal.js';
import type { Sheet } from '../sheets/sheets.js';
import { blobData, blobExcerpt } from '../storage/blobs.js';
import type { Version } from '../testcases/versions.js';
import type { Output, Submission } from './submissions.js';

/** One case of the output, or one line where the solver cannot tell cases apart. */
export interface DifferenceRow {
  number: number;
  found: string | undefined;
  expected: string | undefined;
  /** A line that `differs` may still be right, as a number within the tolerance is. */
  mark: 'same' | 'differs' | 'wrong';
}

export interface Difference {
  unit: 'Case' | 'Line';
  rows: DifferenceRow[];
  cut: boolean;
}

export interface Explanation {
  first?: CasePictures;
  smallest?: CasePictures;
  difference?: Difference;
}

const DIFFERENCE_LINES = 200;

async function differenceByLine(judge: Judge, output: Output, expectedId: number): Promise<Difference> {
  const excerpts = await Promise.all([blobExcerpt(judge.db, output.blobId), blobExcerpt(judge.db, expectedId)]);
  const [found = [], expected = []] = excerpts.map(({ text }) => text.trimEnd().split('\n'));
  const length = Math.max(found.length, expected.length);
  const rows = Array.from({ length: Math.min(length, DIFFERENCE_LINES) }, (_, index): DifferenceRow => {
    const same = found[index]?.trimEnd() === expected[index]?.trimEnd();
    const mark = index + 1 === output.feedback.line ? 'wrong' : same ? 'same' : 'differs';
    return { number: index + 1, found: found[index], expected: expected[index], mark };
  });
  return { unit: 'Line', rows, cut: length > DIFFERENCE_LINES || excerpts.some(({ cut }) => cut) };
}

async function differenceByCase(judge: Judge, sheet: Sheet, output: Output, expectedId: number): Promise<Difference> {
  const cases = await judge.pool.run('compareCases', laneFor(output.inputSize + output.size), () => ({
    ...inputJob(judge, sheet, output),
    expected: blobData(judge.db, expectedId),
    output: blobData(judge.db, output.blobId),
  }));
  const rows = cases.map(({ right, ...row }): DifferenceRow => ({ ...row, mark: right ? 'same' : 'wrong' }));
  return { unit: 'Case', rows, cut: rows.length === MAX_COMPARED_CASES };
}

function inputJob(
  judge: Judge,
  { solver }: Sheet,
  { inputId }: { inputId: number },
): { solver: string; input: Uint8Array } {
  return { solver, input: blobData(judge.db, inputId) };
}

function knowsCases(judge: Judge, { solver }: Sheet): boolean {
  return abilitiesOf(judge, solver).tutor !== undefined;
}

export async function casesOf(judge: Judge, sheet: Sheet, version: Version): Promise<ReturnType<Tutor['cut']>> {
  if (!knowsCases(judge, sheet))
    throw new Refusal("The judge cannot cut this problem's inputs into cases.", { status: 404 });
  return judge.pool.run('cutInput', laneFor(version.size), () => inputJob(judge, sheet, version));
}

/** A wrong case as an input of its own. */
export function failingCase(judge: Judge, { sheet }: Submission, output: Output, number: number): Promise<string> {
  if (!knowsCases(judge, sheet)) throw notFound('case');
  const job = () => ({ ...inputJob(judge, sheet, output), case: number });
  return judge.pool.run('extractCase', laneFor(output.inputSize), job);
}

async function picturesOf(
  judge: Judge,
  sheet: Sheet,
  output: Output,
  faults: DrawnFault[],
): Promise<(CasePictures | undefined)[]> {
  if (faults.every((fault) => fault.case === undefined)) return [];
  return judge.pool.run('drawAttempts', laneFor(output.inputSize), () => ({
    ...inputJob(judge, sheet, output),
    faults,
  }));
}

/** A submission's page must always open, so it goes without what the pool has no room to work out. */
export async function unlessBusy<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof PoolFailure) return undefined;
    throw error;
  }
}

export async function explain(judge: Judge, { sheet }: Submission, output: Output): Promise<Explanation> {
  const { feedback } = output;
  const expectedId = output.sample ? output.expectedId : undefined;
  // A layout that is wrong shows in lines, and not in cases.
  if (!knowsCases(judge, sheet) || output.verdict !== 'wrong-answer') {
    return { difference: expectedId ? await differenceByLine(judge, output, expectedId) : undefined };
  }
  const faults = expectedId || !feedback.smallest ? [feedback] : [feedback, feedback.smallest];
  const [[first, smallest], difference] = await Promise.all([
    picturesOf(judge, sheet, output, faults),
    expectedId ? differenceByCase(judge, sheet, output, expectedId) : undefined,
  ]);
  return { first, smallest, difference };
}

/** The mistakes in the order given, each with its example if that can be drawn now. */
export async function examplesOf(judge: Judge, { solver }: Sheet, ids: string[]): Promise<MistakeExample[]> {
  if (ids.length === 0) return [];
  const abilities = abilitiesOf(judge, solver);
  const drawAll = (): Promise<MistakeExample[]> => judge.pool.run('drawMistakes', 'quick', () => ({ solver }));
  const drawn = abilities.tutor && (await unlessBusy(judge.db.cached([], `mistakes ${solver}`, drawAll)));
  const mistakes: MistakeExample[] = drawn?.filter(({ id }) => ids.includes(id)) ?? diagnosesOf(abilities, ids);
  return mistakes.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

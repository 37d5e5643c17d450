// The changes to a problem's programs that are refused. `problem` has the programs that it would get.
import type { Judge, Store } from '../judge.js';
import { PoolFailure } from '../pool.js';
import type { Problem } from '../problems/problems.js';
import { programsOf } from '../problems/programs.js';
import { Refusal } from '../refusal.js';
import { unclosedSheets } from '../sheets/sheets.js';
import { generateInput, TRIAL_SEED } from '../testcases/prepare.js';
import { byVariant, type Testcase, testcasesOf } from '../testcases/testcases.js';
import { sharedVersion, type Version } from '../testcases/versions.js';
import { tryPrograms } from './program-check.js';

export function personalOf(store: Store, problem: Problem): Testcase[] {
  return testcasesOf(store, problem).filter(({ recipe, retired }) => recipe && !retired);
}

/** The inputs that are not generated for each student, with every variant. */
export function storedInputsOf(store: Store, problem: Problem): { name: string; version: Version }[] {
  return testcasesOf(store, problem)
    .flatMap((testcase) => (testcase.recipe ? [] : byVariant(testcase)))
    .map((testcase) => ({ name: testcase.name, version: sharedVersion(store, testcase, testcase.variant) }));
}

/** A checker may need no answer. Without it, the words of an output would be compared with nothing. */
export function refuseMissingAnswers(store: Store, problem: Problem): void {
  if (programsOf(store, problem.solver).some(({ role }) => role === 'checker')) return;
  const unanswered = storedInputsOf(store, problem).find(({ version }) => version.solvedBy === '');
  if (!unanswered) return;
  const remedy = 'Add a solution first, or give that testcase its answer.';
  throw new Refusal(`"${unanswered.name}" has no answer, so only a checker can judge it. ${remedy}`, { status: 422 });
}

async function refuseMissingInputs(judge: Judge, problem: Problem): Promise<void> {
  await judge.pool.map(personalOf(judge, problem), ({ name, recipe }) =>
    generateInput(judge, problem, TRIAL_SEED, JSON.parse(`${recipe}`)).catch((error) => {
      if (!(error instanceof Refusal) || error instanceof PoolFailure) throw error;
      const message = `Students use this problem, and would get no input for "${name}" after this change.`;
      throw new Refusal(message, { status: 422, causes: [error.message, ...error.causes] });
    }),
  );
}

/** Faults that the problem had before do not count, or they could keep a checker from being mended. */
async function refuseUnsoundChecker(judge: Judge, problem: Problem, before: Problem): Promise<void> {
  const { faults } = await tryPrograms(judge, problem);
  const known = faults.length > 0 ? (await tryPrograms(judge, before)).faults : [];
  const causes = faults.filter((fault) => !known.includes(fault));
  if (causes.length === 0) return;
  const message = 'Students use this problem, and it would fail the check before publishing after this change.';
  throw new Refusal(message, { status: 422, causes });
}

/** A problem that is hidden and in no open round may be broken between two edits. Any other must go on working. */
export async function keepWorkingForStudents(judge: Judge, problem: Problem, before: Problem): Promise<void> {
  if (!problem.published && unclosedSheets(judge, problem).length === 0) return;
  await refuseMissingInputs(judge, problem);
  const checkerOf = ({ solver }: Problem): string =>
    JSON.stringify(programsOf(judge, solver).filter(({ role }) => role === 'checker'));
  if (checkerOf(problem) !== checkerOf(before)) await refuseUnsoundChecker(judge, problem, before);
}

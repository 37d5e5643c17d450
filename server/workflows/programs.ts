// Adding, changing and removing a problem's programs. Each change gives it a new solver, which its sheets follow as
// they follow any other change of rules.
import { type Program, SINGLE_ROLES, stemOf, titleOf } from '../../solvers/programs/program.js';
import { flagsFault } from '../../solvers/words/flags.js';
import type { Actor } from '../audit.js';
import type { Judge, Store } from '../judge.js';
import { LIMITS } from '../limits.js';
import { ProgramRefusal } from '../pool.js';
import { previews } from '../previews.js';
import { type Problem, problemById, updateProblem } from '../problems/problems.js';
import { buildProgram, programsOf, requireSandbox, storePrograms } from '../problems/programs.js';
import { Refusal } from '../refusal.js';
import { correctAnswer } from '../sheets/answers.js';
import { addVersion } from '../testcases/edit.js';
import { hasOutdatedAnswer, solveAgain } from '../testcases/prepare.js';
import { testcasesOf } from '../testcases/testcases.js';
import { isDealtToStudents, versionById } from '../testcases/versions.js';
import { changeProblem } from './problems.js';
import { keepWorkingForStudents, personalOf, refuseMissingAnswers, storedInputsOf } from './program-guards.js';

/** Takes programs out, puts one in, or both. */
export interface ProgramChange {
  removed: Program[];
  added?: Program;
}

/** A change under way. Compiling can take a minute, so no request waits for it. */
export interface Build extends ProgramChange {
  problemId: number;
  startedAt: number;
  step: string;
  outcome?: 'stored' | Refusal;
  finished: Promise<void>;
}

export const builds = previews<Build>('This build is no longer held. See the Programs tab.');

export function titlesOf(programs: Program[]): string {
  return programs.map((program) => `the ${titleOf(program)}`).join(', ');
}

export function takesPlaceOf(added: Program, program: Program): boolean {
  return added.role === program.role && (SINGLE_ROLES.includes(added.role) || stemOf(added) === stemOf(program));
}

function solverAfter(store: Store, problem: Problem, { removed, added }: ProgramChange): string {
  const kept = programsOf(store, problem.solver).filter(
    (program) => ![...removed, added].some((other) => other && takesPlaceOf(other, program)),
  );
  const programs = added ? [...kept, added] : kept;
  if (programs.length > LIMITS.programs) throw new Refusal(`A problem can have at most ${LIMITS.programs} programs.`);
  if (!programs.some(({ role }) => role === 'checker')) {
    const allFlags = [problem, ...testcasesOf(store, problem)].map(({ flags }) => flags ?? '');
    const fault = allFlags.map(flagsFault).find(Boolean);
    if (fault) throw new Refusal(`The checker's flags would be left to the word checker. ${fault}`);
  }
  return storePrograms(store, programs);
}

async function applyChange(judge: Judge, admin: Actor, build: Build): Promise<void> {
  const { added, removed, problemId } = build;
  if (added) await buildProgram(judge, added);
  build.step = 'Making the inputs and answers that depend on it';
  const before = problemById(judge, problemId);
  const problem = { ...before, solver: solverAfter(judge, before, build) };
  await keepWorkingForStudents(judge, problem, before);
  const outdated = storedInputsOf(judge, problem).filter(({ version }) => hasOutdatedAnswer(judge, problem, version));
  const answers = await judge.pool.map(outdated, async ({ version }) => ({
    version,
    // The old answer stays where the new solution fails, and the check before publishing says so.
    solved: await solveAgain(judge, problem, version).catch((error) => {
      if (!(error instanceof ProgramRefusal)) throw error;
    }),
  }));

  const latest = problemById(judge, problemId);
  if (latest.solver !== before.solver) return applyChange(judge, admin, build);
  const action = `${added ? `Stored the ${titleOf(added)}` : `Removed ${titlesOf(removed)}`} of ${problem.slug}`;
  changeProblem(judge, admin, latest, action, () => {
    updateProblem(judge, { ...latest, solver: problem.solver });
    for (const { version, solved } of answers) {
      const isUntouched = versionById(judge, version.id).expectedId === version.expectedId;
      if (solved && isUntouched) correctAnswer(judge, [version.id], solved);
    }
    refuseMissingAnswers(judge, problem);
    // Inputs that have been dealt never change, so an admin who is still writing the generator is dealt new ones.
    for (const testcase of added?.role === 'generator' ? personalOf(judge, latest) : []) {
      if (!isDealtToStudents(judge, testcase))
        addVersion(judge, testcase, { recipe: JSON.parse(`${testcase.recipe}`) }, true);
    }
  });
}

/** Gives the id of the build. */
export function startChange(judge: Judge, admin: Actor, problem: Problem, change: ProgramChange): string {
  if (change.added) requireSandbox(judge);
  const build: Build = {
    ...change,
    problemId: problem.id,
    startedAt: performance.now(),
    step: change.added ? `Compiling the ${titleOf(change.added)}` : `Removing ${titlesOf(change.removed)}`,
    finished: Promise.resolve(),
  };
  build.finished = applyChange(judge, admin, build).then(
    () => {
      build.outcome = 'stored';
    },
    (error) => {
      if (!(error instanceof Refusal)) console.error('Changing a program failed:', error);
      build.outcome = error instanceof Refusal ? error : new Refusal('The judge failed. The details are in its log.');
    },
  );
  return builds.hold(judge, build);
}

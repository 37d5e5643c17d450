// Before a problem with programs is published or set, they are tried on its testcases.

import { setTimeout as sleep } from 'node:timers/promises';
import { stemOf } from '../../solvers/programs/program.js';
import type { Rehearsal } from '../../solvers/tasks/programs.js';
import { checkerArguments, flagsFor } from '../../solvers/words/flags.js';
import { type Judge, perJudge, SECOND } from '../judge.js';
import { laneFor, PoolFailure } from '../pool.js';
import type { Problem } from '../problems/problems.js';
import { programsOf, requireSandbox, runSolver } from '../problems/programs.js';
import { Refusal } from '../refusal.js';
import type { Round } from '../rounds/rounds.js';
import { sheetsOf } from '../sheets/sheets.js';
import { blobData } from '../storage/blobs.js';
import { generateInput, TRIAL_SEED } from '../testcases/prepare.js';
import { byVariant, type Testcase, testcasesOf, type Variant } from '../testcases/testcases.js';
import { sharedVersion } from '../testcases/versions.js';
import type { RoundPlan } from './round-plans.js';

/** Faults keep the problem from being published or set; notes do not. */
interface Outcome {
  faults: string[];
  notes: string[];
}

export interface ProgramCheck {
  done: number;
  total: number;
  /** Absent while it runs. */
  result?: Outcome;
  finished: Promise<void>;
}

/** What the programs did on one testcase. It has only a `generatorFault` when the input could not be made. */
type Trial = { testcase: Testcase; generatorFault?: string } & Partial<Rehearsal>;

/** `caught` grows while the check runs: it holds the wrong solutions that have failed so far. */
type Rules = { flags: string; caught: string[] };

const MOST_FAULTS = 20;
/** A form waits this long for the check. A proxy may hang up on a longer wait. */
const FORM_WAIT_MS = 45 * SECOND;

/** By problem id. `basis` differs whenever an edit calls for a new check. */
const latestChecks = perJudge(() => new Map<number, { basis: string; check: ProgramCheck }>());

function wholeMessage({ message, causes }: Refusal): string {
  return [message, ...causes].join('\n');
}

async function tryPersonal(judge: Judge, problem: Problem, testcase: Testcase, rules: Rules): Promise<Trial> {
  const generate = (seed: string): ReturnType<typeof generateInput> =>
    generateInput(judge, problem, seed, JSON.parse(`${testcase.recipe}`));
  const { input, expected } = await generate(TRIAL_SEED);
  const job = { input: input.data, expected: expected.data, ...rules };
  const rehearsal = await runSolver(judge, problem.solver, 'rehearse', laneFor(input.size, 'bulk'), () => job);
  const [same, other] = [await generate(TRIAL_SEED), await generate(`another ${TRIAL_SEED}`)];
  let generatorFault: string | undefined;
  if (other.input.hash === input.hash) generatorFault = 'Two seeds gave the same input, so students would share it.';
  if (same.input.hash !== input.hash)
    generatorFault = 'One seed gave two different inputs. The generator must take all its chance from the seed.';
  return { testcase, generatorFault, ...rehearsal };
}

async function tryTestcase(judge: Judge, problem: Problem, testcase: Variant, caught: string[]): Promise<Trial> {
  const rules = { flags: flagsFor(testcase, problem), caught };
  try {
    if (testcase.recipe) return await tryPersonal(judge, problem, testcase, rules);
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof PoolFailure) throw error;
    return { testcase, generatorFault: wholeMessage(error) };
  }
  const { inputId, expectedId, size, expectedSize } = sharedVersion(judge, testcase, testcase.variant);
  const rehearsal = await runSolver(judge, problem.solver, 'rehearse', laneFor(size + expectedSize, 'bulk'), () => ({
    input: blobData(judge.db, inputId),
    expected: blobData(judge.db, expectedId),
    ...rules,
  }));
  // With no checker, an empty output is right only where the answer file says so.
  const hasChecker = programsOf(judge, problem.solver).some(({ role }) => role === 'checker');
  return { testcase, ...rehearsal, emptyEarns: rehearsal.emptyEarns && hasChecker };
}

/** Subtasks often share their testcases, and each is tried once. */
function distinctAmong(judge: Judge, testcases: Variant[]): [Variant, ...Variant[]][] {
  const contentOf = (testcase: Variant): string => {
    const { inputId, expectedId } = testcase.recipe
      ? { inputId: testcase.recipe, expectedId: 0 }
      : sharedVersion(judge, testcase, testcase.variant);
    return JSON.stringify([inputId, expectedId, testcase.use, checkerArguments(testcase.flags ?? '')]);
  };
  return [...Map.groupBy(testcases, contentOf).values()];
}

function findingsIn(judge: Judge, problem: Problem, trials: Trial[]): Outcome {
  const faults: string[] = [];
  const notes: string[] = [];
  // In a scored task the best known solution may well miss some inputs, whose answer files do not depend on it.
  const mayMiss = trials.some(({ scored }) => scored);
  for (const { testcase, generatorFault, invalid, unsolved, checkerFailure, emptyEarns } of trials) {
    const say = (list: string[], text: string | false | undefined): unknown =>
      text && list.push(`${testcase.name}: ${text}`);
    say(faults, generatorFault ?? invalid);
    say(mayMiss && !testcase.recipe ? notes : faults, unsolved);
    say(faults, checkerFailure && `An empty output gets no verdict. ${checkerFailure}`);
    say(faults, emptyEarns && testcase.use !== 'sample' && 'An empty output is accepted.');
  }
  const wrong = programsOf(judge, problem.solver).filter(({ role }) => role === 'wrong');
  const allTried = trials.length > 0 && trials.every(({ catches }) => catches);
  for (const program of allTried ? wrong : []) {
    if (!trials.some(({ catches }) => catches?.includes(stemOf(program))))
      faults.push(`The wrong solution ${program.name} passes every testcase. Add one that it fails, or remove it.`);
  }
  return { faults: faults.slice(0, MOST_FAULTS), notes: notes.slice(0, MOST_FAULTS) };
}

function testcasesToTry(judge: Judge, problem: Problem): Variant[] {
  return testcasesOf(judge, problem).flatMap((testcase) => (testcase.retired ? [] : byVariant(testcase)));
}

/** Tries a problem's programs, which need not be stored as its own yet. `tried` is told of each step, and may throw. */
export async function tryPrograms(
  judge: Judge,
  problem: Problem,
  tried?: (testcases: number) => void,
): Promise<Outcome> {
  const caught: string[] = [];
  const trials = await judge.pool.map(distinctAmong(judge, testcasesToTry(judge, problem)), async (alike) => {
    const trial = await tryTestcase(judge, problem, alike[0], caught);
    caught.push(...(trial.catches ?? []));
    tried?.(alike.length);
    return trial;
  });
  return findingsIn(judge, problem, trials);
}

/** The check of the problem as it is now. It is started if need be, and `again` starts it anew. */
export function programCheckOf(judge: Judge, problem: Problem, again = false): ProgramCheck {
  const testcases = testcasesToTry(judge, problem);
  const parts = testcases.map((one) => [
    one.name,
    one.use,
    one.flags,
    one.recipe ?? sharedVersion(judge, one, one.variant),
  ]);
  const basis = JSON.stringify([problem.solver, problem.flags, parts]);
  const latest = latestChecks(judge).get(problem.id);
  if (latest?.basis === basis && !(again && latest.check.result)) return latest.check;

  async function run(): Promise<void> {
    check.result = await tryPrograms(judge, problem, (count) => {
      // An edit has overtaken this check, so the rest of it is skipped.
      if (latestChecks(judge).get(problem.id)?.check !== check) throw new Refusal('The problem was edited meanwhile.');
      check.done += count;
    });
  }
  const finished = Promise.resolve()
    .then(run)
    .catch((error: Error) => {
      if (!(error instanceof Refusal)) console.error('Checking the programs failed:', error);
      check.result = { faults: [error instanceof Refusal ? wholeMessage(error) : 'The check failed.'], notes: [] };
    });
  const check: ProgramCheck = { done: 0, total: testcases.length, finished };
  latestChecks(judge).set(problem.id, { basis, check });
  return check;
}

export function waitFor({ finished }: { finished: Promise<void> }, ms: number): Promise<void> {
  return Promise.race([finished, sleep(ms, undefined, { ref: false })]);
}

/** Refuses unless the programs of each problem pass their check. */
export async function requireSoundPrograms(judge: Judge, problems: Problem[], field: string): Promise<void> {
  const withPrograms = problems.filter(({ solver }) => programsOf(judge, solver).length > 0);
  if (withPrograms.length > 0) requireSandbox(judge);
  const checks = withPrograms.map((problem) => ({ problem, check: programCheckOf(judge, problem) }));
  await Promise.all(checks.map(({ check }) => waitFor(check, FORM_WAIT_MS)));
  for (const { problem, check } of checks) {
    const [subject, causes] = [`The programs of ${problem.title}`, check.result?.faults];
    if (!causes)
      throw new Refusal(`${subject} are still being checked. Its Programs tab shows how far.`, { status: 409, field });
    if (causes.length > 0)
      throw new Refusal(`${subject} fail their check. Mend this on its Programs tab.`, { status: 422, field, causes });
  }
}

/**
 * Refuses unless the programs of the problems that a plan adds to a round pass their check.
 * That can take a while, so read the round and the plan again afterwards.
 */
export function requireSoundPlan(judge: Judge, plan: RoundPlan, round?: Round): Promise<void> {
  const set = round ? sheetsOf(judge, round).map(({ problem }) => problem.id) : [];
  const added = plan.problems.flatMap(({ problem }) => (set.includes(problem.id) ? [] : problem));
  return requireSoundPrograms(judge, added, 'problems');
}

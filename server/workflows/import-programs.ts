// The programs and recipes of a package that is being imported. What the problem cannot do without refuses the package
// when it fails. Any other program that does not work is left out, with a note.

import { type Program, titleOf } from '../../solvers/programs/program.js';
import { flagsFor } from '../../solvers/words/flags.js';
import { keyOf } from '../files/conventions.js';
import { testcaseNameFault } from '../files/testcase-name.js';
import type { Judge } from '../judge.js';
import { LIMITS } from '../limits.js';
import type { PackageTestcase, ProblemPackage } from '../packages/package.js';
import { laneFor, ProgramRefusal } from '../pool.js';
import type { Problem } from '../problems/problems.js';
import { buildProgram, requireSandbox, runSolver, storePrograms } from '../problems/programs.js';
import { Refusal } from '../refusal.js';
import { sandboxFault } from '../sandbox/readiness.js';
import { derivedSecret } from '../settings.js';
import { type Candidate, generateContent } from '../testcases/prepare.js';

/** A program that fails on this many testcases in a row is taken to be broken, as one in Python 2 is. */
const TRIED_TESTCASES = 3;

/** Why a validator or solution works on none of the first testcases, if it does not. */
async function faultOnTestcases(
  judge: Judge,
  program: Program,
  { testcases, flags }: ProblemPackage,
): Promise<string | undefined> {
  const solver = storePrograms(judge, [program]);
  const prepare = async ({ input, flags: own }: PackageTestcase): Promise<object> =>
    runSolver(judge, solver, 'prepareUpload', laneFor(input.size, 'bulk'), async () => ({
      maxBytes: LIMITS.fileBytes,
      rules: { flags: flagsFor({ flags: own }, { flags }), strict: false },
      input: await input.read(),
      // Without an answer, the solution is run.
      answer: program.role === 'solution' ? undefined : new Uint8Array(),
    }));
  let fault: string | undefined;
  for (const testcase of testcases.slice(0, TRIED_TESTCASES)) {
    const preparation = await prepare(testcase);
    if (!('fault' in preparation)) return undefined;
    fault ??= `${testcase.input.name}: ${preparation.fault}`;
  }
  return fault;
}

async function faultOf(judge: Judge, program: Program, found: ProblemPackage): Promise<string | undefined> {
  try {
    await buildProgram(judge, program);
  } catch (error) {
    if (error instanceof ProgramRefusal) return error.report;
    throw error;
  }
  return ['validator', 'solution'].includes(program.role) ? faultOnTestcases(judge, program, found) : undefined;
}

/** Builds the programs, and gives the solver that they make. */
export async function adoptPrograms(judge: Judge, found: ProblemPackage): Promise<{ solver: string; notes: string[] }> {
  const { programs, recipes, testcases } = found;
  const needsSolution = recipes.length > 0 || testcases.some(({ answer }) => !answer);
  const isNeeded = ({ role }: Program): boolean =>
    role === 'checker' || (role === 'generator' && recipes.length > 0) || (role === 'solution' && needsSolution);
  if (programs.some(isNeeded)) requireSandbox(judge);
  const noSandbox = programs.length > 0 && judge.pool.sandbox && sandboxFault();
  if (noSandbox) {
    const note = `Its programs are left out, which changes no verdict. This judge cannot run them: ${noSandbox}`;
    return { solver: storePrograms(judge, []), notes: [note] };
  }

  const notes: string[] = [];
  async function firstThatWorks(choices: Program[]): Promise<Program | []> {
    const faults: string[] = [];
    for (const program of choices) {
      const fault = await faultOf(judge, program, found);
      if (!fault) return program;
      faults.push(fault);
    }
    const [[first], [fault = '']] = [choices, faults];
    if (first && isNeeded(first)) throw new Refusal(fault, { status: 422 });
    if (first) notes.push(`The ${titleOf(first)} does not work here, so it is left out. ${fault.slice(0, 600)}`);
    return [];
  }
  const solutions = programs.filter(({ role }) => role === 'solution');
  const others = programs.filter(({ role }) => role !== 'solution');
  if (others.length >= LIMITS.programs) throw new Refusal(`A problem can have at most ${LIMITS.programs} programs.`);
  const kept = (await judge.pool.map([solutions, ...others.map((program) => [program])], firstThatWorks)).flat();
  const solution = kept.find(({ role }) => role === 'solution');
  if (solution && solutions.length > 1) notes.push(`A problem has one solution here, and ${solution.name} is kept.`);
  return { solver: storePrograms(judge, kept), notes };
}

/** `others` with the testcases that the package's generators make, each in its place. */
export async function withRecipes(
  judge: Judge,
  problem: Pick<Problem, 'slug' | 'solver' | 'flags'>,
  { recipes }: ProblemPackage,
  others: Candidate[],
): Promise<Candidate[]> {
  const taken = new Set(others.map(({ name }) => keyOf(name)));
  for (const { name } of recipes) {
    const fault = taken.has(keyOf(name)) ? 'Another testcase has that name.' : testcaseNameFault(name);
    if (fault) throw new Refusal(`generators/testcases.yaml, "${name}": ${fault}`);
    taken.add(keyOf(name));
  }
  const made = await judge.pool.map(recipes, async (recipe): Promise<Candidate> => {
    const { name, points, personal, command, keptForRounds, group } = recipe;
    const seed = derivedSecret(judge, 'recipe', problem.slug, name);
    return {
      name,
      points,
      // A group has one rule, which is that of its first testcase.
      group: group && [...others, ...recipes].find((one) => one.group?.name === group.name)?.group,
      use: keptForRounds ? 'rounds' : 'practice',
      ...(await generateContent(judge, problem, { recipe: { command }, personal, seed })),
    };
  });
  const all = [...others];
  for (const [at, candidate] of made.entries()) all.splice((recipes[at]?.position ?? Infinity) - 1, 0, candidate);
  return all;
}

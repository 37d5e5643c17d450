import { decode } from '../decode.js';
import { inputKey, OFTEN_READ, type Packed, pack, sha256, unpackText } from '../packed.js';
import { solverNamed, tutorNamed } from '../registry.js';
import { countLineBreaks } from '../scanner.js';
import {
  type CheckRules,
  type CommandRecipe,
  InputError,
  ProgramFailure,
  type Recipe,
  type Solver,
  type Tidied,
} from '../solver.js';
import { placeOf } from '../wording.js';
import { withLineFeeds } from '../words/line-ends.js';
import { unreadable } from './unreadable.js';

export interface Solved {
  expected: Packed;
  fingerprint: string | null;
  /** The `solutionId` of the solver that made the answer, or empty if it had none. Null for an answer file. */
  solvedBy: string | null;
}

/** An input that is ready to be stored as a version. */
export interface Prepared extends Solved {
  input: Packed;
  inputKey: string;
  cases: number;
  notes: string[];
}

export type Preparation = Prepared | { fault: string; file: 'input' | 'answer' };

interface Job {
  solver: string;
  maxBytes: number;
}

export function fingerprintOf(solver: Solver, output: string): string | null {
  const text = solver.fingerprint(output);
  return text === undefined ? null : sha256(text);
}

async function solved(solver: Solver, expected: string, fromFile: boolean): Promise<Solved> {
  const solvedBy = fromFile ? null : (solver.solutionId ?? '');
  return { expected: await pack(Buffer.from(expected)), fingerprint: fingerprintOf(solver, expected), solvedBy };
}

async function prepared(job: Job, tidied: Tidied, expected: string, fromFile = false): Promise<Preparation> {
  const limit = `the limit of ${job.maxBytes / 2 ** 20} MiB`;
  const input = Buffer.from(tidied.input);
  if (input.length > job.maxBytes) return { file: 'input', fault: `the input is over ${limit}.` };
  // The largest form in which a right output can arrive: PowerShell 5 writes UTF-16 with a byte-order mark and CRLF.
  if (2 * (1 + expected.length + countLineBreaks(expected, 0, expected.length)) > job.maxBytes) {
    return { file: 'input', fault: `its expected output, saved as UTF-16 with CRLF, would be over ${limit}.` };
  }
  const [packed, result] = await Promise.all([
    pack(input, OFTEN_READ),
    solved(solverNamed(job.solver), expected, fromFile),
  ]);
  return { ...result, input: packed, inputKey: inputKey(tidied.input), cases: tidied.cases, notes: tidied.notes };
}

/** An answer file is judged against the input as it was read, since tidying may change the names that it repeats. */
function answerFault(
  solver: Solver,
  rules: CheckRules,
  input: string,
  expected: string,
  answer: string,
): string | undefined {
  // Where the file is what outputs are judged by, it need not be an output itself.
  if (withLineFeeds(answer) === expected) return undefined;
  const check = solver.check({ input, expected, output: answer, flags: rules.flags, strict: false });
  if (check.verdict !== 'wrong-answer') return undefined;
  const place = placeOf(check).toLowerCase();
  return `it parts from the reference solver at ${place}. ${check.message}\nThe file has:\n${check.found}\nThe solver has:\n${check.expected}`;
}

export async function prepareUpload(
  job: Job & { rules: CheckRules; input: Uint8Array; answer: Uint8Array | undefined },
): Promise<Preparation> {
  const solver = solverNamed(job.solver);
  const input = decode(job.input);
  const answer = job.answer && decode(job.answer);
  try {
    // Stray bytes in a part that tidying drops do no harm, so it is the tidied text that must be Unicode.
    const tidied = solver.tidy(input, job.rules.flags);
    const garbled = unreadable(job.input, tidied.input);
    if (garbled) return { file: 'input', fault: garbled };
    const expected = solver.solve(tidied.input, answer);
    if (job.answer && answer !== undefined) {
      const asRead = tidied.input === input ? expected : solver.solve(input, answer);
      const fault = unreadable(job.answer, answer) ?? answerFault(solver, job.rules, input, asRead, answer);
      if (fault) return { file: 'answer', fault };
    }
    return await prepared(job, tidied, expected, answer !== undefined);
  } catch (error) {
    if (error instanceof InputError || error instanceof ProgramFailure)
      return { file: 'input', fault: unreadable(job.input, '') ?? error.message };
    throw error;
  }
}

/** Nobody sent this input, so what is wrong with it is a fault of the problem's programs. */
function blamingPrograms<Result>(work: () => Result, fault: (error: InputError) => string): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new ProgramFailure(fault(error)) : error;
  }
}

function prepareByCommand(
  job: Job & { seed: string; flags: string },
  { command }: CommandRecipe,
): Promise<Preparation> {
  const { generate, tidy, solve } = solverNamed(job.solver);
  if (!generate) throw new ProgramFailure('This problem has no generator.');
  const tidied = blamingPrograms(
    () => tidy(generate(job.seed, command), job.flags),
    ({ message }) => `"${command}" gave a bad input. ${message}`,
  );
  const expected = blamingPrograms(
    () => solve(tidied.input),
    () => 'A generated input needs a solution, or a checker that needs no answer. Add one first.',
  );
  return prepared(job, tidied, expected);
}

export function prepareGenerated(
  job: Job & { seed: string; recipe: Recipe | CommandRecipe; flags: string },
): Promise<Preparation> {
  const { seed, recipe } = job;
  if ('command' in recipe) return prepareByCommand(job, recipe);
  const input = tutorNamed(job.solver).generate(seed, recipe);
  return prepared(job, { input, cases: recipe.cases, notes: [] }, solverNamed(job.solver).solve(input));
}

export function prepareTraps(job: Job & { seed: string; mistakes: string[] }): Promise<Preparation> {
  const solver = solverNamed(job.solver);
  const tidied = solver.tidy(tutorNamed(job.solver).generateTraps(job.seed, job.mistakes));
  return prepared(job, tidied, solver.solve(tidied.input));
}

/** Solves a stored input with today's solver. With no `expected`, the stored answer is to be made anew. */
export function solveAgain(job: { solver: string; input: Uint8Array; expected?: Uint8Array }): Promise<Solved> {
  const solver = solverNamed(job.solver);
  const answer = job.expected && unpackText(job.expected);
  return solved(solver, solver.solve(unpackText(job.input), answer), answer !== undefined);
}

export function catches(job: { solver: string; input: Uint8Array; expected: Uint8Array; flags: string }): string[] {
  const { wrongSolutions } = solverNamed(job.solver);
  const input = unpackText(job.input);
  if (!wrongSolutions) return tutorNamed(job.solver).catches(input);
  return wrongSolutions.catches(input, { expected: unpackText(job.expected), flags: job.flags });
}

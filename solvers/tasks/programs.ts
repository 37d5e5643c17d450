// The tasks that only a solver made of programs has.
import { unpackText } from '../packed.js';
import { solverNamed } from '../registry.js';
import { type Attempt, type Check, type Image, InputError, ProgramFailure } from '../solver.js';

/** Its files are gzipped. */
interface TestcaseJob {
  solver: string;
  input: Uint8Array;
  expected: Uint8Array;
  flags: string;
}

function attemptOf({ input, expected, flags }: TestcaseJob, output: string): Attempt {
  return { input: unpackText(input), expected: unpackText(expected), output, flags, strict: false };
}

export function build(job: { solver: string }): void {
  solverNamed(job.solver).build?.();
}

export function illustrate(job: TestcaseJob & { output: Uint8Array; viewer: 'student' | 'admin' }): Image | undefined {
  return solverNamed(job.solver).illustrate?.(attemptOf(job, unpackText(job.output)), job.viewer);
}

/** How a problem's programs behave on one testcase. Each text says what went wrong. */
export interface Rehearsal {
  invalid?: string;
  /** The solution crashed, or its output was not accepted. */
  unsolved?: string;
  /** Whether the checker gave the solution's output a score. */
  scored: boolean;
  /** The checker crashed on an empty output. */
  checkerFailure?: string;
  emptyEarns: boolean;
  catches: string[];
}

function orFailure<Result>(run: () => Result): Result | string {
  try {
    return run();
  } catch (error) {
    if (error instanceof ProgramFailure || error instanceof InputError) return error.message;
    throw error;
  }
}

function rejection(check: Check | string | undefined): string | undefined {
  if (typeof check !== 'object') return check;
  if (check.verdict === 'accepted') return undefined;
  const staffMessage = 'staffMessage' in check && check.staffMessage;
  return ["The solution's output is not accepted.", check.message, staffMessage].filter(Boolean).join('\n');
}

/** The wrong solutions in `caught` have failed elsewhere, and are not run. */
export function rehearse(job: TestcaseJob & { caught: string[] }): Rehearsal {
  const solver = solverNamed(job.solver);
  const attempt = attemptOf(job, '');
  const tidied = orFailure(() => solver.tidy(attempt.input, job.flags));
  const solved = solver.solutionId
    ? orFailure(() => solver.check({ ...attempt, output: solver.solve(attempt.input) }))
    : undefined;
  const empty = orFailure(() => solver.check(attempt));
  return {
    invalid: typeof tidied === 'string' ? tidied : undefined,
    unsolved: rejection(solved),
    scored: typeof solved === 'object' && solved.verdict === 'accepted' && solved.score !== undefined,
    checkerFailure: typeof empty === 'string' ? empty : undefined,
    emptyEarns: typeof empty === 'object' && empty.verdict === 'accepted' && empty.score !== 0,
    catches: solver.wrongSolutions?.catches(attempt.input, attempt, job.caught) ?? [],
  };
}

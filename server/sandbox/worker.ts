// The pool's entry point: the solvers' tasks, and a way to run any of them with a problem's own programs.
import { workerData } from 'node:worker_threads';
import { programsSolver } from '../../solvers/programs/index.js';
import { withSolver } from '../../solvers/registry.js';
import { ProgramFailure, type Solver } from '../../solvers/solver.js';
import * as tasks from '../../solvers/worker.js';
import { createHost } from './host.js';
import { type ProgramSet, unpackPrograms } from './program-set.js';

export * from '../../solvers/worker.js';

/** An error loses its class on the way to the main thread, so a program's failure goes as a value. */
export type ProgramsOutcome = { result: unknown } | { failure: string };

const TASKS = { ...tasks };
const KEPT_SOLVERS = 8;
const kept = new Map<string, Solver>();

function solverFor(programs: ProgramSet): Solver {
  if (kept.size > KEPT_SOLVERS) kept.clear();
  return kept.getOrInsertComputed(programs.solver, () =>
    programsSolver(unpackPrograms(programs), createHost(workerData)),
  );
}

export async function withPrograms(task: {
  name: keyof typeof tasks;
  job: never;
  programs: ProgramSet;
}): Promise<ProgramsOutcome> {
  const { name, job, programs } = task;
  try {
    return { result: await withSolver(programs.solver, solverFor(programs), () => TASKS[name](job)) };
  } catch (error) {
    if (error instanceof ProgramFailure) return { failure: error.message };
    throw error;
  }
}

import { abbott } from './mazes/abbott/index.js';
import { monocycle } from './mazes/monocycle/index.js';
import type { Artist, Solver, Tutor } from './solver.js';
import { words } from './words/index.js';

export const solvers: Readonly<Record<string, Solver>> = {
  abbott,
  monocycle,
  words,
};

const lent = new Map<string, Solver>();

export function solverNamed(name: string): Solver {
  const solver = Object.hasOwn(solvers, name) ? solvers[name] : lent.get(name);
  if (!solver) throw new Error(`There is no solver named "${name}".`);
  return solver;
}

/** Lets a task find a solver that is not built in. */
export async function withSolver<Result>(name: string, solver: Solver, task: () => Result): Promise<Result> {
  lent.set(name, solver);
  try {
    return await task();
  } finally {
    lent.delete(name);
  }
}

/** The solver of every problem that has no programs of its own and is not built in. */
export const ANSWER_FILE_SOLVER = 'words';

export function tutorNamed(name: string): Tutor {
  const { tutor } = solverNamed(name);
  if (!tutor) throw new Error(`The solver "${name}" has no tutor.`);
  return tutor;
}

export function artistNamed(name: string): Artist {
  const { artist } = solverNamed(name);
  if (!artist) throw new Error(`The solver "${name}" has no artist.`);
  return artist;
}

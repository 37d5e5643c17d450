import { abbott } from './mazes/abbott/index.js';
import { monocycle } from './mazes/monocycle/index.js';
import type { Artist, Solver, Tutor } from './solver.js';
import { words } from './words/index.js';

export const solvers: Readonly<Record<string, Solver>> = {
  abbott,
  monocycle,
  words,
};

export function solverNamed(name: string): Solver {
  if (!Object.hasOwn(solvers, name)) throw new Error(`There is no solver named "${name}".`);
  return solvers[name]!;
}

/** The solver of every problem that an admin creates or imports. */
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

import { abbott } from './abbott/index.js';
import { monocycle } from './monocycle/index.js';
import type { Solver } from './solver.js';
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

import { abbott } from './abbott/index.js';
import { monocycle } from './monocycle/index.js';
import type { Solver } from './solver.js';

export const solvers: Readonly<Record<string, Solver>> = {
  abbott,
  monocycle,
};

export function solverNamed(name: string): Solver {
  if (!Object.hasOwn(solvers, name)) throw new Error(`There is no solver named "${name}".`);
  return solvers[name]!;
}

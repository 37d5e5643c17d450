import type { Solver } from '../solver.js';
import { tidy } from '../tidying.js';
import { check, fingerprint } from './check.js';
import { artist } from './draw.js';
import { solve } from './solve.js';
import { inputFormat } from './write.js';

export const monocycle: Solver = {
  tidy: (input) => tidy(inputFormat, input),
  solve,
  check,
  fingerprint,
  artist,
};

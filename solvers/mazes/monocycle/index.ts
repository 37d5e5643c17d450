import type { Solver } from '../../solver.js';
import { tidy } from '../tidying.js';
import { makeTutor } from '../tutor.js';
import { check, fingerprint } from './check.js';
import { artist } from './draw.js';
import { generators } from './generate.js';
import { catalogue } from './mistakes.js';
import { solve } from './solve.js';
import { inputFormat } from './write.js';

export const monocycle: Solver = {
  tidy: (input) => tidy(inputFormat, input),
  solve,
  check,
  fingerprint,
  tutor: makeTutor(catalogue, generators),
  artist,
};

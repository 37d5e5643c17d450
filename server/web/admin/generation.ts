// The form on which an admin describes a generated input.

import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { SEED } from '../../../solvers/programs/index.js';
import type { Store } from '../../judge.js';
import { LIMITS } from '../../limits.js';
import type { Problem } from '../../problems/problems.js';
import { programsOf } from '../../problems/programs.js';
import { type Generation, tutorOf } from '../../testcases/prepare.js';
import { choice, optionalText, parse, text, whole } from '../fields.js';

const RECIPE = z.object({
  cases: whole('The number of cases', 1, LIMITS.generatedCases),
  minSize: whole('The smallest size', 1, 1000),
  maxSize: whole('The largest size', 1, 1000),
  style: choice('The style', ['random', 'corners']).default('random'),
  seed: optionalText('The seed', 200),
});

const COMMAND = z.object({ command: text('The command', 500), seed: RECIPE.shape.seed });

export function defaultRecipe(
  store: Store,
  problem: Problem,
): Partial<z.output<typeof RECIPE> & z.output<typeof COMMAND>> {
  const generator = programsOf(store, problem.solver).find(({ role }) => role === 'generator');
  if (generator) return { command: `${generator.name} ${SEED}` };
  const { lab, max } = tutorOf(store, problem).sizes;
  return { cases: LIMITS.personalCases.min, minSize: lab + 1, maxSize: max };
}

export function parseGeneration(fields: object, personal: boolean): Generation {
  const { seed, ...recipe } = 'command' in fields ? parse(COMMAND, fields) : parse(RECIPE, fields);
  return { recipe, personal, seed: seed.trim() || randomBytes(16).toString('hex') };
}

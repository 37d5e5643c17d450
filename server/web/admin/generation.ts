// The form on which an admin describes a generated input.
import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { LIMITS } from '../../limits.js';
import type { Problem } from '../../problems/problems.js';
import { type Generation, tutorOf } from '../../testcases/prepare.js';
import { choice, optionalText, parse, whole } from '../fields.js';

const RECIPE = z.object({
  cases: whole('The number of cases', 1, LIMITS.generatedCases),
  minSize: whole('The smallest size', 1, 1000),
  maxSize: whole('The largest size', 1, 1000),
  style: choice('The style', ['random', 'corners']).default('random'),
  seed: optionalText('The seed', 200),
});

export function defaultRecipe(problem: Problem): object {
  const { lab, max } = tutorOf(problem).sizes;
  return { cases: LIMITS.personalCases.min, minSize: lab + 1, maxSize: max };
}

export function parseGeneration(fields: object, personal: boolean): Generation {
  const { seed, ...recipe } = parse(RECIPE, fields);
  return { recipe, personal, seed: seed.trim() || randomBytes(16).toString('hex') };
}

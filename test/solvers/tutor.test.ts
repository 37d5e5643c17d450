import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../solvers/random.js';
import { solverNamed } from '../../solvers/registry.js';
import type { Recipe } from '../../solvers/solver.js';
import * as abbott from './abbott/programs.js';
import { attemptOf, mutate } from './attempts.js';
import * as monocycle from './monocycle/programs.js';

const NEVER_NAMED = 'first-state-unmarked';
/** The naming rates in the docs come from a run with more seeds. */
const NAMING_SEEDS = Number(process.env.OUTJUDGE_NAMING_SEEDS ?? 3);

describe.each([
  ['abbott', abbott],
  ['monocycle', monocycle],
])('the tutor of %s', (name, programs) => {
  const solver = solverNamed(name);
  const tutor = solver.tutor!;
  const { lab, max } = tutor.sizes;
  const ids = tutor.mistakes.map(({ id }) => id);
  const small: Recipe = { cases: 200, minSize: lab + 1, maxSize: lab + 3, style: 'random' };
  const corners: Recipe = { cases: 200, minSize: 1, maxSize: max, style: 'corners' };
  const large: Recipe = { cases: 200, minSize: max - 2, maxSize: max, style: 'random' };
  const input = tutor.generate('tutor', small);

  it('generates the same tidy input from the same seed', () => {
    expect(tutor.generate('tutor', small)).toBe(input);
    expect(solver.tidy(input)).toEqual({ input, cases: 200, notes: [] });
  });

  it('keeps to the sizes of the recipe', () => {
    const sixty = tutor.generate('sizes', { ...small, cases: 60 });
    const sizes = Array.from({ length: 60 }, (_, index) => tutor.extractCase(sixty, index + 1).size);
    expect(new Set(sizes)).toEqual(new Set([lab + 1, lab + 2, lab + 3]));
  });

  it('generates one solvable case of any size for the lab', () => {
    for (let size = 2; size <= max; size++) {
      const one = tutor.generate(`lab${size}`, { cases: 1, minSize: size, maxSize: size, style: 'random' });
      expect(tutor.extractCase(one, 1)).toEqual({ input: one, size, cases: 1 });
      expect(solver.solve(one)).toMatch(/\(|sec/);
    }
  });

  it.each([small, corners, large])('catches every mistake for every seed with sizes $minSize to $maxSize', (recipe) => {
    const inputs = Array.from({ length: 10 }, (_, seed) => tutor.generate(`${seed}`, recipe));
    for (const generated of inputs) expect(tutor.catches(generated)).toEqual(ids);
    expect(new Set(inputs.map((generated) => solver.fingerprint(solver.solve(generated)))).size).toBe(inputs.length);
  });

  it.each(tutor.mistakes)(
    'shows $id on its example and its traps, for programs written apart too',
    ({ id, example }) => {
      expect(solver.tidy(example)).toMatchObject({ cases: 1, notes: [] });
      for (const trap of [example, ...['a', 'b', 'c'].map((seed) => tutor.generateTraps(seed, [id]))]) {
        expect(tutor.catches(trap)).toContain(id);
        const outputs = [
          tutor.mistakenOutput(id, trap),
          ...programs.ORDERS.map((order) => programs.run(trap, id, order)),
        ];
        for (const output of outputs)
          expect(solver.check(attemptOf(solver, trap, output)).verdict).toBe('wrong-answer');
      }
    },
  );

  it('does not claim to catch a mistake that passes', () => {
    for (const { example } of tutor.mistakes) {
      const passing = ids.filter((id) => programs.run(example, id) === solver.solve(example));
      expect(tutor.catches(example).filter((id) => passing.includes(id))).toEqual([]);
    }
  });

  it('names at least 95% of the mistakes of programs written apart', () => {
    const named: boolean[] = [];
    for (let seed = 0; seed < NAMING_SEEDS; seed++) {
      const generated = tutor.generate(`naming${seed}`, small);
      for (const [index, id] of ids.filter((other) => other !== NEVER_NAMED).entries()) {
        const output = programs.run(generated, id, programs.ORDERS[(seed + index) % programs.ORDERS.length]);
        named.push(tutor.diagnose(attemptOf(solver, generated, output)).join() === id);
      }
    }
    expect(named.filter(Boolean).length / named.length).toBeGreaterThanOrEqual(0.95);
  });

  it('names no mistake for a right output, or one damaged at random', () => {
    const random = seededRandom('damage');
    const right = attemptOf(solver, input, programs.run(input, '', programs.ORDERS[1]));
    expect(tutor.diagnose(right)).toEqual([]);
    for (let count = 0; count < 30 * NAMING_SEEDS; count++) {
      expect(tutor.diagnose({ ...right, output: mutate(random, mutate(random, right.output)) })).toEqual([]);
    }
  });

  it('names no mistake for a mistaken output that is cut short or has junk', () => {
    const output = tutor.mistakenOutput(ids[0]!, input);
    expect(tutor.diagnose(attemptOf(solver, input, output))).toEqual([ids[0]]);
    expect(tutor.diagnose(attemptOf(solver, input, output.slice(0, output.length / 2)))).toEqual([]);
    expect(tutor.diagnose(attemptOf(solver, input, `${output}done\n`))).toEqual([]);
  });

  it('diagnoses 4,000 cases and declines more', () => {
    const diagnoses = [4000, 4001].map((cases) => {
      const many = tutor.generate('many', { cases, minSize: 2, maxSize: 4, style: 'random' });
      return tutor.diagnose(attemptOf(solver, many, tutor.mistakenOutput(ids[0]!, many)));
    });
    expect(diagnoses).toEqual([[ids[0]], []]);
  });
});

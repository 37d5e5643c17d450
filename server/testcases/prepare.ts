// From an admin's files or recipe to testcases that are ready to be stored. All the work is done in the pool.

import { buffer } from 'node:stream/consumers';
import { SEED } from '../../solvers/programs/index.js';
import type { CommandRecipe, Recipe, Tutor } from '../../solvers/solver.js';
import type { Preparation, Prepared, Solved } from '../../solvers/tasks/prepare.js';
import { flagsFor } from '../../solvers/words/flags.js';
import { pairTestcaseFiles, type TestcaseFiles } from '../files/pair-testcases.js';
import type { Upload } from '../files/upload.js';
import type { Judge, Store } from '../judge.js';
import { LIMITS } from '../limits.js';
import { laneFor } from '../pool.js';
import type { Problem } from '../problems/problems.js';
import { abilitiesOf, runSolver } from '../problems/programs.js';
import { Refusal } from '../refusal.js';
import { blobData, blobStream } from '../storage/blobs.js';
import type { GroupRule, Testcase, Use } from './testcases.js';
import type { Version } from './versions.js';

export const DEFAULT_POINTS = 10;
/** For an input that only shows whether a recipe works. */
export const TRIAL_SEED = 'trial';

export interface Content {
  /** The input and its answer. With `recipe` it is only a trial of that, and with `variants` the first of them. */
  prepared: Prepared;
  variants?: Prepared[];
  recipe?: Recipe | CommandRecipe;
}

export interface Candidate extends Content {
  name: string;
  use: Use;
  /** In a group, its share of the group's points. */
  points: number;
  group?: { name: string; rule: GroupRule };
  flags?: string;
  file?: string;
}

export interface Generation {
  recipe: Recipe | CommandRecipe;
  seed: string;
  personal: boolean;
}

type Solvable = Pick<Problem, 'solver' | 'flags'>;

export function tutorOf(store: Store, problem: Pick<Problem, 'solver'>): Tutor {
  const { tutor } = abilitiesOf(store, problem.solver);
  if (!tutor)
    throw new Refusal('This problem has no generator, no lab and no list of mistakes.', {
      status: 404,
    });
  return tutor;
}

export function badFiles(causes: string[]): Refusal {
  return new Refusal('Nothing was stored. Mend these files and send them again.', {
    status: 422,
    field: 'files',
    causes,
  });
}

/** Reports every bad file at once, after the faults that the caller has already found. */
export async function prepareFiles(
  judge: Judge,
  { solver, flags }: Solvable,
  testcases: (TestcaseFiles & Partial<Pick<Candidate, 'points' | 'group' | 'flags'>> & { keptForRounds?: boolean })[],
  defaults: { use: Use; points: number },
  knownFaults: string[] = [],
): Promise<Candidate[]> {
  const results = await judge.pool.map(testcases, async (files): Promise<Candidate | string> => {
    const lane = laneFor(files.input.size + (files.answer?.size ?? 0), 'bulk');
    const prepared = await runSolver(judge, solver, 'prepareUpload', lane, async () => ({
      maxBytes: LIMITS.fileBytes,
      rules: { flags: flagsFor(files, { flags }), strict: false },
      input: await files.input.read(),
      answer: await files.answer?.read(),
    }));
    if ('fault' in prepared) return `${files[prepared.file]?.name}: ${prepared.fault}`;
    const use = files.sample ? 'sample' : files.keptForRounds ? 'rounds' : defaults.use;
    const points = use === 'sample' ? 0 : (files.points ?? defaults.points);
    return { name: files.name, use, points, group: files.group, flags: files.flags, file: files.input.name, prepared };
  });
  const faults = [...knownFaults, ...results.filter((result) => typeof result === 'string')];
  if (faults.length > 0) throw badFiles(faults);
  return results.filter((result) => typeof result !== 'string');
}

/** The inputs that the content gives out, unless they are generated for each user. */
export function inputsOf({ prepared, variants, recipe }: Partial<Content>): Prepared[] {
  return recipe || !prepared ? [] : (variants ?? [prepared]);
}

/** Joins inputs into one testcase, of which each user is dealt one. */
export function asVariants(candidates: Candidate[]): Candidate {
  const [first, second] = candidates;
  if (!first || !second) throw new Refusal('Variants need two inputs or more.', { field: 'files' });
  const faults = [...Map.groupBy(candidates, ({ prepared }) => prepared.inputKey).values()].flatMap((same) =>
    same.length > 1 ? `${same.map(({ file }) => file).join(' and ')} are the same input.` : [],
  );
  for (const { use, file } of candidates) if (use === 'sample') faults.push(`${file}: a sample cannot be a variant.`);
  if (faults.length > 0) throw badFiles(faults);
  return { ...first, file: `${candidates.length} variants`, variants: candidates.map(({ prepared }) => prepared) };
}

export async function prepareReplacement(
  judge: Judge,
  problem: Solvable,
  testcase: Testcase,
  uploads: Upload[],
): Promise<Content> {
  const { pairs, faults } = pairTestcaseFiles(uploads);
  const contents = await prepareFiles(
    judge,
    { ...problem, flags: flagsFor(testcase, problem) },
    pairs,
    testcase,
    faults,
  );
  if (testcase.inputKeys.length > 1) return asVariants(contents);
  const [content, another] = contents;
  if (!content || another) throw new Refusal('Send one input, with its answer file if it has one.', { field: 'files' });
  return content;
}

/** Reads an answer file against an input that is already stored. */
export async function prepareAnswer(
  judge: Judge,
  problem: Solvable,
  version: Version,
  answer: Upload,
): Promise<Solved> {
  const input = { name: 'The input', size: version.size, read: () => buffer(blobStream(judge.db, version.inputId)) };
  const files = { name: '', input, answer, sample: false, flags: version.flags ?? undefined };
  const [candidate] = await prepareFiles(judge, problem, [files], { use: 'practice', points: 0 });
  return (candidate as Candidate).prepared;
}

export function generated(preparation: Preparation): Prepared {
  if ('fault' in preparation)
    throw new Refusal(`That is too large: ${preparation.fault}`, { status: 413, field: 'cases' });
  return preparation;
}

export async function generateInput(
  judge: Judge,
  { solver, flags }: Solvable,
  seed: string,
  recipe: Recipe | CommandRecipe,
): Promise<Prepared> {
  const lane = 'cases' in recipe && recipe.cases > LIMITS.personalCases.max ? 'bulk' : 'quick';
  const job = { seed, recipe, flags, maxBytes: LIMITS.fileBytes };
  return generated(await runSolver(judge, solver, 'prepareGenerated', lane, () => job));
}

/** Whether the version's answer was made by a solution that has since been replaced. */
export function hasOutdatedAnswer(
  store: Store,
  { solver }: Solvable,
  { solvedBy }: Pick<Version, 'solvedBy'>,
): boolean {
  const { solutionId } = abilitiesOf(store, solver);
  return solvedBy !== null && solutionId !== undefined && solvedBy !== solutionId;
}

/** The answer that the solver gives now. A problem with programs keeps its answer unless that is outdated. */
export function solveAgain(judge: Judge, rules: Solvable, version: Version): Promise<Solved> {
  return runSolver(judge, rules.solver, 'solveAgain', laneFor(version.size, 'bulk'), () => ({
    input: blobData(judge.db, version.inputId),
    expected: hasOutdatedAnswer(judge, rules, version) ? undefined : blobData(judge.db, version.expectedId),
  }));
}

function checkRecipe({ sizes }: Tutor, recipe: Recipe, personal: boolean): void {
  if (recipe.minSize < sizes.min || recipe.maxSize > sizes.max || recipe.minSize > recipe.maxSize) {
    throw new Refusal(`Sizes run from ${sizes.min} to ${sizes.max}, the smallest first.`, { field: 'minSize' });
  }
  const { min, max } = LIMITS.personalCases;
  if (personal && (recipe.cases < min || recipe.cases > max)) {
    throw new Refusal(
      `A personal testcase has from ${min} to ${max} cases, so that each input catches every mistake.`,
      { field: 'cases' },
    );
  }
  if (personal && recipe.maxSize <= sizes.lab) {
    throw new Refusal(`A personal testcase needs cases larger than ${sizes.lab}, since the lab answers those.`, {
      field: 'maxSize',
    });
  }
}

export async function generateContent(judge: Judge, problem: Solvable, generation: Generation): Promise<Content> {
  const { recipe, seed, personal } = generation;
  if ('cases' in recipe) checkRecipe(tutorOf(judge, problem), recipe, personal);
  else if (personal && !recipe.command.includes(SEED))
    throw new Refusal(`The command of a personal testcase needs ${SEED} in it.`, { field: 'command' });
  return { prepared: await generateInput(judge, problem, seed, recipe), recipe: personal ? recipe : undefined };
}

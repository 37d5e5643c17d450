import { z } from 'zod';
import { flagsFault } from '../../solvers/words/flags.js';
import { groupBy } from '../files/conventions.js';
import { pairTestcaseFiles } from '../files/pair-testcases.js';
import type { PackageTestcase } from './package.js';
import { flagsSchema, type PackageFiles, readYaml } from './package-files.js';

export interface ProblemRules {
  /** Flags from problem.yaml, which those of a group add to. */
  flags: string;
  legacy: boolean;
  scoring: boolean;
  fillConstants(text: string): string;
}

const TEST_DATA = /^data\/(?:sample|secret)\/(?:.*\/)?[^./][^/]*\.(?:in|ans|out)$/;
const SETTINGS = /^data\/(?:(?:sample|secret)\/.*|test_group|testdata)\.yaml$/;
const GROUP_SETTINGS = /\/(?:test_group|testdata)\.yaml$/;
const SECRET = 'data/secret/';
const DEFAULT_MAX_SCORE = 100;

const score = z.coerce.number().nonnegative();
const settingsSchema = z.object({
  output_validator_args: flagsSchema.optional(),
  output_validator_flags: flagsSchema.optional(),
  args: flagsSchema.optional(),
  max_score: z.union([z.literal('unbounded'), score]).optional(),
  accept_score: score.optional(),
  grader_flags: flagsSchema.optional(),
});
/** `of` is the group's folder with its slash, or the testcase's input. */
type Settings = z.infer<typeof settingsSchema> & { of: string };

/** The problem's flags, and the testcases by the paths of their inputs. */
export async function readTestcases(
  files: PackageFiles,
  rules: ProblemRules,
): Promise<{ flags: string; testcases: Map<string, PackageTestcase> }> {
  const settings = await readSettings(files, rules);
  const nearestFirst = (path: string): Settings[] =>
    settings.filter(({ of }) => of === path || (of.endsWith('/') && path.startsWith(of)));
  const flagsAt = (path: string): string => {
    const own = nearestFirst(path)
      .map(ownFlags)
      .find((flags) => flags !== undefined);
    return joinFlags(rules, own);
  };
  const flags = flagsAt(SECRET);

  const data = [...files.byPath].filter(([path]) => TEST_DATA.test(path));
  const { pairs, faults } = pairTestcaseFiles(data.map(([name, upload]) => ({ ...upload, name })));
  for (const fault of faults) files.faults.add(fault);
  const testcases = new Map<string, PackageTestcase>();
  for (const pair of pairs) {
    const path = pair.input.name;
    if (!pair.answer) files.faults.add(`${path} has no answer file.`);
    for (const file of [pair.input, pair.answer]) files.used.add(files.byPath.get(file?.name ?? '') ?? pair.input);
    const own = flagsAt(path);
    testcases.set(path, own === flags ? pair : { ...pair, flags: own });
  }

  const graded = rules.scoring ? [...testcases.values()].filter((testcase) => !testcase.sample) : [];
  const pools = new Map(graded.map((one) => [one, poolOf(one.input.name, nearestFirst(one.input.name), rules)]));
  for (const sharers of groupBy(graded, (testcase) => pools.get(testcase)?.of).values()) {
    const points = pools.get(sharers[0])?.points;
    if (points !== undefined) share(points, sharers);
  }
  return { flags, testcases };
}

/** Deepest first, so that the first to have a key is the one that counts. */
async function readSettings(files: PackageFiles, rules: ProblemRules): Promise<Settings[]> {
  const all: Settings[] = [];
  for (const path of [...files.byPath.keys()].filter((path) => SETTINGS.test(path))) {
    const read = await readYaml(files, path, settingsSchema, rules.fillConstants);
    const settings = { ...read, of: path.replace(GROUP_SETTINGS, '/').replace(/\.yaml$/, '.in') };
    const fault = ownFlags(settings) && flagsFault(joinFlags(rules, ownFlags(settings)));
    if (fault) files.faults.add(`${path}: ${fault}`);
    if (settings.args) files.faults.add(`${path} gives programs arguments, but here a testcase is one input file.`);
    all.push(settings);
  }
  return all.sort((a, b) => b.of.length - a.of.length);
}

function ownFlags(settings: Settings): string | undefined {
  return settings.output_validator_args ?? settings.output_validator_flags;
}

function joinFlags(rules: ProblemRules, own = ''): string {
  return own === rules.flags ? own : `${rules.flags} ${own}`.trim();
}

/** The points that a testcase has a share in, and what they are given for. */
function poolOf(path: string, settings: Settings[], rules: ProblemRules): { of: string; points?: number } {
  if (rules.legacy) {
    const points = settings.find((one) => one.accept_score !== undefined)?.accept_score ?? 1;
    const allOrNothing = /\b(?:min|avg|max)\b/.test(settings.find((one) => one.grader_flags)?.grader_flags ?? '');
    return { of: allOrNothing ? path.replace(/[^/]*$/, '') : path, points };
  }
  const { of = SECRET, max_score = DEFAULT_MAX_SCORE } = settings.find((one) => one.max_score !== undefined) ?? {};
  return max_score === 'unbounded' ? { of } : { of, points: max_score };
}

/** In whole points that add up to the total; the later testcases take the remainder. */
function share(total: number, testcases: PackageTestcase[]): void {
  let left = Math.round(total);
  for (const [at, testcase] of testcases.entries()) {
    testcase.points = Math.floor(left / (testcases.length - at));
    left -= testcase.points;
  }
}

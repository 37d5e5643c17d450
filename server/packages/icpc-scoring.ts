// The points of an ICPC package: the legacy format's default grader, and the aggregation of the draft and of 2025-09.
import { z } from 'zod';
import type { Group, PackageTestcase } from './package.js';
import { flagsSchema, type PackageFiles, pointsSchema } from './package-files.js';

const maxScore = z.union([z.literal('unbounded').transform(() => Infinity), pointsSchema]).optional();
const aggregation = z.enum(['pass-fail', 'sum', 'min']).optional();
/** A map gives each validator arguments of its own. Here all get the same, so it is followed only for a single one. */
const validatorArgs = z.preprocess((args) => {
  const byValidator = args && typeof args === 'object' && !Array.isArray(args) ? Object.values(args) : [];
  return byValidator.length === 1 ? byValidator[0] : args;
}, flagsSchema.optional());
const rangeTop = flagsSchema.transform((range) => Number(range.split(' ')[1]));

/** The keys of `testdata.yaml` and `test_group.yaml`, and of a testcase's own file. */
export const settingsSchema = z
  .object({
    output_validator_args: flagsSchema.optional(),
    output_validator_flags: flagsSchema.optional(),
    input_validator_args: validatorArgs,
    input_validator_flags: flagsSchema.optional(),
    args: flagsSchema.optional(),
    accept_score: pointsSchema.optional(),
    reject_score: z.coerce.number().optional(),
    range: rangeTop.optional(),
    grader_flags: flagsSchema.optional(),
    grading: z.string().optional(),
    on_reject: z.string().optional(),
    max_score: maxScore,
    score_aggregation: aggregation,
    require_pass: flagsSchema.optional(),
    static_validation_score: z.string().optional(),
    scoring: z.object({ score: maxScore, aggregation, require_pass: flagsSchema.optional() }).optional(),
  })
  .transform(({ scoring, ...own }) => ({
    ...own,
    max_score: own.max_score ?? scoring?.score,
    score_aggregation: own.score_aggregation ?? scoring?.aggregation,
    require_pass: own.require_pass ?? scoring?.require_pass,
  }));
export type Settings = z.infer<typeof settingsSchema>;

/** By the folder with its last slash, or by the path of a testcase's input. */
export type SettingsTree = Map<string, Settings>;

export const SECRET = 'data/secret/';
const DEFAULT_MAX_SCORE = 100;

/** The value at a path, or at the nearest folder above it that has one. */
export function inherited<Value>(
  tree: SettingsTree,
  path: string,
  pick: (settings: Settings) => Value | undefined,
): Value | undefined {
  const settings = tree.get(path);
  const value = settings && pick(settings);
  return value ?? (path === '' ? undefined : inherited(tree, path.replace(/[^/]*\/?$/, ''), pick));
}

/**
 * Gives each secret testcase its group, and returns the most that a checker can score on each.
 * Some packages of a later version still have the legacy keys, so the keys decide which rules hold.
 */
export function scoreTestcases(
  files: PackageFiles,
  tree: SettingsTree,
  testcases: PackageTestcase[],
  problem: { legacy: boolean; checkerScores: boolean },
): Map<PackageTestcase, number> {
  const all = [...tree.values()];
  const legacy =
    !all.some((one) => one.max_score ?? one.score_aggregation) &&
    (problem.legacy || all.some((one) => one.accept_score ?? one.grader_flags ?? one.range));
  const maxScores = new Map<PackageTestcase, number>();
  const graderFlags = (folder: string): string => inherited(tree, folder, (one) => one.grader_flags) ?? '';

  function modeOf(folder: string): string {
    if (legacy)
      return (
        graderFlags(folder)
          .match(/\b(?:sum|avg|min|max)\b/g)
          ?.at(-1) ?? 'sum'
      );
    return tree.get(folder)?.score_aggregation ?? (folder === SECRET ? 'sum' : 'pass-fail');
  }

  /** What a folder says that it is worth. A legacy range only bounds the score, unless the checker gives that. */
  function declared(folder: string): number | undefined {
    const { range, max_score = folder === SECRET ? DEFAULT_MAX_SCORE : undefined } = tree.get(folder) ?? {};
    const top = legacy ? (problem.checkerScores ? range : undefined) : max_score;
    return Number.isFinite(top) ? top : undefined;
  }

  function ownScore(folder: string): number {
    const given = inherited(tree, folder, (one) => one.accept_score);
    if (given === undefined && (!legacy || problem.checkerScores)) {
      files.notes.add('The package gives no highest score, so each testcase is worth 1, and more than 1 counts as 1.');
    }
    return given ?? 1;
  }

  /** `worth` is what the folder above has for this one. Gives the folder's total. */
  function score(folder: string, members: PackageTestcase[], worth?: number): number {
    const [mode, top] = [modeOf(folder), declared(folder) ?? worth];
    const name = folder.slice(SECRET.length, -1).replaceAll('/', '-');
    // In the later formats, a folder with no settings is no group.
    const subfolders = Map.groupBy(members, ({ input }) => {
      const sub = folder + (/^[^/]*\//.exec(input.name.slice(folder.length))?.[0] ?? '');
      return legacy || tree.has(sub) ? sub : folder;
    });
    const direct = subfolders.get(folder) ?? [];
    subfolders.delete(folder);

    const count = direct.length + subfolders.size;
    const given = [...subfolders.keys()].flatMap((sub) => declared(sub) ?? []);
    const share = top !== undefined && mode === 'sum' ? Math.max(0, top - sum(given)) / (count - given.length) : top;
    const each = direct.length > 0 ? (share ?? ownScore(folder)) : 0;
    if (mode !== 'pass-fail') for (const testcase of direct) maxScores.set(testcase, each);
    const totals = [...subfolders].map(([sub, inside]) => score(sub, inside, share));

    if (mode === 'min' || mode === 'pass-fail') {
      const least = Math.min(...totals, ...direct.map(() => each));
      const points = mode === 'min' ? least : (top ?? least);
      const group: Group = {
        name: name || 'all',
        points,
        rule: mode === 'min' && problem.checkerScores ? 'least' : 'all',
      };
      for (const testcase of members) testcase.group = group;
      return points;
    }

    const group: Group = { name: name || undefined, points: each * direct.length, rule: 'sum' };
    for (const testcase of direct) testcase.group = group;
    if (legacy && count > 1) noteLegacySum(folder, mode);
    const total = group.points + sum(totals);
    const wanted = mode === 'sum' ? total : mode === 'avg' ? total / count : Math.max(each, ...totals);
    if (wanted !== total)
      for (const one of new Set(members.flatMap(({ group }) => group ?? []))) one.points *= wanted / total;
    return wanted;
  }

  function noteLegacySum(folder: string, mode: string): void {
    if (mode === 'max')
      files.notes.add(`In the package, the best result in ${folder} counts. Here each earns a share.`);
    else if (inherited(tree, folder, (one) => one.on_reject) !== 'continue') {
      files.notes.add(
        'The package stops scoring at the first failure (on_reject: break). Here what follows still earns points.',
      );
    }
  }

  const total = score(
    SECRET,
    testcases.filter(({ sample }) => !sample),
  );
  const stated = legacy ? (tree.get('data/')?.range ?? tree.get(SECRET)?.range) : declared(SECRET);
  if (Number.isFinite(stated) && Math.abs(Number(stated) - total) > 1e-6) {
    files.notes.add(
      `The package allows ${stated} points, but its secret testcases add up to ${Number(total.toFixed(2))}.`,
    );
  }
  const samplesEarn =
    legacy &&
    !graderFlags('data/').includes('ignore_sample') &&
    inherited(tree, 'data/sample/', (one) => one.accept_score) !== 0;
  if (samplesEarn && testcases.some(({ sample }) => sample))
    files.notes.add('In the package samples earn points. Here they do not.');
  if (all.some((one) => one.grading === 'custom')) {
    files.notes.add(
      'The package has a grader of its own, which is not run. Points follow its grader_flags and ranges.',
    );
  }
  if (all.some((one) => one.reject_score))
    files.notes.add('The package has a reject_score. Here a wrong output earns 0.');
  return maxScores;
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

// The testcases of an ICPC package, with their flags and points.
import { z } from 'zod';
import { FOR_VALIDATOR, flagsFault, MAX_SCORE, validatorArguments } from '../../solvers/words/flags.js';
import { pairTestcaseFiles } from '../files/pair-testcases.js';
import { testcaseNameFault } from '../files/testcase-name.js';
import { refuseManyTestcases, requiredCopies } from './groups.js';
import { inherited, SECRET, type SettingsTree, scoreTestcases, settingsSchema } from './icpc-scoring.js';
import { EXTRAS_FILE, NO_SOLUTION, type PackageTestcase, type ProblemPackage } from './package.js';
import { listOf, type PackageFiles, pathsIn, pointsSchema, readYaml, take } from './package-files.js';

export interface ProblemRules {
  /** Flags from problem.yaml, which those of a group add to. */
  flags: string;
  legacy: boolean;
  scoring: boolean;
  hasChecker: boolean;
  checkerScores: boolean;
  hasValidator: boolean;
  fillConstants(text: string): string;
}

const TEST_DATA = /^data\/(?:sample|secret)\/(?:[^./][^/]*\/)*[^./][^/]*\.(?:in|ans|out)$/;
/** Before it took up the ICPC format, DOMjudge kept testcases at the top. */
const LOOSE_DATA = /^[^./][^/]*\.(?:in|ans|out)$/;
const SETTINGS = /^data\/(?:(?:sample|secret)\/.*|test_group|testdata)\.yaml$/;
const GROUP_SETTINGS = /\/(?:test_group|testdata)\.yaml$/;

const nameSchema = z.string().refine((name) => !testcaseNameFault(name));
const extrasSchema = z.object({
  strict: z.stringbool().default(false),
  flags: z.string().optional(),
  groups: z
    .array(
      z.object({
        folder: z.string(),
        name: z.string().optional(),
        points: pointsSchema.optional(),
        rule: z.enum(['least']).optional(),
      }),
    )
    .default([]),
  testcases: z
    .array(
      z.object({
        input: z.string(),
        name: nameSchema.optional(),
        variantOf: nameSchema.optional(),
        share: pointsSchema.optional(),
        solvedBy: z
          .string()
          .transform((id) => (id === NO_SOLUTION ? '' : id))
          .optional(),
        keptForRounds: z.stringbool().optional(),
        flags: z.string().optional(),
      }),
    )
    .default([]),
});

export async function readTestcases(
  files: PackageFiles,
  rules: ProblemRules,
): Promise<Pick<ProblemPackage, 'flags' | 'strict' | 'testcases'>> {
  const testcases = findTestcases(files);
  const tree = await readSettings(files, rules);
  const maxScores = rules.scoring ? scoreTestcases(files, tree, testcases, rules) : undefined;
  const extras = await readYaml(files, EXTRAS_FILE, extrasSchema);

  function checkerFlags(path: string): string {
    const own = inherited(tree, path, (one) => one.output_validator_args ?? one.output_validator_flags) ?? '';
    // A group's tolerance takes the place of the problem's.
    const clash = !rules.hasChecker && flagsFault(`${rules.flags} ${own}`);
    const kept = clash && own.includes('tolerance') ? rules.flags.replace(/float_\w+ \S+ ?/g, '') : rules.flags;
    const flags = own === rules.flags ? own : `${kept.trim()} ${own}`.trim();
    const fault = !rules.hasChecker && flagsFault(flags);
    if (fault) files.faults.add(`The package's checker flags: ${fault}`);
    return flags;
  }

  // A testcase with no flags follows the problem's, so the problem can have some only if every graded testcase does.
  // The word checker's flags suit a sample too, but a package's own checker may need its samples to go without.
  const allHaveFlags = testcases.every(
    ({ sample, input }) => (sample && !rules.hasChecker) || checkerFlags(input.name),
  );
  const shared = allHaveFlags ? checkerFlags(SECRET) : '';
  const flags = `${shared} ${extras?.flags ?? ''}`.trim();
  for (const testcase of testcases) {
    const path = testcase.input.name;
    const words = [checkerFlags(path)].filter((own) => own !== shared);
    // An export lists the highest score among its flags, and that need not be the testcase's points.
    const maxScore = rules.checkerScores && !extras && maxScores?.get(testcase);
    if (maxScore) words.push(MAX_SCORE + maxScore);
    const args =
      rules.hasValidator && inherited(tree, path, (one) => one.input_validator_args ?? one.input_validator_flags);
    if (args && args !== validatorArguments(flags).join(' '))
      words.push(...args.split(' ').map((word) => FOR_VALIDATOR + word));
    testcase.flags = words.join(' ').trim() || undefined;
  }

  const byGroup = Map.groupBy(
    testcases,
    ({ input }) => /^data\/(secret\/[^/]+(?=\/)|[^/]+)/.exec(input.name)?.[1] ?? '',
  );
  const subtasks = [...byGroup].map(([id, members]) => ({
    id,
    members,
    requires: tree.get(`data/${id}/`)?.require_pass?.split(' ') ?? [],
  }));
  const all = [...testcases, ...requiredCopies(files, subtasks)];
  return { flags, strict: extras?.strict ?? false, testcases: extras ? asExported(all, extras) : all };
}

/** Their files are named by their paths in the package. */
function findTestcases(files: PackageFiles): PackageTestcase[] {
  const paths = pathsIn(files, pathsIn(files, TEST_DATA).length > 0 ? TEST_DATA : LOOSE_DATA);
  const hasInput = (path: string): boolean => files.byPath.has(path.replace(/\w+$/, 'in'));
  const { pairs, faults } = pairTestcaseFiles(paths.filter(hasInput).flatMap((path) => files.byPath.get(path) ?? []));
  refuseManyTestcases(pairs.length);
  for (const fault of faults) files.faults.add(fault);
  for (const { input, answer } of pairs) for (const file of [input, answer]) take(files, file?.name);

  const lost = paths.filter((path) => path.endsWith('.ans') && !hasInput(path));
  if (lost.length > 0) files.notes.add(`These answers have no input, so their testcases are missing: ${listOf(lost)}.`);
  const [extraInput] = pathsIn(files, /^data\/(?:sample|secret)\/.*\.files\//);
  if (extraInput) files.faults.add(`${extraInput} is a further input, but here a testcase is one input file.`);
  const answers = new Set(pairs.map(({ answer }) => answer?.name));
  const shown = pathsIn(files, /^data\/sample\/.*\.(?:out|statement|download)$/).filter((path) => !answers.has(path));
  if (shown.length > 0) files.notes.add(`Samples show their .in and .ans files, and not ${listOf(shown)}.`);
  return pairs;
}

async function readSettings(files: PackageFiles, rules: ProblemRules): Promise<SettingsTree> {
  const tree: SettingsTree = new Map();
  for (const path of pathsIn(files, SETTINGS)) {
    const settings = await readYaml(files, path, settingsSchema, rules.fillConstants);
    if (!settings) continue;
    if (settings.args) files.faults.add(`${path} gives programs arguments, but here a testcase is one input file.`);
    if (settings.static_validation_score)
      files.notes.add("The package scores students' source code too. That is left out.");
    tree.set(path.replace(GROUP_SETTINGS, '/').replace(/\.yaml$/, '.in'), settings);
  }
  return tree;
}

/** Gives back what the format could not hold of an exported problem. Testcases that were added since come last. */
function asExported(testcases: PackageTestcase[], extras: z.infer<typeof extrasSchema>): PackageTestcase[] {
  const groups = new Map(extras.groups.map(({ folder, ...extra }) => [folder, extra]));
  for (const group of new Set(testcases.flatMap((testcase) => testcase.group ?? []))) {
    Object.assign(group, group.rule === 'sum' && { name: undefined }, groups.get(group.name ?? ''));
  }
  const listed = new Map(extras.testcases.map(({ input, ...extra }, at) => [input, { at, extra }]));
  const place = ({ input }: PackageTestcase): number => listed.get(input.name)?.at ?? listed.size;
  return testcases.sort((a, b) => place(a) - place(b)).map((one) => ({ ...one, ...listed.get(one.input.name)?.extra }));
}

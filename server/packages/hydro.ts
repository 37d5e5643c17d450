// Hydro's export: problem.yaml, problem_LANGUAGE.md, testdata/ with its config.yaml, and additional_file/.
import { z } from 'zod';
import { pairTestcaseFiles } from '../files/pair-testcases.js';
import { nearestName } from '../files/testcase-name.js';
import { Refusal } from '../refusal.js';
import { refuseManyTestcases, requiredCopies, type Subtask, standAlone } from './groups.js';
import type { Group, PackageTestcase, ProblemPackage } from './package.js';
import { type PackageFiles, pathsIn, pointsSchema, readYaml, take } from './package-files.js';
import { readStatement } from './statements.js';
import { BY_LINES, readProgram, standardCheckerFlags } from './testlib.js';

const caseSchema = z.object({ input: z.string(), output: z.string().optional(), score: pointsSchema.optional() });
const subtaskSchema = z.object({
  id: z.string().optional(),
  score: pointsSchema.optional(),
  type: z.enum(['min', 'max', 'sum']).default('min'),
  if: z.array(z.string()).default([]),
  cases: z.array(caseSchema).default([]),
});
const configSchema = z.object({
  type: z.string().default('default'),
  multi_pass: z.coerce.number().default(1),
  checker_type: z.string().default('default'),
  checker: z.union([z.string(), z.object({ file: z.string() }).transform(({ file }) => file)]).default(''),
  cases: z.array(caseSchema).default([]),
  subtasks: z.array(subtaskSchema).default([]),
});
type Config = z.infer<typeof configSchema>;

export const HYDRO_STATEMENT = /^problem(?:_([\w-]+))?\.(?:md|pdf)$/;
const DATA = 'testdata/';
const TOTAL = 100;

export async function readHydro(files: PackageFiles): Promise<ProblemPackage> {
  const about = await readYaml(files, 'problem.yaml', z.object({ title: z.string().default('') }));
  const [configPath = ''] = pathsIn(files, /^testdata\/config\.ya?ml$/);
  const config = (await readYaml(files, configPath, configSchema)) ?? configSchema.parse({});
  if (!['default', 'submit_answer'].includes(config.type) || config.multi_pass > 1) {
    const kind = config.multi_pass > 1 ? 'multi-pass' : `of the type "${config.type}"`;
    throw new Refusal(`This problem is ${kind}, so it cannot be judged from one output file for each input.`);
  }
  if (config.type === 'submit_answer') {
    files.notes.add("In Hydro, an input of such a problem may hold only its output's name. Check the testcases.");
  }
  if (!configPath && files.byPath.has(`${DATA}config.ini`)) {
    files.notes.add('The points in testdata/config.ini are not read. The testcases share 100 points.');
  }
  const { markdown, attachments } = await readStatement(
    files,
    pathsIn(files, HYDRO_STATEMENT).map((path) => ({ path, language: HYDRO_STATEMENT.exec(path)?.[1] })),
    pathsIn(files, /^additional_file\/[^.]/),
    (source) => source.replace(/@(?=\[pdf\]\()/gi, '!').replace(/(?<=\]\(|=["'])file:\/\//g, ''),
  );
  const checking = await readChecker(files, config);
  const testcases = readSubtasks(files, config, checking.programs.length > 0);
  return { title: about?.title ?? '', markdown, attachments, ...checking, strict: false, testcases, recipes: [] };
}

async function readChecker(files: PackageFiles, config: Config): Promise<Pick<ProblemPackage, 'flags' | 'programs'>> {
  const { checker_type: type, checker } = config;
  if (type === 'default') files.notes.add(BY_LINES);
  const flags = standardCheckerFlags(files, type === 'default' ? 'wcmp' : type === 'strict' ? 'fcmp' : checker);
  if (flags !== undefined) return { flags, programs: [] };
  if (type !== 'testlib' && type !== 'kattis') {
    throw new Refusal(`The checker is of the type "${type}". Only those of the types testlib and kattis can be run.`);
  }
  const headers = pathsIn(files, /^testdata\/[^/]*\.(?:h|hpp)$/);
  const convention = type === 'testlib' ? type : 'icpc';
  return { flags: '', programs: await readProgram(files, 'checker', DATA + checker, headers, convention) };
}

/** Where the settings list no cases, Hydro finds them by name: `2-3.in` is in subtask 2, and `3.in` in the only one. */
function subtasksByName(files: PackageFiles, config: Config): Config['subtasks'] {
  const { pairs } = pairTestcaseFiles(pathsIn(files, /^testdata\//).flatMap((path) => files.byPath.get(path) ?? []));
  const cases = pairs.flatMap(({ input, answer }) =>
    answer ? { input: input.name.slice(DATA.length), output: answer.name.slice(DATA.length) } : [],
  );
  const subtaskOf = ({ input }: { input: string }): string | undefined => /(\d+)[-_]\d+\.[^\d]+$/.exec(input)?.[1];
  return [...Map.groupBy(cases, (one) => String(Number(subtaskOf(one) ?? 1)))].map(([id, own]) => ({
    ...(config.subtasks.find((subtask) => subtask.id === id) ?? {
      id,
      type: subtaskOf(own[0]) ? 'min' : 'sum',
      if: [],
    }),
    cases: own,
  }));
}

/** Each one's own score, or an equal share of what the others leave of the total. */
function shares(total: number, scored: { score?: number }[]): number[] {
  const left = Math.max(0, total - scored.reduce((sum, { score = 0 }) => sum + score, 0));
  const sharers = scored.filter(({ score }) => !score).length;
  return scored.map(({ score }) => score || left / sharers);
}

function readSubtasks(files: PackageFiles, config: Config, checkerScores: boolean): PackageTestcase[] {
  let listed = config.cases.length > 0 ? [subtaskSchema.parse({ type: 'sum', cases: config.cases })] : config.subtasks;
  if (listed.every(({ cases }) => cases.length === 0)) listed = subtasksByName(files, config);
  refuseManyTestcases(listed.reduce((sum, { cases }) => sum + cases.length, 0));
  const totals = shares(TOTAL, listed);

  const subtasks = listed.map(({ id, type, if: requires, cases }, at): Subtask => {
    const points = totals[at] ?? 0;
    const name = `subtask${id ?? at + 1}`;
    const group: Group = { name, points, rule: checkerScores ? 'least' : 'all' };
    const members = cases.flatMap(({ input: inputName, output }): PackageTestcase[] => {
      const [input, answer] = [inputName, output].map((file) => {
        const upload = take(files, file && DATA + file);
        if (file && file !== '/dev/null' && !upload) files.faults.add(`${DATA}${file} is not in the package.`);
        return upload;
      });
      const stem = nearestName([inputName.replace(/\.(?:in|txt)$/i, '')]) || 'input';
      return input ? [{ name: stem, input, answer, sample: false, group }] : [];
    });
    if (type === 'max') files.notes.add(`In the package, the best result in ${name} counts. Here each earns a share.`);
    const each = shares(points, type === 'sum' ? cases : cases.map(() => ({})));
    if (type !== 'min') standAlone(members.map((testcase, index) => [testcase, each[index] ?? 0]));
    return { id: name, members, requires: requires.map((other) => `subtask${other}`) };
  });
  return [...subtasks.flatMap(({ members }) => members), ...requiredCopies(files, subtasks)];
}

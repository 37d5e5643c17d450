// Polygon's packages, which problem.xml describes.
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import type { Program } from '../../solvers/programs/program.js';
import { MAX_SCORE } from '../../solvers/words/flags.js';
import { Refusal } from '../refusal.js';
import { refuseManyTestcases, requiredCopies, type Subtask, standAlone } from './groups.js';
import type { Group, PackageTestcase, ProblemPackage } from './package.js';
import { listOf, type PackageFiles, pathsIn, pointsSchema, readText, take } from './package-files.js';
import { givesPoints } from './programs.js';
import { readStatement } from './statements.js';
import { readProgram, standardCheckerFlags } from './testlib.js';

export const POLYGON_FILE = 'problem.xml';

/** The elements at a path of tag names, such as `assets/checker`. */
function select(from: XmlElement | undefined, path: string): XmlElement[] {
  const childrenCalled = (parent: XmlElement, name: string): XmlElement[] =>
    parent.children.filter((child): child is XmlElement => child instanceof XmlElement && child.name === name);
  return path.split('/').reduce((found, name) => found.flatMap((one) => childrenCalled(one, name)), from ? [from] : []);
}

function pointsOf(element: XmlElement | undefined): number {
  const points = pointsSchema.safeParse(element?.attributes.points ?? 0);
  if (points.success) return points.data;
  throw new Refusal(`${POLYGON_FILE} gives "${element?.attributes.points}" as points.`);
}

async function readXml(files: PackageFiles): Promise<XmlElement | undefined> {
  const text = await readText(files, POLYGON_FILE);
  try {
    return text === undefined ? undefined : (parseXml(text).root ?? undefined);
  } catch (error) {
    throw new Refusal(`${POLYGON_FILE} is not valid XML: ${(error as Error).message.split('\n')[0]}.`);
  }
}

export async function readPolygon(files: PackageFiles): Promise<ProblemPackage> {
  const root = await readXml(files);
  const [judging] = select(root, 'judging');
  if (select(root, 'assets/interactor').length > 0 || Number(judging?.attributes['run-count']) > 1) {
    throw new Refusal(
      'This problem is interactive or multi-pass, so it cannot be judged from one output file for each input.',
    );
  }
  const { language, ...statement } = await readStatement(
    files,
    select(root, 'statements/statement').map(({ attributes: { path = '', language } }) => ({ path, language })),
    select(root, 'files/attachments/file').flatMap(({ attributes }) => attributes.path ?? []),
  );
  const names = select(root, 'names/name').map(({ attributes }) => attributes);
  const title = (names.find((name) => name.language === (language ?? 'english')) ?? names[0])?.value ?? '';
  // Polygon's other copies of the statement and the samples hold nothing more.
  for (const path of pathsIn(
    files,
    /^statement-sections\/|^statements\/(?:\.|[^/]*\/(?:example\.|problem-properties))/,
  ))
    take(files, path);

  const [checker] = select(root, 'assets/checker');
  const flags = checker
    ? standardCheckerFlags(files, /^std::(\w+)\.cpp$/.exec(checker.attributes.name ?? '')?.[1])
    : '';
  const programs = await readPrograms(files, root, flags === undefined);
  const testsets = select(judging, 'testset');
  const testset = testsets.find(({ attributes }) => attributes.name === 'tests') ?? testsets[0];
  const others = testsets.filter((one) => one !== testset).map(({ attributes }) => `${attributes.name}`);
  if (others.length > 0) files.notes.add(`Only the main testset is imported, and not ${listOf(others)}.`);
  const inPercent = judging?.attributes['treat-points-from-checker-as-percent'] === 'true';
  const testcases = readTests(files, testset, flags === undefined ? { inPercent } : undefined);
  if (givesPoints(programs) && testcases.some((one) => !one.sample && !one.flags)) {
    files.notes.add(
      `The checker gives points, but the tests have none, so 1 point counts as a full score. If it takes 10, type ${MAX_SCORE}10 into Checker flags.`,
    );
  }
  return { title, ...statement, flags: flags ?? '', strict: false, testcases, programs, recipes: [] };
}

async function readPrograms(
  files: PackageFiles,
  root: XmlElement | undefined,
  withChecker: boolean,
): Promise<Program[]> {
  const headers = pathsIn(files, /^files\/[^/]*\.(?:h|hpp)$/);
  const sources = (from: XmlElement[]): string[] =>
    from.flatMap((one) => select(one, 'source')).flatMap(({ attributes }) => attributes.path ?? []);
  const { 'input-file': inputFile, 'output-file': outputFile } = select(root, 'judging')[0]?.attributes ?? {};
  const usesFiles = [inputFile, outputFile].some((name) => name && !/^std(?:in|out)$/.test(name));
  if (usesFiles) files.notes.add("The package's solutions read or write files of their own, so they were left out.");
  const solutions = (tag: string): string[] =>
    sources(select(root, 'assets/solutions/solution').filter(({ attributes }) => !usesFiles && attributes.tag === tag));

  const programs = await Promise.all([
    ...sources(withChecker ? select(root, 'assets/checker') : []).map((path) =>
      readProgram(files, 'checker', path, headers, 'testlib'),
    ),
    ...sources(select(root, 'assets/validators/validator')).map((path) =>
      readProgram(files, 'validator', path, headers, 'testlib'),
    ),
    ...solutions('main').map((path) => readProgram(files, 'solution', path, [])),
    ...solutions('wrong-answer').map((path) => readProgram(files, 'wrong', path, [])),
  ]);
  return programs.flat();
}

function readTests(
  files: PackageFiles,
  testset: XmlElement | undefined,
  ownChecker?: { inPercent: boolean },
): PackageTestcase[] {
  const elements = select(testset, 'tests/test');
  refuseManyTestcases(elements.length);
  const pathOf = (pattern: string, number: number): string | undefined =>
    select(testset, pattern)[0]
      ?.text.trim()
      .replace(/%0?(\d?)d/, (_, width) => String(number).padStart(Number(width), '0'));
  const tests = elements.map((element, at) => {
    const input = take(files, pathOf('input-path-pattern', at + 1));
    if (!input) {
      throw new Refusal(
        `Test ${at + 1} is not in the package. In Polygon, download the full package, for Linux or Windows.`,
      );
    }
    const answer = take(files, pathOf('answer-path-pattern', at + 1));
    const testcase: PackageTestcase = { name: String(at + 1).padStart(2, '0'), input, answer, sample: false };
    return {
      testcase,
      points: pointsOf(element),
      group: element.attributes.group,
      sample: element.attributes.sample === 'true',
    };
  });
  const samples = tests.filter(({ sample }) => sample).map(({ testcase }) => ({ ...testcase, sample: true }));
  const groups = new Map(select(testset, 'groups/group').map((group) => [group.attributes.name, group]));
  const scores = tests.some(({ points }) => points > 0) || [...groups.values()].some(pointsOf);

  const subtasks = [...Map.groupBy(tests, ({ group }) => group)].map(([name, own]): Subtask => {
    const element = groups.get(name);
    const together = element?.attributes['points-policy'] === 'complete-group';
    const total = pointsOf(element) || own.reduce((sum, { points }) => sum + points, 0);
    const group: Group = { name: `group${name}`, points: total, rule: ownChecker ? 'least' : 'all' };
    // A sample that has points stays among the others for now, so that they can take those over.
    const graded = own.filter(({ sample, points }) => !sample || (together ? total : points) > 0);
    if (scores && together) for (const { testcase } of graded) testcase.group = group;
    else if (scores) standAlone(graded.map(({ testcase, points }) => [testcase, points]));
    for (const { testcase, points } of ownChecker && scores ? graded : []) {
      testcase.flags = MAX_SCORE + (ownChecker?.inPercent ? 100 : (together ? total : points) || 1);
    }
    const requires = select(element, 'dependencies/dependency').map(({ attributes }) => `group${attributes.group}`);
    return { id: `group${name}`, members: graded.map(({ testcase }) => testcase), requires };
  });
  return [...samples, ...subtasks.flatMap(({ members }) => members), ...requiredCopies(files, subtasks)];
}

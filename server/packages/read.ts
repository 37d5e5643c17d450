// Finds the packages among a zip's files, and gives each to the reader of its format. Nothing in them is run.

import { nameGiver } from '../files/testcase-name.js';
import type { Upload } from '../files/upload.js';
import { inMiB, LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import { refuseManyTestcases } from './groups.js';
import { HYDRO_STATEMENT, readHydro } from './hydro.js';
import { DOMJUDGE_FILE, readIcpc } from './icpc.js';
import type { ProblemPackage, Reading } from './package.js';
import { listOf, type PackageFiles, pathsIn } from './package-files.js';
import { POLYGON_FILE, readPolygon } from './polygon.js';

const MARKERS = ['problem.yaml', DOMJUDGE_FILE, POLYGON_FILE];
const TITLE_LENGTH = 120;
/** A file that is missing here would change a verdict or a score. */
const DATA_FOLDER =
  /^(?:data\/(?:sample|secret)(?:\/(?:[^.]*|.*\.(?:in|ans|yaml)))?$|data$|output_validators?(?:\/|$))/;

export async function readPackages(zipName: string, uploads: Upload[]): Promise<Reading[]> {
  const zipStem = zipName.replace(/^.*\/|(?:-\d+\$\w+)?\.(?:zip|kpp)$/gi, '');
  const markers = uploads.filter(({ name }) => MARKERS.includes(name.slice(name.lastIndexOf('/') + 1)));
  const roots = new Set(markers.map(({ name }) => name.slice(0, name.lastIndexOf('/') + 1)));
  if (roots.size === 0) {
    const fault = `This is not a problem package: it has no ${MARKERS.join(' or ')}. Zip the package's whole folder.`;
    return [{ folder: zipStem, faults: [fault] }];
  }
  const packages = Map.groupBy(uploads, ({ name }) => outermostRoot(name, roots));
  packages.delete(undefined);
  if (packages.size > LIMITS.packages) {
    return [{ folder: zipStem, faults: [`The zip holds more than the limit of ${LIMITS.packages} packages.`] }];
  }
  const readings: Reading[] = [];
  for (const [root = '', own] of packages) {
    const inside = own.map((upload) => ({ ...upload, name: upload.name.slice(root.length) }));
    readings.push(await readPackage(root.split('/').at(-2) ?? zipStem, inside));
  }
  const natural = new Intl.Collator('en', { numeric: true });
  return readings.sort((a, b) => natural.compare(a.folder, b.folder));
}

function outermostRoot(path: string, roots: Set<string>): string | undefined {
  let end = 0;
  while (!roots.has(path.slice(0, end))) {
    end = path.indexOf('/', end) + 1;
    if (end === 0) return undefined;
  }
  return path.slice(0, end);
}

async function readPackage(folder: string, uploads: Upload[]): Promise<Reading> {
  const files: PackageFiles = { folder, byPath: new Map(), used: new Set(), faults: new Set(), notes: new Set() };
  for (const upload of uploads) {
    const { name, unusable } = upload;
    if (files.byPath.has(name)) files.faults.add(`${name} is in the package twice.`);
    if (!unusable) files.byPath.set(name, upload);
    else if (DATA_FOLDER.test(name)) files.faults.add(`${name} is ${unusable}. Zip what it leads to instead.`);
    else files.notes.add(`${name} is ${unusable}, so it was left out.`);
  }
  try {
    const problem = await readerOf(files)(files);
    checkWhole(files, problem);
    if (files.faults.size > 0) return { folder, faults: firstOf(files.faults) };
    const giveName = nameGiver(problem.testcases.map(({ name }) => name));
    for (const testcase of problem.testcases) testcase.name = giveName(testcase.name);
    problem.title = (problem.title.trim().replace(/\s+/g, ' ') || folder).slice(0, TITLE_LENGTH);
    return { folder, problem, notes: [...firstOf(files.notes), ...leftOut(files)] };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { folder, faults: firstOf([...files.faults, error.message, ...error.causes]) };
  }
}

function readerOf(files: PackageFiles): (files: PackageFiles) => Promise<ProblemPackage> {
  const has = (pattern: RegExp): boolean => pathsIn(files, pattern).length > 0;
  if (has(/^data\/(?:sample|secret)\//)) return readIcpc;
  if (files.byPath.has(POLYGON_FILE)) return readPolygon;
  return !files.byPath.has(DOMJUDGE_FILE) && (has(/^testdata\//) || has(HYDRO_STATEMENT)) ? readHydro : readIcpc;
}

function checkWhole(files: PackageFiles, { testcases, recipes, attachments }: ProblemPackage): void {
  refuseManyTestcases(testcases.length + recipes.length);
  if (testcases.length + recipes.length === 0 && files.faults.size === 0)
    files.faults.add('The package has no testcases.');
  for (const file of [
    ...attachments,
    ...testcases.flatMap(({ input, answer }) => (answer ? [input, answer] : input)),
  ]) {
    if (file.size > LIMITS.fileBytes)
      files.faults.add(`${file.name} is over the limit of ${inMiB(LIMITS.fileBytes)} for one file.`);
  }
}

const MOST_MESSAGES = 20;

function firstOf(messages: Iterable<string>): string[] {
  const all = [...messages].map((message) => message.slice(0, 2000));
  return all.length > MOST_MESSAGES
    ? [...all.slice(0, MOST_MESSAGES), `There are ${all.length - MOST_MESSAGES} more.`]
    : all;
}

/** Names each file that nothing took, or its folder when nothing in that was taken. */
function leftOut({ byPath, used }: PackageFiles): string[] {
  const foldersOf = (path: string): string[] =>
    [...path.matchAll(/\//g)].slice(0, 3).map(({ index }) => path.slice(0, index + 1));
  const usedFolders = new Set([...used].flatMap(({ name }) => foldersOf(name)));
  const unused = [...byPath.values()].filter((upload) => !used.has(upload) && !/(?:^|\/)\./.test(upload.name));
  const names = unused.map(({ name }) => foldersOf(name).find((folder) => !usedFolders.has(folder)) ?? name);
  return names.length > 0 ? [`These were not imported: ${listOf(names)}.`] : [];
}

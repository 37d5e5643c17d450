// Problems from packages: first made ready in memory, for the admin to look over, and then stored.

import type { Packed } from '../../solvers/packed.js';
import { type Actor, adminAction } from '../audit.js';
import type { Upload } from '../files/upload.js';
import type { Judge } from '../judge.js';
import { packagePath } from '../package-root.js';
import type { PackageTestcase, Reading } from '../packages/package.js';
import { PoolFailure, ProgramRefusal } from '../pool.js';
import { previews } from '../previews.js';
import { type NewAttachment, packAttachments } from '../problems/attachments.js';
import {
  checkNewSlug,
  type NewProblem,
  nearestSlug,
  type Problem,
  problemById,
  storeAttachment,
} from '../problems/problems.js';
import { programsOf } from '../problems/programs.js';
import { Refusal } from '../refusal.js';
import { dropCopiesOfSamples } from '../testcases/drafts.js';
import { asVariants, type Candidate, DEFAULT_POINTS, prepareFiles } from '../testcases/prepare.js';
import { pointsOf, roundPoints } from '../testcases/testcases.js';
import { adoptPrograms, withRecipes } from './import-programs.js';
import { addProblem, editProblem } from './problems.js';
import { programCheckOf } from './program-check.js';

/** A problem that is ready to be stored. */
export interface Arrival {
  fields: NewProblem;
  candidates: Candidate[];
  attachments: NewAttachment[];
  points: number;
  /** What could not be carried over. */
  notes: string[];
}

export interface Import {
  arrivals: Arrival[];
  refused: { folder: string; faults: string[] }[];
}

export const imports = previews<Import>('This preview is no longer held. Choose the packages again.');

const FAULTS_SHOWN = 10;

/** Refused only when none of the packages can be imported. */
export async function prepareImport(judge: Judge, zips: Upload[]): Promise<Import> {
  if (zips.length === 0) throw new Refusal('Choose packages: .zip or .kpp files.', { field: 'files' });
  const { withPackages } = await import('../packages/open.js');
  const found: Import = { arrivals: [], refused: [] };
  await withPackages(zips, async (readings) => {
    for (const reading of readings) {
      const result = await prepareProblem(judge, reading).catch(faultsIn);
      if (Array.isArray(result)) found.refused.push({ folder: reading.folder, faults: result.slice(0, FAULTS_SHOWN) });
      else found.arrivals.push(result);
    }
  }).catch((error) => {
    throw error instanceof Refusal ? new Refusal(error.message, { ...error, field: 'files' }) : error;
  });
  if (found.arrivals.length === 0) refuseFaulty(found);
  return found;
}

function faultsIn(error: unknown): string[] {
  if (!(error instanceof Refusal) || error instanceof PoolFailure) throw error;
  if (error instanceof ProgramRefusal) return [error.report];
  return error.causes.length > 0 ? error.causes : [error.message];
}

export function refuseFaulty({ refused }: Import): void {
  const causes = refused.flatMap(({ folder, faults }) => faults.map((fault) => `${folder}: ${fault}`));
  if (causes.length === 1) throw new Refusal(`${causes[0]} Nothing was imported.`, { status: 422, field: 'files' });
  if (causes.length > 1) throw new Refusal('Nothing was imported.', { status: 422, field: 'files', causes });
}

/** Gives the faults of a package that cannot be imported. */
async function prepareProblem(judge: Judge, reading: Reading): Promise<Arrival | string[]> {
  if ('faults' in reading) return reading.faults;
  const { title, uuid, markdown, latex = '', flags, strict, testcases } = reading.problem;
  const { solver, notes: programNotes } = await adoptPrograms(judge, reading.problem);
  const fields = {
    slug: nearestSlug(reading.folder) || nearestSlug(title) || 'problem',
    solver,
    title,
    uuid,
    statement: markdown,
    latex,
    flags,
    strict: strict ? 1 : 0,
  } as const;

  const ungrouped = testcases.map(({ group: _, ...testcase }) => testcase);
  const prepared = await prepareFiles(judge, fields, ungrouped, { use: 'practice', points: DEFAULT_POINTS });
  for (const [at, one] of prepared.entries()) one.prepared.solvedBy = testcases[at]?.solvedBy ?? one.prepared.solvedBy;
  const { candidates: shared, notes } = sharePoints(testcases, holdingEachFileOnce(prepared));
  const candidates = await withRecipes(judge, fields, reading.problem, joinVariants(testcases, shared));
  const attachments = await packAttachments(reading.problem.attachments);
  const { statementFaults } = await import('../problems/statement.js');
  notes.push(...statementFaults(markdown, attachments), ...programNotes, ...reading.notes);
  return { fields, candidates, attachments, points: pointsOf(candidates), notes };
}

/** A new problem that starts as a copy of the example in docs/. */
export async function importExample(judge: Judge, admin: Actor, slug: string, title: string): Promise<Problem> {
  checkNewSlug(judge, slug);
  const { readPackageFolder } = await import('../packages/folder.js');
  const example = await readPackageFolder(packagePath('docs', 'example'));
  const arrival = (await prepareProblem(judge, {
    folder: slug,
    problem: { ...example, title, uuid: undefined },
    notes: [],
  })) as Arrival;
  const [problem] = await storeArrivals(judge, admin, [{ ...arrival, fields: { ...arrival.fields, slug } }], 0);
  return problem as Problem;
}

/** Makes equal files share one buffer, since subtasks repeat most of their files and a preview is held in memory. */
function holdingEachFileOnce(candidates: Candidate[]): Candidate[] {
  const byHash = new Map<string, Packed>();
  for (const { prepared } of candidates) {
    for (const part of ['input', 'expected'] as const) {
      prepared[part] = byHash.get(prepared[part].hash) ?? prepared[part];
      byHash.set(prepared[part].hash, prepared[part]);
    }
  }
  return candidates;
}

/** Divides each group's points among its testcases. A copy of a sample cannot earn points, so it is left out. */
function sharePoints(testcases: PackageTestcase[], all: Candidate[]): { candidates: Candidate[]; notes: string[] } {
  const { candidates, skipped } = dropCopiesOfSamples(all);
  const byName = new Map(testcases.map((testcase) => [testcase.name, testcase]));
  const members = Map.groupBy(candidates, ({ name }) => byName.get(name)?.group);
  const notes: string[] = [];
  if (skipped.length > 0) {
    notes.push(
      `Secret testcases that repeat a sample are left out, since their answers are public: ${skipped.length}.`,
    );
  }
  for (const group of new Set(testcases.flatMap((testcase) => testcase.group ?? []))) {
    const { name, points, rule } = group;
    const left = members.get(group) ?? [];
    if (left.length === 0 && points > 0) {
      notes.push(`${name ?? 'A testcase'} only repeats samples, so its ${roundPoints(points)} points are left out.`);
    }
    // An export's shares, and its groups of one, are kept unless the group has been edited since.
    const shares = left.map((one) => ({ points: byName.get(one.name)?.share ?? Number.NaN }));
    const asExported = pointsOf(shares) === roundPoints(points);
    const standsAlone = name === undefined || (left.length === 1 && rule !== 'all' && !asExported);
    for (const [at, candidate] of left.entries()) {
      candidate.points = (asExported ? shares[at]?.points : undefined) ?? points / left.length;
      if (!standsAlone) candidate.group = { name, rule };
    }
  }
  return { candidates, notes };
}

/** Makes one personal testcase again of the variants that an export wrote as testcases of their own. */
function joinVariants(testcases: PackageTestcase[], candidates: Candidate[]): Candidate[] {
  const names = new Map(testcases.map(({ name, variantOf }) => [name, variantOf]));
  return [...Map.groupBy(candidates, ({ name }) => names.get(name) ?? name)].map(([name, same]) =>
    same.length > 1 ? { ...asVariants(same), name, points: pointsOf(same) } : { ...same[0], name },
  );
}

/** Gives the notes that say why it stays hidden, if it does. */
async function publish(judge: Judge, admin: Actor, problem: Problem): Promise<string[]> {
  if (programsOf(judge, problem.solver).length > 0) {
    const check = programCheckOf(judge, problem);
    await check.finished;
    const faults = check.result?.faults ?? [];
    if (faults.length > 0) return ['It is not published, because its programs fail their check.', ...faults];
  }
  try {
    editProblem(judge, admin, problemById(judge, problem.id), { published: 1 });
    return [];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [`It is not published. ${error.message}`, ...error.causes];
  }
}

/**
 * Stores all the problems, or none. One that cannot be published stays hidden, with the reason in its arrival's notes:
 * its programs fail their check, or it would give away an input of a round.
 */
export async function storeArrivals(
  judge: Judge,
  admin: Actor,
  arrivals: Arrival[],
  published: 0 | 1,
): Promise<Problem[]> {
  const problems = adminAction(judge, admin, `Imported ${arrivals.map(({ fields }) => fields.slug).join(', ')}`, () =>
    arrivals.map(({ fields, candidates, attachments }) => {
      const problem = addProblem(judge, fields, candidates);
      for (const { name, file } of attachments) storeAttachment(judge, problem, name, file);
      return problem;
    }),
  );
  for (const [at, problem] of problems.entries()) {
    const faults = published ? await publish(judge, admin, problem) : [];
    arrivals[at]?.notes.unshift(...faults);
  }
  return problems.map(({ id }) => problemById(judge, id));
}

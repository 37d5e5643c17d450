import { randomUUID } from 'node:crypto';
import { type Actor, adminAction } from '../audit.js';
import { keyOf } from '../files/conventions.js';
import { pairTestcaseFiles } from '../files/pair-testcases.js';
import { testcaseNameFault } from '../files/testcase-name.js';
import type { Skipped, Upload } from '../files/upload.js';
import { type Judge, PRACTICE, perJudge, type Store } from '../judge.js';
import type { Problem } from '../problems/problems.js';
import { Refusal } from '../refusal.js';
import { addToRounds, likelyRounds } from '../rounds/choices.js';
import { findBlob } from '../storage/blobs.js';
import { testcasesChanged } from './changed.js';
import { badFiles, type Candidate, prepareFiles } from './prepare.js';
import { testcasesOf, type Use } from './testcases.js';
import { twinFault, twinsOf } from './twins.js';
import { EVERYONE, insertVersion, sharedVersion } from './versions.js';

/** New testcases that have been read, solved and compared with the stored ones, and are not stored yet. */
export interface Draft {
  problemId: number;
  candidates: (Candidate & { duplicateOf: string[] })[];
  skipped: Skipped[];
}

export interface UploadOptions {
  use: Use;
  points: number;
  /** For a single testcase, in place of its file's name. */
  name?: string;
}

export function dropCopiesOfSamples(all: Candidate[]): { candidates: Candidate[]; skipped: Skipped[] } {
  const samples = new Map(
    all.filter(({ use }) => use === 'sample').map(({ prepared, name }) => [prepared.input.hash, name]),
  );
  const skipped: Skipped[] = [];
  const candidates = all.filter(({ use, prepared, file, name }) => {
    const sample = use !== 'sample' && samples.get(prepared.input.hash);
    if (sample)
      skipped.push({ name: file ?? name, reason: `the same input as the sample "${sample}", so it cannot be graded` });
    return !sample;
  });
  return { candidates, skipped };
}

export function draftOf(store: Store, problem: Problem, all: Candidate[], setAside: Skipped[] = []): Draft {
  const { candidates, skipped } = dropCopiesOfSamples(all);
  const draft: Draft = { problemId: problem.id, candidates: [], skipped: [...setAside, ...skipped] };
  const taken = new Map(testcasesOf(store, problem).map((testcase) => [keyOf(testcase.name), testcase]));
  const earlier = new Map<string, string>();
  const faults: string[] = [];
  for (const candidate of candidates) {
    const { name, use, prepared, file = name } = candidate;
    const nameFault = testcaseNameFault(name);
    if (nameFault) throw new Refusal(nameFault, { field: 'name' });
    const twins = twinsOf(store, problem.id, findBlob(store.db, prepared.input.hash));
    const namesake = taken.get(keyOf(name));
    const fault = namesake
      ? `there is already a testcase named "${namesake.name}". Use another name, or replace the input on that testcase's page.`
      : twinFault(twins, use);
    if (namesake && twins.some(({ id }) => id === namesake.id)) {
      if (sharedVersion(store, namesake).expectedId === findBlob(store.db, prepared.expected.hash))
        draft.skipped.push({ name: file, reason: `already stored as "${namesake.name}"` });
      else faults.push(`${file}: it is stored as "${namesake.name}" with another answer. Correct that on its page.`);
    } else if (fault) faults.push(`${file}: ${fault}`);
    else
      draft.candidates.push({
        ...candidate,
        duplicateOf: [...twins.map((twin) => twin.name), earlier.get(prepared.input.hash) ?? []].flat(),
      });
    earlier.set(prepared.input.hash, name);
  }
  if (faults.length > 0) throw badFiles(faults);
  if (draft.candidates.length === 0) {
    const causes = draft.skipped.map(({ name, reason }) => `${name}: ${reason}`);
    throw new Refusal('There is no new input here. Send files such as NAME.in, or a zip of them.', {
      field: 'files',
      causes,
    });
  }
  return draft;
}

export async function draftUpload(
  judge: Judge,
  problem: Problem,
  uploads: Upload[],
  options: UploadOptions,
): Promise<Draft> {
  const { pairs, skipped, faults } = pairTestcaseFiles(uploads);
  if (options.name && pairs.length > 1) {
    throw new Refusal('Several testcases are named after their files. Leave the name empty.', { field: 'name' });
  }
  const named = pairs.map((pair) => ({ ...pair, name: options.name || pair.name }));
  return draftOf(judge, problem, await prepareFiles(judge, problem, named, options, faults), skipped);
}

export function willSuitRounds({ published }: Problem, { use, recipe }: Candidate): boolean {
  return use === 'rounds' || (use === 'practice' && (!published || recipe !== undefined));
}

export function likelyRoundsFor(store: Store, { problemId, candidates }: Draft): number[] {
  return likelyRounds(
    store,
    problemId,
    candidates.every(({ recipe }) => recipe),
  );
}

export function insertTestcases(
  store: Store,
  problem: Problem,
  candidates: Candidate[],
  roundIds: number[] = [],
): void {
  const forRounds: number[] = [];
  let position = testcasesOf(store, problem).length;
  for (const candidate of candidates) {
    const { name, use, points, flags, recipe, prepared } = candidate;
    const id = store.db.run(
      'INSERT INTO testcases (problemId, name, position, use, points, flags, recipe) VALUES (?, ?, ?, ?, ?, ?, ?)',
      problem.id,
      name,
      ++position,
      use,
      points,
      flags ?? null,
      recipe ? JSON.stringify(recipe) : null,
    );
    if (!recipe) insertVersion(store, [id, 1, EVERYONE, PRACTICE], prepared);
    if (willSuitRounds(problem, candidate)) forRounds.push(id);
  }
  addToRounds(store, roundIds, forRounds);
  testcasesChanged(store, problem);
}

/** Stores all or nothing. The testcases may have changed since the draft was made, so it is compared with them again. */
export function storeDraft(
  store: Store,
  admin: Actor,
  problem: Problem,
  draft: Draft,
  roundIds = likelyRoundsFor(store, draft),
): void {
  const { candidates } = draftOf(store, problem, draft.candidates);
  adminAction(store, admin, `Added to ${problem.slug}: ${candidates.map(({ name }) => name).join(', ')}`, () =>
    insertTestcases(store, problem, candidates, roundIds),
  );
}

const MAX_HELD_DRAFTS = 4;
const heldDrafts = perJudge(() => new Map<string, Draft>());

/** Keeps a draft in memory while the admin looks at its preview. */
export function holdDraft(store: Store, draft: Draft): string {
  const drafts = heldDrafts(store);
  const id = randomUUID();
  drafts.set(id, draft);
  for (const old of [...drafts.keys()].slice(0, -MAX_HELD_DRAFTS)) drafts.delete(old);
  return id;
}

export function heldDraft(store: Store, problem: Problem, id: string): Draft {
  const draft = heldDrafts(store).get(id);
  if (draft?.problemId !== problem.id) {
    throw new Refusal('This preview has been stored, dropped or has run out. See the list of testcases.', {
      status: 404,
    });
  }
  return draft;
}

export function dropDraft(store: Store, id: string): void {
  heldDrafts(store).delete(id);
}

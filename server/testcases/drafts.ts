// New testcases on their way in: read, solved and compared with the stored ones.
import { keyOf } from '../files/conventions.js';
import { pairTestcaseFiles } from '../files/pair-testcases.js';
import { testcaseNameFault } from '../files/testcase-name.js';
import type { Skipped, Upload } from '../files/upload.js';
import type { Judge, Store } from '../judge.js';
import type { Problem } from '../problems/problems.js';
import { Refusal } from '../refusal.js';
import { findBlob } from '../storage/blobs.js';
import type { Flag } from '../storage/database.js';
import { asVariants, badFiles, type Candidate, prepareFiles } from './prepare.js';
import { testcasesOf, type Use } from './testcases.js';
import { sharedVersion } from './versions.js';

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
  /** Whether all the inputs are variants of one testcase. */
  variants?: Flag;
}

export function dropCopiesOfSamples(all: Candidate[]): { candidates: Candidate[]; skipped: Skipped[] } {
  const samples = new Map(
    all.filter(({ use }) => use === 'sample').map(({ prepared, name }) => [prepared.inputKey, name]),
  );
  const skipped: Skipped[] = [];
  const candidates = all.filter(({ use, prepared, file, name }) => {
    const sample = use !== 'sample' && samples.get(prepared.inputKey);
    if (sample)
      skipped.push({ name: file ?? name, reason: `the same input as the sample "${sample}", so it cannot be graded` });
    return !sample;
  });
  return { candidates, skipped };
}

export function draftOf(store: Store, problem: Problem, all: Candidate[], setAside: Skipped[] = []): Draft {
  const { candidates, skipped } = dropCopiesOfSamples(all);
  const draft: Draft = { problemId: problem.id, candidates: [], skipped: [...setAside, ...skipped] };
  const stored = testcasesOf(store, problem);
  const taken = new Map(stored.map((testcase) => [keyOf(testcase.name), testcase]));
  const withInput = Map.groupBy(stored, ({ inputKeys }) => inputKeys.join());
  const earlier = new Map<string, string>();
  const faults: string[] = [];
  for (const candidate of candidates) {
    const { name, prepared, file = name } = candidate;
    const nameFault = testcaseNameFault(name);
    if (nameFault) throw new Refusal(nameFault, { field: 'name' });
    const namesake = taken.get(keyOf(name));
    if (!namesake) {
      const duplicates = withInput.get(prepared.inputKey)?.map((other) => other.name) ?? [];
      draft.candidates.push({ ...candidate, duplicateOf: duplicates.concat(earlier.get(prepared.inputKey) ?? []) });
    } else if (namesake.inputKeys.join() !== prepared.inputKey || candidate.variants || namesake.retired) {
      const advice = "Use another name, or replace the input on that testcase's page.";
      faults.push(`${file}: there is already a testcase named "${namesake.name}". ${advice}`);
    } else if (sharedVersion(store, namesake).expectedId === findBlob(store.db, prepared.expected.hash)) {
      draft.skipped.push({ name: file, reason: `already stored as "${namesake.name}"` });
    } else faults.push(`${file}: it is stored as "${namesake.name}" with another answer. Correct that on its page.`);
    earlier.set(prepared.inputKey, name);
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
  if (options.variants) {
    if (!options.name) throw new Refusal('Give the testcase that the variants belong to a name.', { field: 'name' });
    const joined = asVariants(await prepareFiles(judge, problem, pairs, options, faults));
    return draftOf(judge, problem, [{ ...joined, name: options.name }], skipped);
  }
  if (options.name && pairs.length > 1) {
    throw new Refusal('Several testcases are named after their files. Leave the name empty.', { field: 'name' });
  }
  const named = pairs.map((pair) => ({ ...pair, name: options.name || pair.name }));
  return draftOf(judge, problem, await prepareFiles(judge, problem, named, options, faults), skipped);
}

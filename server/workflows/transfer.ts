// Problems to and from other judges.
import type { Readable } from 'node:stream';
import { ANSWER_FILE_SOLVER } from '../../solvers/registry.js';
import { type Actor, adminAction } from '../audit.js';
import type { Skipped, Upload } from '../files/upload.js';
import { writeZip } from '../files/zip.js';
import type { Judge, Store } from '../judge.js';
import { readPackage } from '../packages/package-reader.js';
import { writePackage } from '../packages/package-writer.js';
import { isAttachable, packAttachments } from '../problems/attachments.js';
import { attachmentsOf, checkNewSlug, type Problem, storeAttachment } from '../problems/problems.js';
import { Refusal } from '../refusal.js';
import { blobStream } from '../storage/blobs.js';
import { dropCopiesOfSamples } from '../testcases/drafts.js';
import { DEFAULT_POINTS, prepareFiles } from '../testcases/prepare.js';
import { testcasesOf } from '../testcases/testcases.js';
import { sharedVersion } from '../testcases/versions.js';
import { addProblem } from './problems.js';

export async function importPackage(
  judge: Judge,
  admin: Actor,
  slug: string,
  uploads: Upload[],
): Promise<{ problem: Problem; testcases: number; skipped: Skipped[] }> {
  checkNewSlug(judge, slug);
  if (uploads.length === 0) throw new Refusal('Choose a package: a .zip or .kpp file.', { field: 'files' });
  const found = await readPackage(uploads);
  const fields = {
    slug,
    solver: ANSWER_FILE_SOLVER,
    title: found.title,
    uuid: found.uuid,
    statement: found.markdown ?? '',
    latex: found.latex ?? '',
    flags: found.flags,
    strict: found.strict ? 1 : 0,
  } as const;
  const prepared = await prepareFiles(judge, fields, found.testcases, { use: 'practice', points: DEFAULT_POINTS });
  const { candidates, skipped } = dropCopiesOfSamples(prepared);
  const attachments = await packAttachments(found.attachments.filter(isAttachable));
  return adminAction(judge, admin, `Imported the problem ${slug}`, () => {
    const problem = addProblem(judge, fields, candidates);
    for (const { name, file } of attachments) storeAttachment(judge, problem, name, file);
    return { problem, testcases: candidates.length, skipped: [...found.skipped, ...skipped] };
  });
}

/** A package. Where no other judge has the problem's checker, only its shared testcases. */
export function exportProblem(store: Store, problem: Problem): Readable {
  const testcases = testcasesOf(store, problem)
    .filter(({ retired, recipe }) => !retired && !recipe)
    .map((testcase) => {
      const { inputId, expectedId } = sharedVersion(store, testcase);
      return {
        ...testcase,
        sample: testcase.use === 'sample',
        keptForRounds: testcase.use === 'rounds',
        input: () => blobStream(store.db, inputId),
        answer: () => blobStream(store.db, expectedId),
      };
    });
  if (problem.solver !== ANSWER_FILE_SOLVER) {
    return writeZip(
      testcases.flatMap(({ name, sample, input, answer }) => {
        const path = `data/${sample ? 'sample' : 'secret'}/${name}`;
        return [
          { name: `${path}.in`, open: input },
          { name: `${path}.ans`, open: answer },
        ];
      }),
    );
  }
  const attachments = attachmentsOf(store, problem).map(({ name, blobId }) => ({
    name,
    open: () => blobStream(store.db, blobId),
  }));
  return writePackage({
    ...problem,
    markdown: problem.statement,
    strict: problem.strict === 1,
    attachments,
    testcases,
  });
}

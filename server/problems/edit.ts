import { basename } from 'node:path/posix';
import { type Packed, pack } from '../../solvers/packed.js';
import { ANSWER_FILE_SOLVER } from '../../solvers/registry.js';
import { flagsFault } from '../../solvers/words/flags.js';
import { type Actor, adminAction, describeChanges } from '../audit.js';
import type { Upload } from '../files/upload.js';
import type { Store } from '../judge.js';
import { Refusal } from '../refusal.js';
import { upcomingRounds } from '../rounds/rounds.js';
import { testcasesChanged } from '../testcases/changed.js';
import { scoredOn, sheetOf } from '../testcases/sheets.js';
import { testcasesOf } from '../testcases/testcases.js';
import { insertProblem, type Problem, storeAttachment } from './problems.js';

export type ProblemChanges = Partial<Pick<Problem, 'title' | 'statement' | 'published' | 'strict' | 'flags' | 'lab'>>;

export interface NewAttachment {
  name: string;
  file: Packed;
}

export function createProblem(store: Store, admin: Actor, slug: string, title: string): Problem {
  return adminAction(store, admin, `Created the problem ${slug}`, () =>
    insertProblem(store, { slug, title, statement: '', solver: ANSWER_FILE_SOLVER }),
  );
}

/** Publishing cannot be undone for a testcase, so it must not take one from a round that is still to come. */
function refuseSpoiling(store: Store, problem: Problem): void {
  const exposed = testcasesOf(store, problem).filter(({ use, recipe }) => use === 'practice' && !recipe);
  for (const round of upcomingRounds(store, problem.id)) {
    const lost = scoredOn(sheetOf(store, round.id, problem.id)).find(({ id }) => exposed.some((one) => one.id === id));
    if (!lost) continue;
    throw new Refusal(
      `"${round.title}" is to score testcases such as "${lost.name}", which this would give away. Publish the problem after that round, or first set them to "Graded, kept for rounds".`,
      { status: 409, field: 'published' },
    );
  }
}

export function editProblem(store: Store, admin: Actor, problem: Problem, changes: ProblemChanges): void {
  const fault = flagsFault(changes.flags ?? '');
  if (fault) throw new Refusal(fault, { field: 'flags' });
  if (changes.published && !problem.published) refuseSpoiling(store, problem);
  adminAction(store, admin, `Changed the problem ${problem.slug}: ${describeChanges(problem, changes)}`, () => {
    store.db.run(
      `UPDATE problems SET title = @title, statement = @statement, published = @published, strict = @strict, flags = @flags, lab = @lab
       WHERE id = @id`,
      { ...problem, ...changes },
    );
    testcasesChanged(store, problem);
  });
}

export function isAttachable(upload: Upload): boolean {
  return /\.(png|jpe?g|gif|webp|svg|pdf)$/i.test(upload.name);
}

export async function packAttachments(uploads: Upload[]): Promise<NewAttachment[]> {
  const causes = uploads.filter((upload) => !isAttachable(upload)).map(({ name }) => `${name} is none of these.`);
  if (causes.length > 0) {
    throw new Refusal('A statement can have PNG, JPEG, GIF, WebP, SVG and PDF files.', {
      field: 'attachments',
      causes,
    });
  }
  const attachments: NewAttachment[] = [];
  for (const upload of uploads)
    attachments.push({ name: basename(upload.name), file: await pack(await upload.read()) });
  return attachments;
}

export async function attachFiles(store: Store, admin: Actor, problem: Problem, uploads: Upload[]): Promise<void> {
  if (uploads.length === 0) return;
  const attachments = await packAttachments(uploads);
  adminAction(store, admin, `Attached ${attachments.map(({ name }) => name).join(', ')} to ${problem.slug}`, () => {
    for (const { name, file } of attachments) storeAttachment(store, problem, name, file);
  });
}

export function removeAttachment(store: Store, admin: Actor, problem: Problem, name: string): void {
  adminAction(store, admin, `Removed ${name} from ${problem.slug}`, () =>
    store.db.run('DELETE FROM attachments WHERE problemId = ? AND name = ?', problem.id, name),
  );
}

import { basename } from 'node:path/posix';
import { type Packed, pack } from '../../solvers/packed.js';
import { ANSWER_FILE_SOLVER } from '../../solvers/registry.js';
import { flagsFault } from '../../solvers/words/flags.js';
import { type Actor, adminAction, describeChanges } from '../audit.js';
import type { Upload } from '../files/upload.js';
import type { Store } from '../judge.js';
import { Refusal } from '../refusal.js';
import { spoilingFault } from '../rounds/choices.js';
import { testcasesChanged } from '../testcases/changed.js';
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

function refuseSpoiling(store: Store, problem: Problem): void {
  for (const testcase of testcasesOf(store, problem)) {
    const { use, recipe, retired, exposed } = testcase;
    const fault = use === 'practice' && !recipe && !retired && !exposed && spoilingFault(store, testcase);
    if (!fault) continue;
    const advice = 'Publish the problem later, or first set such testcases to "Graded, kept for rounds".';
    throw new Refusal(`${fault} ${advice}`, { status: 409, field: 'published' });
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

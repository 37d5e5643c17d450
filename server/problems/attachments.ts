import { basename } from 'node:path/posix';
import { type Packed, pack } from '../../solvers/packed.js';
import { type Actor, adminAction } from '../audit.js';
import type { Upload } from '../files/upload.js';
import type { Store } from '../judge.js';
import { inMiB, LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import { type Problem, storeAttachment } from './problems.js';

export interface NewAttachment {
  name: string;
  file: Packed;
}

/** Whether a statement can show the file. Any other is a download. */
export function canBeShown(name: string): boolean {
  return /\.(png|jpe?g|gif|webp|svg|pdf)$/i.test(name);
}

export async function packAttachments(uploads: Upload[]): Promise<NewAttachment[]> {
  const large = uploads.find(({ size }) => size > LIMITS.fileBytes);
  if (large) {
    throw new Refusal(`${large.name} is over the limit of ${inMiB(LIMITS.fileBytes)} for one file.`, {
      status: 413,
      field: 'attachments',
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

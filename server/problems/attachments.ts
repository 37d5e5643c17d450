import { basename } from 'node:path/posix';
import { type Packed, pack } from '../../solvers/packed.js';
import { type Actor, adminAction } from '../audit.js';
import type { Upload } from '../files/upload.js';
import type { Store } from '../judge.js';
import { inMiB, LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import { findBlob } from '../storage/blobs.js';
import { attachmentsOf, type Problem, storeAttachment } from './problems.js';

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
  const packed = await packAttachments(uploads);
  const stored = new Map(attachmentsOf(store, problem).map(({ name, blobId }) => [name, blobId]));
  const attachments = packed.filter(
    ({ name, file }) => !stored.has(name) || stored.get(name) !== findBlob(store.db, file.hash),
  );
  if (attachments.length === 0) return;
  adminAction(store, admin, `Attached ${attachments.map(({ name }) => name).join(', ')} to ${problem.slug}`, () => {
    for (const { name, file } of attachments) storeAttachment(store, problem, name, file);
  });
}

export function removeAttachment(store: Store, admin: Actor, problem: Problem, name: string): void {
  if (!attachmentsOf(store, problem).some((attachment) => attachment.name === name)) return;
  adminAction(store, admin, `Removed ${name} from ${problem.slug}`, () =>
    store.db.run('DELETE FROM attachments WHERE problemId = ? AND name = ?', problem.id, name),
  );
}

import { tmpdir } from 'node:os';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { createSpool } from '../../../server/files/spool.js';
import { unpack } from '../../../server/files/unpack.js';
import { type Upload, uploadOf } from '../../../server/files/upload.js';
import { Refusal } from '../../../server/refusal.js';

export const streamOf = (content: string | Buffer) => Readable.from([Buffer.from(content)]);

export const uploadsOf = (files: Record<string, string | Buffer>) =>
  Object.entries(files).map(([name, content]) => uploadOf(name, Buffer.from(content)));

/** `links` gives the target of each symbolic link. */
export function zipOf(files: Record<string, string | Buffer>, links: Record<string, string> = {}) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name);
  for (const [name, target] of Object.entries(links)) zip.addBuffer(Buffer.from(target), name, { mode: 0o120777 });
  zip.end();
  return buffer(zip.outputStream);
}

export const textOf = async (upload: Upload | undefined) => (await upload?.read())?.toString();

export async function filesIn(zip: Buffer): Promise<Record<string, string>> {
  const spool = createSpool(tmpdir());
  try {
    const files = await unpack(uploadsOf({ 'files.zip': zip }), spool);
    return Object.fromEntries(await Promise.all(files.map(async (file) => [file.name, await textOf(file)])));
  } finally {
    await spool[Symbol.asyncDispose]();
  }
}

/** The refusal that the action ends in; anything else fails the test. */
export async function refusalFrom(action: () => unknown): Promise<Refusal> {
  try {
    await action();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
  throw new Error('nothing was refused');
}

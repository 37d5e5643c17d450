import { tmpdir } from 'node:os';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createSpool } from '../../../server/files/spool.js';
import { unpack } from '../../../server/files/unpack.js';
import { type Upload, uploadOf } from '../../../server/files/upload.js';
import { writeZip } from '../../../server/files/zip.js';
import { Refusal } from '../../../server/refusal.js';

export const streamOf = (content: string | Buffer) => Readable.from([Buffer.from(content)]);

export const uploadsOf = (files: Record<string, string | Buffer>) =>
  Object.entries(files).map(([name, content]) => uploadOf(name, Buffer.from(content)));

export const zipOf = (files: Record<string, string | Buffer>) =>
  buffer(writeZip(Object.entries(files).map(([name, content]) => ({ name, open: () => streamOf(content) }))));

export const textOf = async (upload: Upload | undefined) => (await upload?.read())?.toString();

export async function filesIn(zip: Buffer): Promise<Record<string, string>> {
  const spool = createSpool(tmpdir());
  try {
    const files = await unpack(uploadsOf({ 'files.zip': zip }), spool);
    return Object.fromEntries(await Promise.all(files.map(async (file) => [file.name, await textOf(file)])));
  } finally {
    await spool.dispose();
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

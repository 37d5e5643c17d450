import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { notText, ZIP_ARCHIVE } from '../../solvers/not-text.js';
import { inMiB, LIMITS } from '../limits.js';
import { Refusal, refuseFaults } from '../refusal.js';
import type { Archive } from './archive.js';
import { isJunk } from './file-kinds.js';
import type { Spool } from './spool.js';
import type { Upload } from './upload.js';

const ZIP_NAME = /\.(?:zip|kpp)$/i;
const OFFICE_NAME = /\.(?:docx|xlsx|pptx|od[tsp]|pages|numbers)$/i;
const SIGNATURE_BYTES = 64;
const TOO_LARGE = 413;

/**
 * Replaces each zip by the files in it; a zip inside a zip stays as it is.
 * The limits are checked against the sizes that the zips declare, before anything is inflated.
 */
export async function unpack(uploads: Upload[], spool: Spool): Promise<Upload[]> {
  const wanted = uploads.filter((upload) => !isJunk(upload.name));
  const archives = new Map<Upload, Archive>();
  using opened = new DisposableStack();
  const faults: string[] = [];
  const listed: Pick<Upload, 'name' | 'size'>[] = [];
  for (const upload of wanted) {
    try {
      const archive = opened.use(await openIfZip(upload, LIMITS.requestFiles));
      if (archive) archives.set(upload, archive);
      listed.push(...(archive?.files ?? [upload]));
    } catch (error) {
      if (!(error instanceof Refusal) || error.status === TOO_LARGE) throw error;
      faults.push(error.message);
    }
    if (listed.length > LIMITS.requestFiles) {
      const limit = `the limit of ${LIMITS.requestFiles} files in one request`;
      throw new Refusal(`${upload.name} takes the upload past ${limit}.`, { status: TOO_LARGE });
    }
  }
  refuseFaults(faults, 'zips cannot be unpacked');
  checkSizes(listed);

  const files: Upload[] = [];
  for (const upload of wanted) {
    const archive = archives.get(upload);
    if (!archive) files.push(upload);
    else for (const file of archive.files) files.push(file.unusable ? file : await spool.add(file.name, file.open()));
  }
  return files;
}

export async function openIfZip(upload: Upload, maxFiles: number): Promise<Archive | undefined> {
  const kind = notText(await head(upload));
  if (kind === ZIP_ARCHIVE && !OFFICE_NAME.test(upload.name)) {
    const { openArchive } = await import('./archive.js');
    return openArchive(upload, maxFiles);
  }
  if (!ZIP_NAME.test(upload.name)) return undefined;
  const really = upload.size === 0 ? 'an empty file' : kind;
  throw new Refusal(
    `${upload.name} is not a zip archive${really ? ` but ${really}` : ''}. ` +
      'Renaming a file does not make it one: compress it as a zip, or send the files as they are.',
  );
}

function head(upload: Upload): Promise<Buffer> {
  return upload.path ? buffer(createReadStream(upload.path, { end: SIGNATURE_BYTES - 1 })) : upload.read();
}

function checkSizes(files: Pick<Upload, 'name' | 'size'>[]): void {
  const large = files.filter((file) => file.size > LIMITS.fileBytes);
  const overLimit = `over the limit of ${inMiB(LIMITS.fileBytes)} for one file`;
  refuseFaults(
    large.map((file) => `${file.name} is ${overLimit}.`),
    `files are ${overLimit}`,
    TOO_LARGE,
  );
  if (files.reduce((sum, file) => sum + file.size, 0) > LIMITS.requestBytes) {
    const limit = `the limit of ${inMiB(LIMITS.requestBytes)} for one request`;
    throw new Refusal(`When unpacked, the files are over ${limit}.`, { status: TOO_LARGE });
  }
}

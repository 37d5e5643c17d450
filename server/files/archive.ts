import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import { isJunk } from './file-kinds.js';
import type { Upload } from './upload.js';
import type { ZipEntry } from './zip.js';

/** An open zip. Reading a file fails with a refusal unless it has its declared size and checksum. */
export interface Archive {
  files: (ZipEntry & { size: number })[];
  close(): void;
}

/** Folders and junk do not count as files, but listing them takes time too. */
const MAX_ENTRIES = 5 * LIMITS.requestFiles;
/** The Unix mode is the upper half of an entry's external attributes, and the file type its top four bits. */
const FILE_TYPE_SHIFT = 28;
const SYMBOLIC_LINK = 0xa;
const MAX_LINK_BYTES = 1024;
const MAX_LINK_HOPS = 4;

export async function openArchive(upload: Upload): Promise<Archive> {
  const options = { autoClose: false, lazyEntries: true, decodeStrings: false };
  let zip: ZipFile | undefined;
  try {
    zip = await (upload.path
      ? yauzl.openPromise(upload.path, options)
      : yauzl.fromBufferPromise(await upload.read(), options));
    return { files: await listFiles(zip, upload.name), close: zip.close.bind(zip) };
  } catch (error) {
    zip?.close();
    throw asDamage(error, `${upload.name} is damaged or incomplete`);
  }
}

async function listFiles(zip: ZipFile, zipName: string): Promise<Archive['files']> {
  if (zip.entryCount > MAX_ENTRIES) {
    throw new Refusal(`${zipName} holds more than the limit of ${LIMITS.requestFiles} files.`, { status: 413 });
  }
  const entries: [string, Entry][] = [];
  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry);
    if (name.endsWith('/') || isJunk(name)) continue;
    if (entry.isEncrypted()) throw new Refusal(`${zipName} is encrypted. Zip the files again with no password.`);
    if (!entry.canDecodeFileData()) {
      throw new Refusal(`${zipName} uses an unusual compression method. Zip the files again with Deflate.`);
    }
    entries.push([name, entry]);
  }
  if (entries.length === 0) throw new Refusal(`${zipName} holds no files.`);
  const byName = new Map(entries);

  function open(name: string, entry: Entry): Readable {
    const chunks = checkedChunks(zip, entry, `${zipName} is damaged: ${name} cannot be read from it`);
    return Readable.from(chunks, { objectMode: false });
  }

  /** Problem packages share inputs between groups by links, whose own content is only a path. */
  async function follow(name: string, entry: Entry, hops: number): Promise<Entry> {
    if (entry.externalFileAttributes >>> FILE_TYPE_SHIFT !== SYMBOLIC_LINK) return entry;
    if (hops < MAX_LINK_HOPS && entry.uncompressedSize <= MAX_LINK_BYTES) {
      const targetName = posix.join(posix.dirname(name), await text(open(name, entry)));
      const target = byName.get(targetName);
      if (target) return follow(targetName, target, hops + 1);
    }
    throw new Refusal(`${name} in ${zipName} is a link that leads to no file in the zip. Zip the file itself.`);
  }

  const files: Archive['files'] = [];
  for (const [name, listed] of entries) {
    const entry = await follow(name, listed, 0);
    files.push({ name, size: entry.uncompressedSize, open: () => open(name, entry) });
  }
  return files;
}

/** A label only: nothing is ever written under it. macOS stores UTF-8 names without setting the flag for them. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): string {
  const name = isUtf8(fileNameRaw)
    ? fileNameRaw.toString()
    : yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
  return posix.join('/', name.replaceAll('\\', '/')).slice(1) || '/';
}

async function* checkedChunks(zip: ZipFile, entry: Entry, damage: string): AsyncGenerator<Buffer> {
  try {
    let checksum = 0;
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error('wrong checksum');
  } catch (error) {
    throw asDamage(error, damage);
  }
}

/** A failed system call is our fault, not the zip's. */
function asDamage(error: unknown, damage: string): unknown {
  if (error instanceof Refusal || (error as NodeJS.ErrnoException).syscall) return error;
  return new Refusal(`${damage}. Zip the files again.`);
}

import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { UNREADABLE } from '../../solvers/not-text.js';
import { Refusal } from '../refusal.js';
import { wrapperDepth } from './conventions.js';
import { isJunk } from './file-kinds.js';
import { followLinks, type Listed } from './links.js';
import type { Upload } from './upload.js';

export interface ArchivedFile extends Upload {
  open(): Readable;
  /** The same for a file and for every link to it. */
  place: number;
}

/** An open zip. Reading a file fails with a refusal unless it has its declared size and checksum. */
export interface Archive extends Disposable {
  files: ArchivedFile[];
}

/** Folders and junk do not count as files, but listing them takes time too. */
const ENTRIES_PER_FILE = 5;
/** The Unix mode is the upper half of an entry's external attributes, and the file type its top four bits. */
const FILE_TYPE_SHIFT = 28;
const SYMBOLIC_LINK = 0xa;
const MAX_PATH = 500;
/** The flag that says that an entry's name is in UTF-8. */
const UTF8_NAME = 0x800;
const BROKEN_LINK = 'a link that leads to no file in the zip';

export async function openArchive(upload: Upload, maxFiles: number): Promise<Archive> {
  const options = { autoClose: false, lazyEntries: true, decodeStrings: false };
  let zip: ZipFile | undefined;
  try {
    zip = await (upload.path
      ? yauzl.openPromise(upload.path, options)
      : yauzl.fromBufferPromise(await upload.read(), options));
    return { files: await listFiles(zip, upload.name, maxFiles), [Symbol.dispose]: zip.close.bind(zip) };
  } catch (error) {
    zip?.close();
    throw asDamage(error, `${upload.name} is damaged or incomplete`);
  }
}

async function listFiles(zip: ZipFile, zipName: string, maxFiles: number): Promise<ArchivedFile[]> {
  const tooMany = new Refusal(`${zipName} holds more than the limit of ${maxFiles} files.`, { status: 413 });
  if (zip.entryCount > ENTRIES_PER_FILE * maxFiles) throw tooMany;

  function open(name: string, entry: Entry): Readable {
    const chunks = checkedChunks(zip, entry, `${zipName} is damaged: ${name} cannot be read from it`);
    return Readable.from(chunks, { objectMode: false });
  }

  const listed: Listed<Entry>[] = [];
  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry);
    if (name.endsWith('/') || isJunk(name)) continue;
    if (name.length > MAX_PATH) {
      throw new Refusal(`A path in ${zipName} is over the limit of ${MAX_PATH} characters.`, { status: 413 });
    }
    if (entry.isEncrypted()) throw new Refusal(`${zipName} is encrypted. Zip the files again with no password.`);
    if (!entry.canDecodeFileData()) {
      throw new Refusal(`${zipName} uses an unusual compression method. Zip the files again with Deflate.`);
    }
    if (entry.externalFileAttributes >>> FILE_TYPE_SHIFT !== SYMBOLIC_LINK) listed.push({ name, file: entry });
    else listed.push({ name, target: entry.uncompressedSize > MAX_PATH ? '' : await text(open(name, entry)) });
  }
  if (listed.length === 0) throw new Refusal(`${zipName} holds no files.`);
  refuseGarbledNames(listed, zipName);

  const files: ArchivedFile[] = [];
  for (const { name: path, file: entry } of followLinks(listed)) {
    const name = path
      .split('/')
      .map((part) => (part.includes(UNREADABLE) ? 'folder' : part))
      .join('/');
    const openFile = (): Readable => {
      if (!entry) throw new Refusal(`${name} in ${zipName} is ${BROKEN_LINK}. Zip the file itself.`);
      return open(name, entry);
    };
    const content = entry
      ? { size: entry.uncompressedSize, place: entry.relativeOffsetOfLocalHeader }
      : { size: 0, place: -1, unusable: BROKEN_LINK };
    if (
      files.push({ name, ...content, open: openFile, read: async () => Buffer.concat(await openFile().toArray()) }) >
      maxFiles
    )
      throw tooMany;
  }
  return files;
}

/** A label only: nothing is ever written under it. Read as UTF-8 even with no flag for that, which macOS omits. */
function nameOf({ fileNameRaw, extraFields }: Entry): string {
  const name = yauzl.getFileNameLowLevel(UTF8_NAME, fileNameRaw, extraFields, false);
  return posix.join('/', name).slice(1) || '/';
}

/** A zip does not say which code page its other names are in. That of the folder round everything does not matter. */
function refuseGarbledNames(listed: Listed<Entry>[], zipName: string): void {
  const depth = wrapperDepth(listed.map(({ name }) => ({ folders: name.split('/').slice(0, -1) })));
  if (listed.some(({ name }) => name.split('/').slice(depth).join().includes(UNREADABLE))) {
    throw new Refusal(
      `The names in ${zipName} are not Unicode, so they cannot be read. Rename the files with the letters A to Z ` +
        'and digits, or zip them with a program that writes UTF-8 names, such as 7-Zip with the parameter cu=on.',
    );
  }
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

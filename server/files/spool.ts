import { type FileHandle, mkdir, mkdtemp, open, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { MIB } from '../limits.js';
import { type Upload, uploadOf } from './upload.js';

/** Holds the files of one request. Disposing of it stops the adds that are under way and removes every file. */
export interface Spool extends AsyncDisposable {
  /** Reads the source to its end. Rejects, and destroys the source, if a write fails or the spool is disposed of. */
  add(name: string, source: Readable): Promise<Upload>;
}

const MEMORY_BYTES = MIB;

/** The first MiB in all stays in memory, so an ordinary request never touches the disk. */
export function createSpool(parentDir: string): Spool {
  const adding = new Map<Readable, Promise<Upload>>();
  let room = MEMORY_BYTES;
  let folder: Promise<string> | undefined;
  let filesOnDisk = 0;
  let disposed = false;

  async function newPath(): Promise<string> {
    folder ??= mkdir(parentDir, { recursive: true, mode: 0o700 }).then(() => mkdtemp(join(parentDir, 'upload-')));
    return join(await folder, String(filesOnDisk++));
  }

  async function store(name: string, source: Readable): Promise<Upload> {
    const held: Buffer[] = [];
    let size = 0;
    let path: string | undefined;
    let file: FileHandle | undefined;
    try {
      for await (const chunk of source as AsyncIterable<Buffer>) {
        size += chunk.length;
        held.push(chunk);
        if (!file && chunk.length <= room) {
          room -= chunk.length;
          continue;
        }
        path ??= await newPath();
        file ??= await open(path, 'ax');
        await file.appendFile(held.length === 1 ? chunk : Buffer.concat(held));
        held.length = 0;
      }
    } finally {
      if (file) await file.close();
    }
    return path === undefined ? uploadOf(name, Buffer.concat(held, size)) : uploadAt(name, size, path);
  }

  return {
    async add(name, source) {
      if (disposed) source.destroy();
      const upload = store(name, source);
      adding.set(source, upload);
      try {
        return await upload;
      } finally {
        adding.delete(source);
      }
    },
    async [Symbol.asyncDispose]() {
      disposed = true;
      for (const source of adding.keys()) source.destroy();
      await Promise.allSettled(adding.values());
      // A folder that could not be made has already failed the add that wanted it.
      const made = await folder?.catch(() => undefined);
      if (made) await rm(made, { recursive: true, force: true });
    },
  };
}

function uploadAt(name: string, size: number, path: string): Upload {
  return { name, size, path, read: () => readFile(path) };
}

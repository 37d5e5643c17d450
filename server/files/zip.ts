import { PassThrough, Readable } from 'node:stream';
import type { ZipInputFile } from 'fflate';
import { gzipParts } from '../../solvers/packed.js';

export interface ZipEntry {
  name: string;
  open(): Readable;
}

/** The default level takes several times as long. */
const QUICKLY = { compressionLevel: 1 };

/** Opens each entry only when the reader has taken the one before it. Any failure ends the stream with an error. */
export function writeZip(entries: ZipEntry[]): Readable {
  const output = new PassThrough();
  fill(output, entries).catch((error) => output.destroy(error));
  return output;
}

async function fill(output: PassThrough, entries: ZipEntry[]): Promise<void> {
  const { ZipFile } = await import('yazl');
  const zip = new ZipFile();
  const fail = (error: Error): void => void output.destroy(error);
  let reading: Readable | undefined;
  zip.on('error', fail);
  output.on('close', () => reading?.destroy());
  for (const entry of entries) {
    zip.addReadStreamLazy(entry.name, QUICKLY, (give) => {
      if (output.destroyed) return;
      try {
        reading = entry.open().on('error', fail);
        give(null, reading);
      } catch (error) {
        fail(error as Error);
      }
    });
  }
  zip.end();
  zip.outputStream.pipe(output);
}

const DEFLATE = 8;

/**
 * A zip of files that are stored gzipped, with no work to unpack and pack them: a whole class fetches its inputs at the
 * start. It holds at most 65,535 files and 4 GiB.
 */
export function zipOfGzipped(entries: { name: string; read(): Uint8Array }[]): Readable {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    const { Zip } = await import('fflate');
    const written: Uint8Array[] = [];
    const zip = new Zip((error, chunk) => {
      if (error) throw error;
      written.push(chunk);
    });
    for (const { name, read } of entries) {
      const { deflated, crc, size } = gzipParts(read());
      const file: ZipInputFile = { filename: name, compression: DEFLATE, crc, size };
      zip.add(file);
      file.ondata?.(null, deflated as Uint8Array<ArrayBuffer>, true);
      yield Buffer.concat(written.splice(0));
    }
    zip.end();
    yield* written;
  }
  return Readable.from(chunks(), { objectMode: false });
}

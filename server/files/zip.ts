import { PassThrough, type Readable } from 'node:stream';

export interface ZipEntry {
  name: string;
  open(): Readable;
}

/** A whole class fetches its inputs in one minute, and the default level takes several times as long. */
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

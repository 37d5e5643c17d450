// Opens zips of packages. They are read in a thread of their own, whose parsers' time and memory end with it.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import type { Archive, ArchivedFile } from '../files/archive.js';
import { openIfZip } from '../files/unpack.js';
import type { Upload } from '../files/upload.js';
import { inMiB, LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import { type Reading, withFiles } from './package.js';

/** A zip, on disk or in memory. */
export interface ZipJob {
  name: string;
  path?: string;
  bytes?: Uint8Array;
}

export type FileInZip = Pick<ArchivedFile, 'name' | 'place'>;

const THREAD_HEAP_MIB = 512;
const oneAtATime = pLimit(1);

/** The packages' files are inflated when they are read, which they can be until `use` ends. */
export async function withPackages<Result>(
  zips: Upload[],
  use: (readings: Reading<ArchivedFile>[]) => Promise<Result>,
): Promise<Result> {
  const archives: Archive[] = [];
  using opened = new DisposableStack();
  let [files, bytes] = [0, 0];
  for (const zip of zips) {
    const archive = await openIfZip(zip, LIMITS.packageFiles);
    if (!archive) throw new Refusal(`${zip.name} is not a zip archive. Zip the package's whole folder.`);
    archives.push(opened.use(archive));
    files += archive.files.length;
    bytes += archive.files.reduce((sum, { size }) => sum + size, 0);
    if (files > LIMITS.packageFiles || bytes > LIMITS.packageBytes) {
      const limit = `the limit of ${LIMITS.packageFiles} files and ${inMiB(LIMITS.packageBytes)} for one import`;
      throw new Refusal(`When unpacked, ${zip.name} takes the upload past ${limit}.`, { status: 413 });
    }
  }
  const answers = await oneAtATime(() => readInThread(zips));
  const readings = archives.flatMap((archive, at) => {
    const byPlace = new Map(archive.files.map((file) => [file.place, file]));
    return (answers[at] ?? []).map((one) =>
      withFiles(one, (file) => ({ ...(byPlace.get(file.place) as ArchivedFile), ...file })),
    );
  });
  return await use(readings);
}

async function readInThread(zips: Upload[]): Promise<Reading<FileInZip>[][]> {
  const jobs = zips.map(
    async (zip): Promise<ZipJob> => ({
      name: zip.name,
      path: zip.path,
      bytes: zip.path ? undefined : await zip.read(),
    }),
  );
  await using thread = new Worker(createRequire(import.meta.url).resolve('#package-reader'), {
    workerData: await Promise.all(jobs),
    resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MIB },
  });
  const seconds = LIMITS.packageSeconds.all;
  try {
    const [answers] = await once(thread, 'message', { signal: AbortSignal.timeout(1000 * seconds) });
    return answers;
  } catch (error) {
    if (!['ABORT_ERR', 'ERR_WORKER_OUT_OF_MEMORY'].includes(`${(error as NodeJS.ErrnoException).code}`)) throw error;
    const limit = `the limit of ${seconds} seconds and ${THREAD_HEAP_MIB} MiB of memory`;
    throw new Refusal(`Reading these packages went past ${limit}. Send fewer at a time.`, { status: 413 });
  }
}

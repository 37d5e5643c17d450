// The entry point of the thread that reads packages, which ends when it has answered.
import { parentPort, workerData } from 'node:worker_threads';
import { type ArchivedFile, openArchive } from '../files/archive.js';
import { type Upload, uploadOf } from '../files/upload.js';
import { LIMITS } from '../limits.js';
import type { FileInZip, ZipJob } from './open.js';
import { type Reading, withFiles } from './package.js';
import { readPackages } from './read.js';

// The LaTeX converter drops a promise that it may reject. What it then leaves unconverted is reported as a note.
process.on('unhandledRejection', () => {});

const answers: Reading<FileInZip>[][] = [];
for (const { name, path, bytes } of workerData as ZipJob[]) {
  using archive = await openArchive({ ...uploadOf(name, Buffer.from(bytes ?? [])), path }, LIMITS.packageFiles);
  const readings = await readPackages(name, archive.files);
  answers.push(
    readings.map((one) => withFiles(one, (file: Upload) => ({ name: file.name, place: (file as ArchivedFile).place }))),
  );
}
parentPort?.postMessage(answers);

// A package that lies in a folder of this machine.
import { readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join, resolve, sep } from 'node:path';
import type { Upload } from '../files/upload.js';
import { Refusal } from '../refusal.js';
import type { ProblemPackage } from './package.js';
import { readPackages } from './read.js';

export async function readPackageFolder(folder: string): Promise<ProblemPackage> {
  const uploads = readdirSync(folder, { recursive: true, encoding: 'utf8' }).flatMap((name): Upload | [] => {
    const path = join(folder, name);
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? { name: name.replaceAll(sep, '/'), size: stats.size, read: () => readFile(path) } : [];
  });
  const [reading, another] = await readPackages(basename(resolve(folder)), uploads);
  if (!reading || another) throw new Refusal(`${folder} holds several packages. Name one of them.`);
  if ('faults' in reading) throw new Refusal(`${folder}: ${reading.faults.join(' ')}`);
  return reading.problem;
}

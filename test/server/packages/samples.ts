import type { ProblemPackage } from '../../../server/packages/package.js';
import { readPackages } from '../../../server/packages/read.js';
import { uploadsOf } from '../files/samples.js';

export const CURRENT = 'problem_format_version: 2025-09\nname: Sum\nuuid: u-1\n';

export const data = (...stems: string[]) =>
  Object.fromEntries(stems.flatMap((stem) => ['in', 'ans'].map((end) => [`data/${stem}.${end}`, `${stem} ${end}`])));

export const inFolder = (folder: string, files: Record<string, string | Buffer>) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));

async function reading(files: Record<string, string>) {
  return (await readPackages('upload.zip', uploadsOf(inFolder('download/sum', files))))[0]!;
}

export async function read(files: Record<string, string>) {
  const found = await reading(files);
  if ('faults' in found) throw new Error(found.faults.join('\n'));
  return { ...found.problem, notes: found.notes.join('\n') };
}

export async function faultsOf(files: Record<string, string>) {
  const found = await reading(files);
  if (!('faults' in found)) throw new Error('nothing was refused');
  return found.faults.join('\n');
}

/** Each group as "name rule points: members". */
export function groupsOf({ testcases }: Pick<ProblemPackage<unknown>, 'testcases'>) {
  return [...new Set(testcases.flatMap(({ group }) => group ?? []))].map((group) => {
    const members = testcases.filter((one) => one.group === group).map(({ name }) => name);
    return `${group.name ?? '-'} ${group.rule} ${group.points}: ${members.join(' ')}`;
  });
}

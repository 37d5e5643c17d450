import { parse } from 'yaml';
import { z } from 'zod';
import { decode } from '../../solvers/decode.js';
import type { Upload } from '../files/upload.js';
import { inMiB, LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';

/** The files of a package, by their paths from its root. It notes which were used and what was wrong with them. */
export interface PackageFiles {
  /** The wrapper folder's name, or empty. */
  folder: string;
  byPath: Map<string, Upload>;
  used: Set<Upload>;
  faults: Set<string>;
}

/** Checker flags as a line, a list or, in legacy packages, a map. */
export const flagsSchema = z
  .union([z.string(), z.array(z.string()), z.object({ flags: z.string().default('') }).transform((map) => map.flags)])
  .transform((flags) => [flags].flat().join(' ').trim().replace(/\s+/g, ' '));

const METADATA = /(?:^|\/)problem\.yaml$/;

export function findPackage(uploads: Upload[]): PackageFiles {
  const roots = uploads.filter(({ name }) => METADATA.test(name)).map(({ name }) => name.replace(/[^/]*$/, ''));
  const [root] = roots.sort((a, b) => a.length - b.length);
  if (root === undefined) {
    throw new Refusal('This is not an ICPC problem package: it has no problem.yaml. Send the whole folder as a zip.');
  }
  if (roots.some((other) => !other.startsWith(root))) {
    throw new Refusal('There are several problem packages here. Import one at a time.', { causes: roots });
  }
  const folder = root.split('/').at(-2) ?? '';
  const files: PackageFiles = { folder, byPath: new Map(), used: new Set(), faults: new Set() };
  for (const upload of uploads.filter(({ name }) => name.startsWith(root))) {
    const path = upload.name.slice(root.length);
    if (files.byPath.has(path)) files.faults.add(`${path} is in the package twice.`);
    files.byPath.set(path, upload);
  }
  return files;
}

export async function readText(files: PackageFiles, path: string | undefined): Promise<string | undefined> {
  const upload = path === undefined ? undefined : files.byPath.get(path);
  if (!upload) return undefined;
  files.used.add(upload);
  if (upload.size <= LIMITS.textBytes) return decode(await upload.read()).replace(/\r\n?/g, '\n');
  files.faults.add(`${path} is over the limit of ${inMiB(LIMITS.textBytes)} for a statement or settings file.`);
  return undefined;
}

/** Every scalar is read as text, so `007` and `1e-6` keep their spelling. Undefined for a missing or bad file. */
export async function readYaml<Shape>(
  files: PackageFiles,
  path: string,
  schema: z.ZodType<Shape>,
  fill: (text: string) => string = (text) => text,
): Promise<Shape | undefined> {
  const text = await readText(files, path);
  if (text === undefined) return undefined;
  let value: unknown;
  try {
    const dropEmpty = (_key: unknown, found: unknown): unknown => found || undefined;
    value = parse(fill(text), dropEmpty, { schema: 'failsafe', logLevel: 'error' });
  } catch (error) {
    files.faults.add(`${path} is not valid YAML: ${(error as Error).message.replace(/:?\n.*/s, '')}.`);
    return undefined;
  }
  const result = schema.safeParse(value ?? {});
  for (const issue of result.error?.issues ?? []) {
    files.faults.add(`${path}: ${issue.path.join('.') || 'the file'} is not of the form that the format asks for.`);
  }
  return result.data;
}

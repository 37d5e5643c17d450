import { parse } from 'yaml';
import { z } from 'zod';
import { decode } from '../../solvers/decode.js';
import { UNREADABLE } from '../../solvers/not-text.js';
import type { Upload } from '../files/upload.js';
import { LIMITS } from '../limits.js';

/** The files of a package, by their paths from its root, and what has been found so far in reading them. */
export interface PackageFiles {
  folder: string;
  byPath: Map<string, Upload>;
  used: Set<Upload>;
  /** Any of these refuses the package. */
  faults: Set<string>;
  /** What could not be carried over. */
  notes: Set<string>;
}

/** Arguments as a line, a list or, in legacy packages, a map with `flags`. */
export const flagsSchema = z
  .union([
    z.string(),
    z.array(z.string().default('')),
    z.object({ flags: z.string().default('') }).transform((map) => map.flags),
  ])
  .transform((flags) => [flags].flat().join(' ').trim().replace(/\s+/g, ' '));

/** Sums of points are rounded to millionths, and have to stay exact. */
const MOST_POINTS = 1e9;
export const pointsSchema = z.coerce.number().nonnegative().max(MOST_POINTS);

const NAMES_SHOWN = 12;

/** A few names for a message. */
export function listOf(names: Iterable<string>): string {
  const all = [...new Set(names)];
  const shown = all.slice(0, NAMES_SHOWN).map((name) => name.slice(0, 100));
  return shown.join(', ') + (all.length > NAMES_SHOWN ? ` and ${all.length - NAMES_SHOWN} more` : '');
}

export function pathsIn(files: PackageFiles, pattern: RegExp): string[] {
  return [...files.byPath.keys()].filter((path) => pattern.test(path)).sort();
}

/** The file at a path, which then counts as imported. */
export function take(files: PackageFiles, path: string | undefined): Upload | undefined {
  const upload = path === undefined ? undefined : files.byPath.get(path);
  if (upload) files.used.add(upload);
  return upload;
}

export async function readText(
  files: PackageFiles,
  path: string | undefined,
  maxBytes: number = LIMITS.settingsBytes,
): Promise<string | undefined> {
  const upload = take(files, path);
  if (!upload) return undefined;
  if (upload.size > maxBytes) {
    files.faults.add(`${path} is over the limit of ${maxBytes / 1024} KiB for such a file.`);
    return undefined;
  }
  const text = decode(await upload.read()).replace(/\r\n?/g, '\n');
  if (text.includes(UNREADABLE)) files.notes.add(`${path} is not saved as UTF-8, so some of its letters are lost.`);
  return text;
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
  const filled = fill(text);
  let value: unknown;
  try {
    const dropEmpty = (_key: unknown, found: unknown): unknown => found || undefined;
    // The check for repeated keys takes quadratic time. The last one counts, as it does for the formats' own tools.
    value = parse(filled, dropEmpty, {
      schema: 'failsafe',
      customTags: ['null'],
      logLevel: 'error',
      uniqueKeys: false,
    });
  } catch (error) {
    files.faults.add(`${path} is not valid YAML: ${(error as Error).message.replace(/:?\n.*/s, '')}.`);
    return undefined;
  }
  const result = schema.safeParse(value ?? {});
  if (result.error) {
    const keys = listOf(result.error.issues.map((issue) => issue.path.join('.') || 'the file'));
    files.faults.add(`${path}: ${keys} is not of the form that the format asks for.`);
  }
  return result.data;
}

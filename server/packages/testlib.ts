// testlib's checkers, as Polygon and Hydro use them.
import { posix } from 'node:path';
import { type Convention, entryOf, type Program, type Role, titleOf } from '../../solvers/programs/program.js';
import { Refusal } from '../refusal.js';
import { type PackageFiles, take } from './package-files.js';
import { programOf } from './programs.js';

/** The standard checkers that the word checker can stand in for, so that no compiler is needed. */
const AS_FLAGS: [names: string[], flags: string][] = [
  [['wcmp', 'ncmp', 'icmp', 'hcmp', 'lcmp'], 'case_sensitive'],
  [['fcmp'], 'case_sensitive space_change_sensitive'],
  [['yesno', 'nyesno'], ''],
  [['rcmp4'], 'float_tolerance 1e-4'],
  [['rcmp6', 'dcmp'], 'float_tolerance 1e-6'],
  [['rcmp9'], 'float_tolerance 1e-9'],
  [['rcmp', 'acmp'], 'float_absolute_tolerance 1.5e-6'],
  [['rncmp'], 'float_absolute_tolerance 1.5e-5'],
];
export const BY_LINES =
  'The package compares outputs line by line. Here their words are compared, wherever the lines break.';

export function standardCheckerFlags(files: PackageFiles, name: string | undefined): string | undefined {
  if (name === 'lcmp') files.notes.add(BY_LINES);
  return AS_FLAGS.find(([names]) => names.includes(name ?? ''))?.[1];
}

/** A source file with the headers that it may include. Only a checker that cannot be run refuses the package. */
export async function readProgram(
  files: PackageFiles,
  role: Role,
  path: string,
  headers: string[],
  convention?: Convention,
): Promise<Program[]> {
  const name = posix.basename(path);
  const uploads = [path, ...headers].flatMap((one) => {
    const upload = take(files, one);
    return upload ? { ...upload, name: posix.basename(one) } : [];
  });
  const program = await programOf(role, name, uploads, convention);
  const entry = files.byPath.has(path) ? entryOf(program) : 'is not in the package';
  const lacksTestlib =
    program.files.some(({ text }) => /#include\s*["<]testlib\.h/.test(text)) &&
    !uploads.some((one) => one.name === 'testlib.h');
  const fault =
    typeof entry === 'string' ? entry : lacksTestlib && 'needs testlib.h, which has to be put beside it in the package';
  if (!fault) return [program];
  if (role === 'checker') throw new Refusal(`The ${titleOf(program)} ${fault}.`);
  files.notes.add(`The ${titleOf(program)} ${fault}. It was left out.`);
  return [];
}

// A problem's programs and recipes in the folders of an ICPC package. Nothing is compiled or run here.
import { posix } from 'node:path';
import { stringify } from 'yaml';
import { z } from 'zod';
import { decode } from '../../solvers/decode.js';
import { notText } from '../../solvers/not-text.js';
import {
  CONVENTIONS,
  type Convention,
  entryOf,
  LANGUAGES,
  languageOfFile,
  type Program,
  type Role,
  SINGLE_ROLES,
  type SourceFile,
  stemOf,
  titleOf,
} from '../../solvers/programs/program.js';
import { withLineFeeds } from '../../solvers/words/line-ends.js';
import type { Upload } from '../files/upload.js';
import { inMiB, LIMITS } from '../limits.js';
import { Refusal, refuseFaults } from '../refusal.js';
import { type Group, RULES } from './package.js';
import { type PackageFiles, readYaml } from './package-files.js';

/** A testcase that a generator makes. */
export interface PackageRecipe {
  name: string;
  points: number;
  personal: boolean;
  command: string;
  keptForRounds?: boolean;
  /** The recipe's points are added to those that the group has from its other testcases. */
  group?: { name: string; rule: Group['rule'] };
  /** Among all the testcases, from 1. */
  position?: number;
}

export interface PackagePrograms {
  /** Holds every solution that may run, the likeliest to be fast first. A problem keeps one of them. */
  programs: Program[];
  recipes: PackageRecipe[];
  used: Upload[];
  notes: string[];
}

/** Export writes to the first folder of each role. */
const FOLDERS: Record<Role, string[]> = {
  checker: ['output_validator', 'output_validators'],
  solution: ['submissions/accepted'],
  validator: ['input_validators', 'input_format_validators'],
  generator: ['generators'],
  wrong: ['submissions/wrong_answer'],
  visualiser: ['output_visualizer'],
};
const RECIPES_FILE = 'generators/testcases.yaml';
/** Holds what the format has no key for. Other judges ignore a file whose name starts with a period. */
const SETTINGS_FILE = '.outjudge-programs.yaml';
const HEADER = /\.(?:h|hh|hpp)$/;
const HIDDEN = /(?:^|\/)(?:\.|__pycache__\/)/;

const recipesSchema = z.array(
  z.object({
    name: z.string(),
    points: z.coerce.number().min(0).default(10),
    personal: z.stringbool().default(false),
    command: z.string(),
    keptForRounds: z.stringbool().optional(),
    group: z.object({ name: z.string(), rule: z.enum(RULES) }).optional(),
    position: z.coerce.number().int().min(1).optional(),
  }),
);
const settingsSchema = z.object({
  checker: z.enum(CONVENTIONS).optional(),
  validators: z.record(z.string(), z.enum(CONVENTIONS)).default({}),
  mistakes: z.record(z.string(), z.string()).default({}),
});

/** `uploads` have the names that they bear inside the program. What is not text, such as a binary, is left out. */
export async function programOf(
  role: Role,
  name: string,
  uploads: Upload[],
  convention?: Convention,
): Promise<Program> {
  const title = `The ${titleOf({ role, name })}`;
  if (uploads.length > LIMITS.programFiles || uploads.reduce((sum, { size }) => sum + size, 0) > LIMITS.programBytes)
    throw new Refusal(`${title} is over the limit of ${LIMITS.programFiles} files and ${inMiB(LIMITS.programBytes)}.`);
  const files = new Map<string, string>();
  for (const upload of uploads) {
    if (/(?:^|\/)\.{0,2}(?:\/|$)|\p{Cc}/u.test(upload.name) || Buffer.byteLength(upload.name) > 200)
      throw new Refusal(`${title} cannot have a file called "${upload.name}". Rename it.`);
    const bytes = await upload.read();
    if (!notText(bytes)) files.set(upload.name, withLineFeeds(decode(bytes)));
  }
  return {
    role,
    name,
    files: [...files.keys()].sort().map((key) => ({ name: key, text: `${files.get(key)}` })),
    convention,
  };
}

/** Whether the checker's own code gives points. Headers do not count, since the usual ones can all do so. */
export function givesPoints(programs: Program[]): boolean {
  const files = programs.flatMap(({ role, files }) => (role === 'checker' ? files : []));
  return files.some(({ name, text }) => !HEADER.test(name) && /\b(?:score\.txt|quitp)\b/.test(text));
}

/** The files under a folder, named from there. */
function filesIn(uploads: Upload[], folder: string): Upload[] {
  return uploads
    .filter(({ name }) => name.startsWith(`${folder}/`))
    .map((upload) => ({ ...upload, name: upload.name.slice(folder.length + 1) }));
}

/** Each file and each folder is a program. A file is given the headers beside it. */
function programsIn(uploads: Upload[]): Map<string, Upload[]> {
  const loose = uploads.filter(({ name }) => !name.includes('/') && !/\.(?:ya?ml|md)$/.test(name));
  const headers = loose.filter(({ name }) => HEADER.test(name));
  const found = new Map<string, Upload[]>();
  for (const { name } of uploads.filter((upload) => upload.name.includes('/'))) {
    const [folder = ''] = name.split('/');
    found.getOrInsertComputed(folder, () => filesIn(uploads, folder));
  }
  for (const file of loose.filter(({ name }) => !HEADER.test(name))) found.set(file.name, [file, ...headers]);
  return found;
}

/** A checker or visualiser is the whole folder, or the one folder in it. */
function soleProgramIn(uploads: Upload[], folder: string): Map<string, Upload[]> {
  const sources = uploads.filter(
    ({ name }) => !name.includes('/') && (languageOfFile(name) || /^(?:run|build)$/.test(name)),
  );
  if (sources.length === 0) return programsIn(uploads);
  return new Map([[(sources.length === 1 && sources[0]?.name) || posix.basename(folder), uploads]]);
}

function speedOf(program: Program): number {
  const entry = entryOf(program);
  return typeof entry === 'string' ? -1 : LANGUAGES.indexOf(entry.language);
}

/** A checker that cannot be run refuses the package. Any other such program is left out, with a note. */
export async function findIcpcPrograms(byPath: Map<string, Upload>): Promise<PackagePrograms> {
  const files: PackageFiles = { folder: '', byPath, used: new Set(), faults: new Set(), notes: new Set() };
  const recipes = (await readYaml(files, RECIPES_FILE, recipesSchema)) ?? [];
  const settings = (await readYaml(files, SETTINGS_FILE, settingsSchema)) ?? settingsSchema.parse({});
  refuseFaults(files.faults, 'faults were found in the package');
  const uploads = [...byPath].filter(([path]) => !HIDDEN.test(path)).map(([name, upload]) => ({ ...upload, name }));
  const programs: Program[] = [];
  const notes: string[] = [];

  for (const [role, folders] of Object.entries(FOLDERS) as [Role, string[]][]) {
    // Other tools keep generators of their own kind in that folder.
    if (role === 'generator' && !byPath.has(RECIPES_FILE)) continue;
    const found: Program[] = [];
    const unread: string[] = [];
    for (const folder of folders) {
      const inside = filesIn(uploads, folder);
      const sole = role === 'checker' || role === 'visualiser';
      for (const [name, own] of sole ? soleProgramIn(inside, folder) : programsIn(inside)) {
        try {
          const program = await programOf(role, name, own);
          const entry = entryOf(program);
          if (typeof entry === 'string') throw new Refusal(`The ${titleOf(program)} ${entry}.`);
          if (role === 'checker') program.convention = settings.checker;
          if (role === 'validator') program.convention = new Map(Object.entries(settings.validators)).get(name);
          if (role === 'wrong') program.sentence = new Map(Object.entries(settings.mistakes)).get(stemOf(program));
          found.push(program);
        } catch (error) {
          if (role === 'checker' || !(error instanceof Refusal)) throw error;
          unread.push(`${error.message} It was left out.`);
        }
      }
      for (const { name } of inside) files.used.add(byPath.get(`${folder}/${name}`) as Upload);
    }
    if (role === 'checker' && found.length > 1)
      throw new Refusal(
        'This package has several checkers, and a problem here has one. Join them, or remove the others.',
      );
    if (role !== 'solution' || found.length === 0) notes.push(...unread);
    programs.push(...found.sort((a, b) => speedOf(a) - speedOf(b) || (a.name < b.name ? -1 : 1)));
  }
  return { programs, recipes, used: [...files.used], notes };
}

/** The files from which `findIcpcPrograms` reads the same programs and recipes. */
export function programEntries(programs: Program[], recipes: PackageRecipe[]): SourceFile[] {
  const entries = programs.flatMap(({ role, name, files }) => {
    const fillsFolder = SINGLE_ROLES.includes(role) && role !== 'solution';
    const sources = files.filter((file) => languageOfFile(file.name));
    const needsFolder = fillsFolder ? sources.length > 1 : files.length > 1 || files[0]?.name !== name;
    const folder = `${FOLDERS[role][0]}${needsFolder ? `/${name}` : ''}`;
    return files.map((file) => ({ name: `${folder}/${file.name}`, text: file.text }));
  });
  const inRole = (role: Role): Program[] => programs.filter((program) => program.role === role);
  const settings = {
    checker: inRole('checker')[0]?.convention,
    validators: Object.fromEntries(inRole('validator').map(({ name, convention }) => [name, convention])),
    mistakes: Object.fromEntries(inRole('wrong').map((program) => [stemOf(program), program.sentence])),
  };
  if (programs.length > 0) entries.push({ name: SETTINGS_FILE, text: stringify(settings) });
  if (inRole('generator').length > 0) entries.push({ name: RECIPES_FILE, text: stringify(recipes) });
  return entries;
}

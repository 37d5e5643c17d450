// A problem's own programs, as they are stored and as they cross threads.

export const ROLES = ['checker', 'solution', 'validator', 'generator', 'wrong', 'visualiser'] as const;
export type Role = (typeof ROLES)[number];

export const ROLE_NAMES: Record<Role, string> = {
  checker: 'checker',
  solution: 'solution',
  validator: 'validator',
  generator: 'generator',
  wrong: 'wrong solution',
  visualiser: 'visualiser',
};

/** A problem has at most one program in each of these roles. */
export const SINGLE_ROLES: readonly Role[] = ['checker', 'solution', 'visualiser'];

export const CONVENTIONS = ['icpc', 'testlib', 'cms'] as const;
export type Convention = (typeof CONVENTIONS)[number];

export interface SourceFile {
  /** With `/` between folders. */
  name: string;
  text: string;
}

export interface Program {
  role: Role;
  /** The name of its main file, or of its folder. */
  name: string;
  files: SourceFile[];
  /** How a checker or validator is called and answers; `icpc` unless given. */
  convention?: Convention;
  /** What a student is told whose output equals this wrong solution's. */
  sentence?: string;
}

export type Language = 'C' | 'C++' | 'Python 3' | 'JavaScript' | 'script';

const EXTENSIONS: [Language, RegExp][] = [
  ['C++', /\.(?:cc|cpp|cxx|c\+\+|C|CPP)$/],
  ['C', /\.c$/],
  ['JavaScript', /\.[cm]?js$/],
  ['Python 3', /\.py3?$/],
];

/** From the fastest to the slowest. */
export const LANGUAGES: readonly Language[] = EXTENSIONS.map(([language]) => language);

export function languageOfFile(name: string): Language | undefined {
  return EXTENSIONS.find(([, extension]) => extension.test(name))?.[0];
}

export interface Entry {
  language: Language;
  /** The files to compile, or the one to start. */
  sources: string[];
}

/** Where a program starts, or why that cannot be told, to follow its name in a sentence. */
export function entryOf({ name, files }: Pick<Program, 'name' | 'files'>): Entry | string {
  const names = files.map((file) => file.name);
  if (names.includes('run') || names.includes('build')) return { language: 'script', sources: ['run'] };
  const sources = (names.includes(name) ? [name] : names).filter(languageOfFile);
  const language = LANGUAGES.find((candidate) => sources.some((source) => languageOfFile(source) === candidate));
  if (!language) return 'is not written in C, C++, Python 3 or JavaScript';
  const own = sources.filter((source) => languageOfFile(source) === language);
  if (language === 'C' || language === 'C++') return { language, sources: own };
  const main = own.length === 1 ? own[0] : own.find((source) => /^(?:__main__|main)\.\w+$/.test(source));
  if (!main) return 'has several files, and none of them is called main';
  if (/^#!.*python2|^[ \t]*print *>>/m.test(files.find((file) => file.name === main)!.text))
    return 'is written in Python 2, and only Python 3 is run';
  return { language, sources: [main] };
}

/** A program's name less its extension. It is the id of a wrong solution's mistake. */
export function stemOf({ name }: Pick<Program, 'name'>): string {
  return name.replace(/(?<=.)\.[^.]+$/, '');
}

export function titleOf(program: Pick<Program, 'role' | 'name'>): string {
  return `${ROLE_NAMES[program.role]} ${program.name}`;
}

export interface Job {
  args: string[];
  stdin: string;
  /** Read-only. The program starts in an empty scratch folder, and finds each of these as `../NAME`. */
  files?: Record<string, string>;
  /** What the scratch folder holds at the start. */
  scratch?: Map<string, Uint8Array>;
}

export interface Ending {
  /** Undefined when it crashed or was stopped at a limit. */
  exitCode: number | undefined;
  /** Completes "The checker …", as in "ended with exit code 3". */
  summary: string;
  timedOut: boolean;
  stdout: Uint8Array;
  stderr: Uint8Array;
  /** The files that it left in its scratch folder. */
  scratch: Map<string, Uint8Array>;
}

/** What runs programs for a solver. */
export interface Host {
  /** Throws `ProgramFailure` with the compiler's message. */
  build(program: Program): unknown;
  /** Builds the program first if need be. */
  run(program: Program, job: Job): Ending;
  /** Keeps a value that depends on the key alone and is slow to make. */
  remember<Value>(key: unknown[], make: () => Value): Value;
}

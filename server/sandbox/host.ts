// Builds and runs a problem's programs. What is built is kept in a cache folder, which may be deleted at any time.
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { sha256 } from '../../solvers/packed.js';
import { failure } from '../../solvers/programs/messages.js';
import {
  type Entry,
  entryOf,
  type Host,
  type Language,
  type Program,
  titleOf,
} from '../../solvers/programs/program.js';
import { ProgramFailure } from '../../solvers/solver.js';
import { LIMITS } from '../limits.js';
import { bubblewrap } from './bubblewrap.js';
import { type Command, SCRATCH, STDIN } from './command.js';
import { unconfined } from './unconfined.js';

export interface HostOptions {
  sandbox: boolean;
  /** With none, everything is built afresh. */
  dataDir?: string;
}

/** A program's files and the words that start it. */
type Built = Pick<Command, 'words' | 'files'>;

const PROGRAM = '../program';
const BINARY = 'run.exe';
const COMPILE = ['-O2', '-pipe', '-w', '-fmax-errors=10', `-I${PROGRAM}`, '-o', BINARY];
const PYTHON_SYNTAX =
  'import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")';

/** For each language: the command that compiles the sources or checks their syntax, and the one that starts them. */
const COMMANDS: Record<Language, (sources: string[]) => [build: string[], start: string[]]> = {
  C: (sources) => [['gcc', '-std=gnu17', ...COMPILE, ...sources, '-lm'], [`${PROGRAM}/${BINARY}`]],
  'C++': (sources) => [['g++', '-std=gnu++20', ...COMPILE, ...sources], [`${PROGRAM}/${BINARY}`]],
  'Python 3': (sources) => [
    ['python3', '-c', PYTHON_SYNTAX, ...sources],
    ['python3', ...sources],
  ],
  JavaScript: (sources) => [
    [process.execPath, '--check', ...sources],
    [process.execPath, ...sources],
  ],
  // The package format's own way: `build`, if there is one, leaves a `run` beside it.
  script: () => [['sh', '-ec', `cp -R ${PROGRAM}/. .; if [ -f build ]; then ./build; fi; ls run`], [`${PROGRAM}/run`]],
};

/** Each file takes a descriptor of the judge on its way in, and a program may have left any number behind. */
function inFolder<Content>(folder: string, files: Iterable<[string, Content]>): [string, Content][] {
  return [...files].slice(0, 2 * LIMITS.programFiles).map(([name, content]) => [`${folder}/${name}`, content]);
}

export function cacheDir(dataDir: string): string {
  return join(dataDir, 'outjudge.programs');
}

export function createHost({ sandbox, dataDir }: HostOptions): Host {
  const run = sandbox ? bubblewrap(dataDir) : unconfined;
  const built = new WeakMap<Program, Built>();

  function remember<Value>(key: unknown[], make: () => Value): Value {
    if (!dataDir) return make();
    const path = join(cacheDir(dataDir), sha256(JSON.stringify([process.platform, process.arch, key])));
    if (existsSync(path)) return deserialize(readFileSync(path));
    const value = make();
    const draft = `${path}.${randomUUID()}`;
    mkdirSync(cacheDir(dataDir), { recursive: true, mode: 0o700 });
    writeFileSync(draft, serialize(value), { flush: true });
    renameSync(draft, path);
    return value;
  }

  function compile(program: Program, { language, sources }: Entry): Built {
    const [words, start] = COMMANDS[language](sources.map((source) => `${PROGRAM}/${source}`));
    const texts = inFolder(
      'program',
      program.files.map(({ name, text }) => [name, text]),
    );
    const made = remember([words, program.files], () => {
      const ending = run({ words, files: new Map([...texts, [STDIN, '']]), seconds: LIMITS.programSeconds.compiler });
      if (ending.exitCode === 0) return ending.scratch;
      throw failure(
        program,
        `could not be built as ${language}${ending.exitCode ? '' : `: the compiler ${ending.summary}`}`,
        ending.stderr,
      );
    });
    const isCompiled = language === 'C' || language === 'C++';
    return {
      words: start,
      files: new Map<string, string | Uint8Array>([...(isCompiled ? [] : texts), ...inFolder('program', made)]),
    };
  }

  function build(program: Program): Built {
    const entry = entryOf(program);
    if (typeof entry === 'string') throw new ProgramFailure(`The ${titleOf(program)} ${entry}.`);
    return built.getOrInsertComputed(program, () => compile(program, entry));
  }

  return {
    build,
    remember,
    run(program, { args, stdin, files = {}, scratch = new Map() }) {
      const { words, files: own } = build(program);
      return run({
        words: [...words, ...args],
        files: new Map([...own, ...Object.entries(files), ...inFolder(SCRATCH, scratch), [STDIN, stdin]]),
        seconds: LIMITS.programSeconds[program.role],
      });
    },
  };
}

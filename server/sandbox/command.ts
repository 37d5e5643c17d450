// One command to run, and how it ended: the same with the sandbox and without it.
import type { SpawnSyncOptions, SpawnSyncReturns } from 'node:child_process';
import { constants } from 'node:os';
import type { Ending } from '../../solvers/programs/program.js';
import { inMiB, LIMITS } from '../limits.js';

/** The command starts in this folder. It alone is writable, and the files left in it are handed back. */
export const SCRATCH = 'scratch';
/** The file that the command reads as its standard input. */
export const STDIN = 'stdin';

export interface Command {
  words: string[];
  /** By their paths from the folder above the scratch folder. All are executable. */
  files: Map<string, string | Uint8Array>;
  /** Of processor time. */
  seconds: number;
}

export type Runner = (command: Command) => Ending;

/** On a busy machine a program gets only a share of a core, so the clock allows this many times its processor time. */
const CLOCK_ALLOWANCE = 3;
/** A shell reports a command that a signal killed as this plus the signal's number. */
export const SIGNALLED = 128;

/** A program's output must not depend on the machine or on the run. */
export const ENVIRONMENT = {
  LANG: 'C.UTF-8',
  PYTHONUTF8: '1',
  PYTHONHASHSEED: '0',
  PYTHONDONTWRITEBYTECODE: '1',
  // Otherwise each of Node's threads sets 64 MiB of a program's address space aside.
  MALLOC_ARENA_MAX: '1',
};

export function spawnLimits({ seconds }: Command): Pick<SpawnSyncOptions, 'timeout' | 'killSignal' | 'maxBuffer'> {
  return { timeout: CLOCK_ALLOWANCE * seconds * 1000, killSignal: 'SIGKILL', maxBuffer: 2 * LIMITS.fileBytes };
}

export function errorCodeOf(result: SpawnSyncReturns<Buffer>): string | undefined {
  return (result.error as NodeJS.ErrnoException | undefined)?.code;
}

export function endingOf(
  command: Command,
  result: SpawnSyncReturns<Buffer>,
  status: number,
  scratch: Ending['scratch'],
): Ending {
  const error = errorCodeOf(result);
  const signal = Object.entries(constants.signals).find(([, number]) => SIGNALLED + number === status)?.[0];
  const timedOut = error === 'ETIMEDOUT' || signal === 'SIGXCPU';
  let failure = signal && `crashed (${signal})`;
  if (timedOut) failure = `ran for longer than its limit of ${command.seconds} s`;
  if (error === 'ENOBUFS' || signal === 'SIGXFSZ') failure = `wrote more than ${inMiB(2 * LIMITS.fileBytes)}`;
  return {
    timedOut,
    exitCode: failure ? undefined : status,
    summary: failure ?? `ended with exit code ${status}`,
    stdout: result.stdout,
    stderr: result.stderr,
    scratch,
  };
}

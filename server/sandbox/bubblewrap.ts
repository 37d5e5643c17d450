// Runs a command under bubblewrap and prlimit. It blocks, so the server calls it from the pool's threads only.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { closeSync, lstatSync, openSync, readlinkSync, realpathSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Ending } from '../../solvers/programs/program.js';
import { LIMITS } from '../limits.js';
import {
  type Command,
  ENVIRONMENT,
  endingOf,
  errorCodeOf,
  type Runner,
  SCRATCH,
  STDIN,
  spawnLimits,
} from './command.js';

/** The sandbox itself did not start. That says nothing about the program or the output. */
export class SandboxFailure extends Error {}

/** What compilers and interpreters need. Not all of /usr, since /usr/src and /usr/local hold applications. */
const SYSTEM = [
  '/usr/bin',
  '/usr/lib',
  '/usr/lib64',
  '/usr/libexec',
  '/usr/include',
  '/usr/share',
  '/bin',
  '/lib',
  '/lib64',
  '/etc/alternatives',
];
/** The limit on processes does not bind root, so a judge that runs as root starts the sandbox as nobody. */
const USER = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {};
const REPORT_FD = 3;

/**
 * Runs the command, then reports its status and the scratch folder, which vanishes with the sandbox.
 * The report is a list of fields that each end in a zero byte: the status, then each file's name and content.
 * Bubblewrap's own failure leaves it empty, and so is never taken for a checker's exit code.
 */
const WRAPPER = `
  "$@" <../${STDIN} ${REPORT_FD}>&-
  status=$?
  exec >&${REPORT_FD}
  printf '%s\\0' $status
  for file in *; do
    if [ -f "$file" ]; then printf '%s\\0' "$file"; base64 -w0 <"$file"; printf '\\0'; fi
  done`;

function systemMounts(hidden: string | undefined): string[] {
  const mounts = SYSTEM.flatMap((path) => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return [];
    return stats.isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path];
  });
  const real = hidden && realpathSync(hidden);
  const isMounted = real && SYSTEM.some((path) => real.startsWith(`${path}/`));
  return isMounted ? [...mounts, '--tmpfs', real, '--remount-ro', real] : mounts;
}

function argumentsFor({ words, files, seconds }: Command, system: string[]): string[] {
  const tmpfs = (path: string): string[] => ['--size', `${LIMITS.programScratchBytes}`, '--tmpfs', path];
  return [
    ['--unshare-all', '--die-with-parent', '--new-session', '--as-pid-1', '--cap-drop', 'ALL', '--clearenv'],
    Object.entries({ ...ENVIRONMENT, PATH: '/usr/bin:/bin' }).flatMap((variable) => ['--setenv', ...variable]),
    system,
    words.includes(process.execPath) ? ['--ro-bind', process.execPath, process.execPath] : [],
    ['--dev-bind', '/dev/null', '/dev/null', '--dev-bind', '/dev/urandom', '/dev/urandom'],
    ['--symlink', `/job/${STDIN}`, '/dev/stdin', ...tmpfs('/tmp'), ...tmpfs(`/job/${SCRATCH}`)],
    // Files are copied in from open descriptors, so no folder of the judge is ever mounted.
    [...files.keys()].flatMap((path, at) => ['--perms', '0755', '--file', `${REPORT_FD + 1 + at}`, `/job/${path}`]),
    ['--remount-ro', '/', '--chdir', `/job/${SCRATCH}`, '/bin/sh', '-c', WRAPPER, 'sandbox'],
    [
      'prlimit',
      `--cpu=${seconds}:${seconds + 1}`,
      `--as=${LIMITS.programMemoryBytes}`,
      '--stack=unlimited',
      '--core=0',
    ],
    [`--nproc=${LIMITS.programProcesses}`, '--nofile=256', `--fsize=${LIMITS.programScratchBytes}`, '--', ...words],
  ].flat();
}

function readReport(report: string): { status: number; scratch: Ending['scratch'] } | undefined {
  const [status, ...fields] = report.split('\0');
  if (!status) return undefined;
  const scratch: Ending['scratch'] = new Map();
  for (let at = 0; at + 1 < fields.length; at += 2) {
    const [name = '', content = ''] = fields.slice(at, at + 2);
    // The report comes from inside the sandbox, and its names may become paths in the next one.
    if (!name.includes('/')) scratch.set(name, Buffer.from(content, 'base64'));
  }
  return { status: Number(status), scratch };
}

/** A temporary file that is gone once it is closed, even if the judge is killed. */
function openNameless(): number {
  const path = join(tmpdir(), `outjudge-${randomUUID()}`);
  const descriptor = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return descriptor;
}

/** Writing at given places leaves the descriptor at the start, from where bubblewrap reads. */
function writeWhole(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) done += writeSync(descriptor, bytes, done, bytes.length - done, done);
}

/** `hidden` is a folder that stays out of sight even if it lies among the system's. */
export function bubblewrap(hidden?: string): Runner {
  const system = systemMounts(hidden);
  return (command) => {
    const descriptors: number[] = [];
    try {
      for (const content of command.files.values()) {
        const descriptor = openNameless();
        descriptors.push(descriptor);
        writeWhole(descriptor, typeof content === 'string' ? Buffer.from(content) : content);
      }
      const result = spawnSync('bwrap', argumentsFor(command, system), {
        ...spawnLimits(command),
        ...USER,
        cwd: '/',
        env: { PATH: process.env.PATH },
        stdio: ['ignore', 'pipe', 'pipe', 'pipe', ...descriptors],
      });
      const error = errorCodeOf(result);
      if (error === 'ETIMEDOUT' || error === 'ENOBUFS') return endingOf(command, result, 0, new Map());
      if (error) throw new SandboxFailure(`bwrap cannot be started: ${error}`);
      const report = readReport(`${result.output[REPORT_FD]}`);
      if (report) return endingOf(command, result, report.status, report.scratch);
      throw new SandboxFailure(`${result.stderr}`.trim().slice(0, 300) || `bwrap was stopped by ${result.signal}`);
    } finally {
      for (const descriptor of descriptors) closeSync(descriptor);
    }
  };
}

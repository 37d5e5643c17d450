// For `--no-sandbox`: a program has all the rights of the judge, and only its time and what it prints are limited.

import { spawnSync } from 'node:child_process';
import {
  closeSync,
  mkdirSync,
  mkdtempDisposableSync,
  openSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Ending } from '../../solvers/programs/program.js';
import { ProgramFailure } from '../../solvers/solver.js';
import { SandboxFailure } from './bubblewrap.js';
import { type Command, ENVIRONMENT, endingOf, errorCodeOf, SCRATCH, SIGNALLED, STDIN, spawnLimits } from './command.js';

function runIn(folder: string, command: Command): Ending {
  const [file = '', ...args] = command.words;
  const cwd = join(folder, SCRATCH);
  const env = { ...ENVIRONMENT, PATH: process.env.PATH };
  const stdin = openSync(join(folder, STDIN), 'r');
  const result = spawnSync(file, args, { ...spawnLimits(command), cwd, env, stdio: [stdin, 'pipe', 'pipe'] });
  closeSync(stdin);
  const error = errorCodeOf(result);
  // A process that another thread has just forked still holds the new binary open, for a moment.
  if (error === 'ETXTBSY') return runIn(folder, command);
  if (error === 'ENOENT') throw new ProgramFailure(`${file} is not installed on the judge's machine.`);
  if (!result.output) throw new SandboxFailure(`${file} cannot be started: ${error}`);
  const left = readdirSync(cwd, { withFileTypes: true }).filter((entry) => entry.isFile());
  const status = result.signal ? SIGNALLED + constants.signals[result.signal] : (result.status ?? 0);
  return endingOf(command, result, status, new Map(left.map(({ name }) => [name, readFileSync(join(cwd, name))])));
}

export function unconfined(command: Command): Ending {
  using temporary = mkdtempDisposableSync(join(tmpdir(), 'outjudge-'));
  const folder = temporary.path;
  mkdirSync(join(folder, SCRATCH));
  for (const [path, content] of command.files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { mode: 0o700 });
  }
  return runIn(folder, command);
}

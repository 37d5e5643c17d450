#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { InputError, ProgramFailure } from '../../solvers/solver.js';
import { packagePath } from '../package-root.js';
import { Refusal } from '../refusal.js';
import { storageFault } from '../storage/faults.js';
import { addServerCommands } from './server-commands.js';
import { addSolverCommands } from './solver-commands.js';
import { UsageError } from './usage.js';

const BAD_USAGE = 2;

function fail(message: string): void {
  process.stderr.write(`outjudge: ${message.trim().replace(/\s*\n\s*/g, ' ')}\n`);
  process.exitCode = BAD_USAGE;
}

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(`cannot write the output: ${error.message}`);
  process.exit();
});

/** Whether the error is the user's or the system's to mend. Any other is our fault, and keeps its stack trace. */
function isExpected(error: unknown): error is Error {
  return (
    error instanceof UsageError ||
    error instanceof InputError ||
    error instanceof ProgramFailure ||
    error instanceof Refusal ||
    (error instanceof Error && 'syscall' in error)
  );
}

// An empty variable, such as `OUTJUDGE_HOST=` in a service file, leaves the default in place.
for (const [name, value] of Object.entries(process.env)) {
  if (name.startsWith('OUTJUDGE_') && value === '') delete process.env[name];
}

const program = new Command('outjudge')
  .description('A small self-hosted web judge for output-only problems')
  .version(JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version)
  .configureOutput({ outputError: (message) => fail(message.replace(/^error: /, '')) })
  .exitOverride();
addServerCommands(program);
addSolverCommands(program);

// An older Node would fail only later, in the middle of some request.
program.hook('preAction', () => {
  if (Number.parseInt(process.versions.node, 10) < 26)
    throw new UsageError(`Node 26 or later is needed, and this is Node ${process.versions.node}.`);
});

program.parseAsync().catch((thrown: unknown) => {
  const error = storageFault(thrown) ?? thrown;
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
  else if (isExpected(error)) fail(error.message);
  else throw error;
});

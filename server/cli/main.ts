#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { InputError } from '../../solvers/solver.js';
import { Refusal } from '../refusal.js';
import { storageFault } from '../storage/faults.js';
import { addServerCommands } from './server-commands.js';
import { addSolverCommands } from './solver-commands.js';

const BAD_USAGE = 2;

function fail(message: string): void {
  process.stderr.write(`outjudge: ${message.trim().replace(/\s*\n\s*/g, ' ')}\n`);
  process.exitCode = BAD_USAGE;
}

/** Whether the error is the user's or the system's to mend. Any other is a fault of ours and keeps its stack trace. */
function isExpected(error: unknown): error is Error {
  return error instanceof InputError || error instanceof Refusal || (error instanceof Error && 'syscall' in error);
}

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(`cannot write the output: ${error.message}`);
  process.exit();
});

const program = new Command('outjudge')
  .description('A small self-hosted web judge for output-only problems')
  .configureOutput({ outputError: (message) => fail(message.replace(/^error: /, '')) })
  .exitOverride();
addServerCommands(program);
addSolverCommands(program);

try {
  await program.parseAsync();
} catch (thrown) {
  const error = storageFault(thrown) ?? thrown;
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
  else if (isExpected(error)) fail(error.message);
  else throw error;
}

#!/usr/bin/env node
import { InputError } from '../../solvers/solver.js';
import { Refusal } from '../refusal.js';
import { storageFault } from '../storage/faults.js';
import { runCommandLine, UsageError } from './command-line.js';
import { serverCommands } from './server-commands.js';
import { solverCommands } from './solver-commands.js';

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
    error instanceof Refusal ||
    (error instanceof Error && 'syscall' in error)
  );
}

runCommandLine([...serverCommands, ...solverCommands], process.argv.slice(2)).catch((thrown: unknown) => {
  const error = storageFault(thrown) ?? thrown;
  if (!isExpected(error)) throw error;
  fail(error.message);
});

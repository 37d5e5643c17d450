#!/usr/bin/env node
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

runCommandLine([...serverCommands, ...solverCommands], process.argv.slice(2)).catch(async (error: unknown) => {
  if (error instanceof UsageError) fail(error.message);
  // Imported on demand, so that it knows the server's error classes and not the bundle's copies of them.
  else fail((await import('./failure.js')).describeFailure(error));
});

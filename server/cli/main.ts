#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError } from 'commander';
import { addServerCommands } from './server-commands.js';
import { addSolverCommands } from './solver-commands.js';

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

const program = new Command('outjudge')
  .description('A small self-hosted web judge for output-only problems')
  .configureOutput({ outputError: (message) => fail(message.replace(/^error: /, '')) })
  .exitOverride();
addServerCommands(program);
addSolverCommands(program);

program.parseAsync().catch(async (error: unknown) => {
  if (error instanceof InvalidArgumentError) fail(error.message);
  else if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
  // Imported on demand, so that it knows the server's error classes and not the bundle's copies of them.
  else fail((await import('./failure.js')).describeFailure(error));
});

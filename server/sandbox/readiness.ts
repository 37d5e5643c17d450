// Whether this machine can run a problem's own programs, and what to do if it cannot.
import { existsSync } from 'node:fs';
import { bubblewrap, SandboxFailure } from './bubblewrap.js';
import { STDIN } from './command.js';

const OR_WITHOUT = 'or use --no-sandbox (see docs/deployment.md)';
const TOOLS = [
  { file: '/usr/bin/g++', name: 'g++', language: 'C and C++' },
  { file: '/usr/bin/python3', name: 'python3', language: 'Python' },
];

/** The cause and the remedy, to follow "Programs cannot run:". It takes a few milliseconds. */
export function sandboxFault(): string | undefined {
  if (process.platform !== 'linux') return `the sandbox needs Linux. Run the judge there, ${OR_WITHOUT}.`;
  try {
    const { exitCode, stderr } = bubblewrap()({ words: ['true'], files: new Map([[STDIN, '']]), seconds: 5 });
    if (exitCode === 0) return undefined;
    return `prlimit does not work (${Buffer.from(stderr).toString().trim()}). Install util-linux, ${OR_WITHOUT}.`;
  } catch (error) {
    if (!(error instanceof SandboxFailure)) throw error;
    return /cannot be started: (?:ENOENT|EACCES)|Unknown option/.test(error.message)
      ? `bubblewrap 0.7 or later is not installed. Run "apt install bubblewrap g++ python3", ${OR_WITHOUT}.`
      : `the sandbox does not start (${error.message}). Docker and Ubuntu 24.04 forbid it by default. Allow it, ${OR_WITHOUT}.`;
  }
}

/** The line that `serve` prints. */
export function readiness(sandbox: boolean): string {
  const start = "Problems' own programs";
  if (!sandbox) return `${start} run WITHOUT a sandbox, with all the rights of the judge.`;
  const fault = sandboxFault();
  if (fault) return `${start} cannot run, and all else works: ${fault}`;
  const missing = TOOLS.filter(({ file }) => !existsSync(file));
  const advice = missing.map(({ name, language }) => ` Install ${name} for those in ${language}.`);
  return `${start} run in the sandbox.${advice.join('')}`;
}

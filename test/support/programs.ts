import { existsSync } from 'node:fs';
import { sandboxFault } from '../../server/sandbox/readiness.js';
import type { Program, Role } from '../../solvers/programs/program.js';

/** Tests that need the sandbox, g++ or python3 are skipped without them, unless OUTJUDGE_SANDBOX insists. */
export const lacksSandbox =
  !process.env.OUTJUDGE_SANDBOX &&
  (sandboxFault() !== undefined || !existsSync('/usr/bin/g++') || !existsSync('/usr/bin/python3'));

export function program(role: Role, name: string, text: string, more: Partial<Program> = {}): Program {
  return { role, name, files: [{ name, text }], ...more };
}

/** A JavaScript program, which needs no compiler. It has `fs`, its `args`, `stdin` and `read(path)` at hand. */
export function script(role: Role, name: string, body: string, more: Partial<Program> = {}): Program {
  const start = `const fs = require('fs'), args = process.argv.slice(2), read = (path) => fs.readFileSync(path, 'utf8'), stdin = read(0);`;
  return program(role, `${name}.js`, `${start}\n${body}\n`, more);
}

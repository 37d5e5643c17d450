import { existsSync } from 'node:fs';
import { sandboxFault } from '../../server/sandbox/readiness.js';
import type { Program, Role } from '../../solvers/programs/program.js';
import type { Answer, Client, File } from './client.js';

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

/** Sends the form of the Programs tab and waits for the build. Gives the page that it ends on, or its redirect. */
export async function addProgram(admin: Client, slug: string, { role, files, convention, sentence }: Program) {
  const sent = await admin.upload(
    `/admin/problems/${slug}/programs/edit?role=${role}`,
    { files: files.map((file): File => [file.name, file.text]) },
    { convention: convention ?? 'icpc', sentence: sentence ?? '' },
  );
  return sent.status === 303 ? built(admin, sent.location) : sent;
}

export async function built(admin: Client, address: string): Promise<Answer> {
  const page = await admin.get(address);
  return page.headers.has('refresh') ? built(admin, address) : page;
}

/** A hidden problem with these programs. */
export async function problemWith(admin: Client, slug: string, ...programs: Program[]): Promise<void> {
  await admin.post('/admin/new-problem', { slug, title: slug });
  for (const one of programs) {
    const { status, text } = await addProgram(admin, slug, one);
    if (status !== 303) throw new Error(`${one.name} was not stored: ${/role="alert".*?<\/div>/s.exec(text)}`);
  }
}

/** A personal testcase, through the Generate tab. */
export async function addPersonal(admin: Client, slug: string, name: string, command: string): Promise<Answer> {
  const preview = await admin.post(`/admin/problems/${slug}/generate`, { name, command, personal: 1, points: 10 });
  return preview.status === 303 ? admin.post(preview.location) : preview;
}

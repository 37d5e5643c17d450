// Every program here ends by itself and takes little, so that a limit that fails harms nothing but the test.

import { once } from 'node:events';
import { chmodSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { LIMITS } from '../../../server/limits.js';
import { bubblewrap, SandboxFailure } from '../../../server/sandbox/bubblewrap.js';
import { cacheDir, createHost } from '../../../server/sandbox/host.js';
import { readiness } from '../../../server/sandbox/readiness.js';
import type { Program } from '../../../solvers/programs/program.js';
import { lacksSandbox, program } from '../../support/programs.js';

const dataDir = mkdtempSync(join(tmpdir(), 'outjudge-test-'));
// Open to all, so that it is the sandbox that hides it.
chmodSync(dataDir, 0o755);
afterAll(() => rmSync(dataDir, { recursive: true }));

function run(subject: Program, stdin = '') {
  const ending = createHost({ sandbox: true, dataDir }).run(subject, { args: [], stdin });
  return { ...ending, printed: Buffer.from(ending.stdout).toString().trim() };
}

const c = (body: string) =>
  program(
    'checker',
    'a.c',
    `${['stdio', 'stdlib', 'string', 'unistd', 'time'].map((name) => `#include <${name}.h>\n`).join('')}${body}`,
  );
const python = (text: string) => program('checker', 'a.py', text);
const runShell = (line: string, seconds: number) =>
  bubblewrap()({ words: ['sh', '-c', line], files: new Map([['stdin', '']]), seconds });

describe.skipIf(lacksSandbox)('in the sandbox', () => {
  test.each([
    program('solution', 'a.c', '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", 2 * n); }'),
    program('solution', 'a.cpp', '#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }'),
    program('solution', 'a.py', 'print(2 * int(input()))'),
    program('solution', 'a.js', 'console.log(2 * require("fs").readFileSync("/dev/stdin", "utf8"))'),
    {
      role: 'solution' as const,
      name: 'with-scripts',
      files: [
        { name: 'build', text: '#!/bin/sh\ncc -o run a.c b.c\n' },
        { name: 'a.c', text: '#include <stdio.h>\nint twice(int); int main() { printf("%d", twice(21)); }' },
        { name: 'b.c', text: 'int twice(int n) { return 2 * n; }' },
      ],
    },
  ])('$name is built and run', (subject) => {
    expect(run(subject, '21\n')).toMatchObject({ exitCode: 0, printed: '42' });
  });

  test('a program in JavaScript has 900 MiB beside what Node reserves', () => {
    const text = 'console.log(Array.from({ length: 900 }, () => Buffer.allocUnsafe(2 ** 20)).length)';
    expect(run(program('solution', 'large.js', text), '')).toMatchObject({ exitCode: 0, printed: '900' });
  });

  test('a deleted cache is rebuilt', () => {
    const subject = c('int main() { puts("again"); }');
    run(subject);
    rmSync(cacheDir(dataDir), { recursive: true });
    expect(run(subject).printed).toBe('again');
    expect(readdirSync(cacheDir(dataDir))).toHaveLength(1);
  });

  test("a compiler's message names the file and the line", () => {
    expect(() => run(program('checker', 'a.cpp', '\nint main() { oops; }'))).toThrow(/\na\.cpp:2:\d+: error/);
    expect(() => run(python('print "old"'))).toThrow(/Python 3.*SyntaxError/s);
  });

  test('deep recursion has room', () => {
    const deep = 'int down(int n) { volatile char pad[100]; pad[0] = 1; return n ? down(n - 1) + pad[0] : 0; }';
    expect(run(c(`${deep} int main() { printf("%d", down(1000000)); }`)).printed).toBe('1000000');
  });

  test('the data folder cannot be read, nor included while compiling', () => {
    const secret = join(dataDir, 'secret.h');
    writeFileSync(secret, 'int secret;', { mode: 0o644 });
    const reader = `try:\n  open("${secret}")\nexcept FileNotFoundError:\n  print("not there")`;
    expect(run(python(reader)).printed).toBe('not there');
    expect(() => run(c(`#include "${secret}"\nint main() {}`))).toThrow(/No such file/);
  });

  test("the judge's environment is not passed on", () => {
    process.env.OUTJUDGE_TEST_SECRET = 'secret';
    expect(run(python('import os; print(sorted(os.environ))')).printed).toMatch(/^(?!.*OUTJUDGE).*'LANG'/);
  });

  test('only the scratch folders can be written', () => {
    const folders = '["/", "/dev", "/job", "/job/program", "/usr/bin", "/tmp", "."]';
    expect(run(python(`import os; print(*[f for f in ${folders} if os.access(f, os.W_OK)])`)).printed).toBe('/tmp .');
  });

  test("a loopback port of the judge's machine cannot be reached", async () => {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;
    const { printed } = run(python(`import socket; print(socket.socket().connect_ex(("127.0.0.1", ${port})) != 0)`));
    server.close();
    expect(printed).toBe('True');
  });

  test('forking stops at the limit, and the children end with the program', () => {
    const forks = 'int n = 0, id; while (n < 200 && (id = fork()) >= 0) { if (!id) { sleep(60); _exit(0); } n++; }';
    // Children that lived on would hold the output open until the time limit.
    const { printed, exitCode } = run(c(`int main() { ${forks} printf("%d", n); }`));
    expect(exitCode).toBe(0);
    expect(Number(printed)).toBeGreaterThan(1);
    expect(Number(printed)).toBeLessThan(LIMITS.programProcesses);
  });

  test('allocating stops at the limit', () => {
    const untouched = 'int n = 0; void *volatile p; while (n < 64 && (p = malloc(64 << 20))) n++;';
    const bytes = Number(run(c(`int main() { ${untouched} printf("%d", n); }`)).printed) * 2 ** 26;
    expect(bytes).toBeGreaterThan(LIMITS.programMemoryBytes / 2);
    expect(bytes).toBeLessThan(LIMITS.programMemoryBytes);
  });

  test('looping and sleeping stop at the limit, and nothing lives on', async () => {
    const stopped = { exitCode: undefined, summary: 'ran for longer than its limit of 1 s' };
    expect(runShell('exec python3 -c "import time\nwhile time.process_time() < 10: pass"', 1)).toMatchObject(stopped);
    const seconds = `40.${process.pid}`;
    expect(runShell(`sleep ${seconds} & sleep ${seconds}`, 1)).toMatchObject(stopped);
    const commandOf = (id: string) => readFile(`/proc/${id}/cmdline`, 'utf8').catch(() => '');
    const commands = () => Promise.all(readdirSync('/proc').filter(Number).map(commandOf));
    await expect.poll(commands, { timeout: 10_000 }).not.toContain(`sleep\0${seconds}\0`);
  });

  test('printing and writing stop at the limit', () => {
    const printer = python('for _ in range(200): print("x" * 2 ** 20)');
    expect(run(printer)).toMatchObject({ exitCode: undefined, summary: 'wrote more than 64 MiB' });
    const writer = run(python('for n in range(200): open(f"/tmp/{n}", "w").write("x" * 2 ** 20)'));
    expect(Buffer.from(writer.stderr).toString()).toContain('No space left');
  });

  test('a crash has no exit code', () => {
    expect(run(c('int main() { abort(); }'))).toMatchObject({ exitCode: undefined, summary: 'crashed (SIGABRT)' });
  });

  test("bubblewrap's own failure is not taken for exit code 1", () => {
    const clash = new Map([
      ['stdin', ''],
      ['stdin/below', ''],
    ]);
    expect(() => bubblewrap()({ words: ['true'], files: clash, seconds: 1 })).toThrow(SandboxFailure);
    expect(runShell('exit 1', 1).exitCode).toBe(1);
  });

  test('start-up says that programs run', () => {
    expect(readiness(true)).toBe("Problems' own programs run in the sandbox.");
  });
});

test.skipIf(process.platform !== 'linux')('without bubblewrap, start-up says what to install', () => {
  const { PATH } = process.env;
  process.env.PATH = dataDir;
  const line = readiness(true);
  process.env.PATH = PATH;
  expect(line).toMatch(/^[^\n]*cannot run[^\n]*apt install bubblewrap[^\n]*$/);
});

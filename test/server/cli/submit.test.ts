import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';

const CLIENT = 'dist/server/cli/submit.mjs';
const INPUTS: Record<string, string> = { small: 'abc', größe: 'x'.repeat(500_000) };
const SHOUT = 'process.stdout.write(fs.readFileSync(0, "utf8").toUpperCase())';

/** Stands in for a judge whose one problem is to print the input in capitals. */
async function answer(request: IncomingMessage): Promise<[number, string | object]> {
  if (request.headers.authorization !== 'Bearer good') return [401, { detail: 'Bad token.\nIt expired.' }];
  const [, name] = /\/testcases\/(.*)\/input$/.exec(decodeURI(request.url!)) ?? [];
  if (name) return [200, INPUTS[name]!];
  if (request.url!.endsWith('/cases')) return [404, { detail: 'No cases.' }];
  if (request.method === 'GET') return [200, { testcases: Object.keys(INPUTS).map((key) => ({ name: key })) }];
  const headers = { 'content-type': request.headers['content-type']! };
  const form = await new Response(await buffer(request), { headers }).formData();
  const results = (form.getAll('outputs') as File[]).map(async (file) => {
    const testcase = file.name.replace(/\.out$/, '');
    if ((await file.text()) === INPUTS[testcase]!.toUpperCase()) return { testcase, verdict: 'accepted', message: '' };
    return { testcase, verdict: 'wrong-answer', message: 'Too quiet.', hints: ['It whispers.'] };
  });
  const receipt = `Got ${request.url} with ${(form.getAll('source') as File[]).map(({ name }) => name)}.`;
  return [201, { url: '/submissions/1', receipt, results: await Promise.all(results) }];
}

const judge = createServer(async (request, response) => {
  const [status, body] = await answer(request);
  response.writeHead(status, { 'content-type': typeof body === 'string' ? 'text/plain' : 'application/json' });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
});
let server: string;
beforeAll(async () => {
  await once(judge.listen(0, '127.0.0.1'), 'listening');
  server = `http://127.0.0.1:${(judge.address() as AddressInfo).port}`;
});
afterAll(() => void judge.close());

function submit(...args: string[]) {
  const env = { ...process.env, OUTJUDGE_SERVER: `${server}/`, OUTJUDGE_TOKEN: 'good' };
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, [CLIENT, ...args], { env }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}
const running = (script: string) => ['shout', '--', process.execPath, '-e', script];

test('right outputs are sent in one request, in the round and with every source, and the status is 0', async () => {
  const receipt = 'Got /api/v1/rounds/7/problems/shout/submissions with submit.mjs,README.md.';
  expect(await submit('--round', '7', '--source', CLIENT, '--source', 'README.md', ...running(SHOUT))).toEqual({
    status: 0,
    stdout: `small: accepted\ngröße: accepted\n${receipt}\n${server}/submissions/1\n`,
    stderr: '',
  });
});

test('a program that reads nothing gets its verdict and its mistake, and the status is 1', async () => {
  expect(await submit(...running('console.log(1)'))).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/small: wrong-answer. Too quiet.\n {2}It whispers/),
  });
});

test.each([
  ['exited with status 3', 'process.exit(3)'],
  ['printed more than 32 MiB', 'process.stdout.write(Buffer.alloc(33 << 20))'],
])('the output of a run that %s is not submitted, but the others are', async (failure, script) => {
  const { status, stdout } = await submit(
    ...running(`if (fs.readFileSync(0).length > 3) ${script}; else console.log()`),
  );
  expect(status).toBe(1);
  expect(stdout).toMatch(new RegExp(`^größe: not submitted.*${failure}.\nsmall: wrong-answer`));
  expect(stdout).not.toContain('größe: wrong');
});

test.each([
  [/^Usage/, ['shout']],
  [/^Bad token. It expired./, ['--token', 'bad', ...running('')]],
  [/^--timeout needs/, ['--timeout', 'soon', ...running('')]],
  [/^No API token/, ['--token', '', ...running('')]],
  [/^Cannot read the source file/, ['--source', 'missing.c', ...running('')]],
  [/^Cannot start .\/missing/, ['shout', '--', './missing']],
])('another error is one line and status 2: %s', async (line, args) => {
  const { status, stderr } = await submit(...args);
  expect([status, stderr.trimEnd().split('\n')]).toEqual([2, [expect.stringMatching(line)]]);
});

test('the file needs only Node, and has the default address once for the server to replace', () => {
  const source = readFileSync(CLIENT, 'utf8');
  expect(source.split("'http://127.0.0.1:3000'")).toHaveLength(2);
  expect(source).not.toMatch(/from '(?!node:)/);
});

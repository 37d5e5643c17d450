/**
 * Runs your program on each input of a problem, submits the outputs and prints the verdicts.
 * One file with no dependencies; needs Node 20 or later. See `node submit.mjs --help`.
 */
import { spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';

const DEFAULT_SERVER = 'http://127.0.0.1:3000';
const USAGE =
  'node submit.mjs [--server URL] [--token TOKEN] [--round ID] [--source FILE] PROBLEM -- COMMAND [ARGS...]';
const HELP = `Usage: ${USAGE}

Runs COMMAND once for each input of PROBLEM, with the input on standard input, and submits what it prints.

  --server URL   the judge; or set OUTJUDGE_SERVER (default ${DEFAULT_SERVER})
  --token TOKEN  your API token; or set OUTJUDGE_TOKEN
  --round ID     submit in this round
  --source FILE  send your source file along

Exit status: 0 all accepted, 1 not all accepted, 2 bad usage or another error.`;
/** The judge takes no more, and a program in an endless loop must not fill the memory. */
const MAX_OUTPUT_MIB = 32;

interface Job {
  server: string;
  token: string;
  problemPath: string;
  source: string | undefined;
  program: string;
  args: string[];
}

interface Submission {
  url: string;
  receipt: string;
  results: { testcase: string; verdict: string; message: string; mistakes?: { description: string }[] }[];
}

/** Undefined when help was asked for. */
function readArguments(argv: string[]): Job | undefined {
  const split = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const [program, ...args] = argv.slice(split + 1);
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    args: argv.slice(0, split),
    options: { server: text, token: text, round: text, source: text, help: { type: 'boolean', short: 'h' } },
    allowPositionals: true,
  });
  if (values.help) return undefined;
  const [problem, ...extra] = positionals;
  if (!problem || !program || extra.length > 0) throw new Error(`Usage: ${USAGE}`);

  const token = (values.token ?? process.env.OUTJUDGE_TOKEN ?? '').trim();
  if (!token) throw new Error('No API token. Make one on the judge, then pass --token or set OUTJUDGE_TOKEN.');
  if (/[^!-~]/.test(token)) throw new Error('The API token has characters that no token has. Copy it again.');
  const server = (values.server ?? (process.env.OUTJUDGE_SERVER || DEFAULT_SERVER)).trim().replace(/\/+$/, '');
  if (!/^https?:\/\//i.test(server)) throw new Error(`The server, ${server}, must start with http:// or https://.`);
  if (values.round === '') throw new Error('--round needs the ID of a round.');
  const round = values.round ? `/rounds/${encodeURIComponent(values.round)}` : '';
  const problemPath = `/api/v1${round}/problems/${encodeURIComponent(problem)}`;
  return { server, token, problemPath, source: values.source, program, args };
}

async function call(job: Job, path: string, body?: FormData): Promise<Response> {
  const response = await fetch(job.server + job.problemPath + path, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${job.token}` },
    body,
    // Following a redirect would drop the token or the outputs.
    redirect: 'manual',
  }).catch((error: Error) => {
    const cause = (error.cause ?? error) as NodeJS.ErrnoException;
    throw new Error(`Cannot reach ${job.server} (${cause.code ?? cause.message}).`);
  });
  if (response.ok) return response;
  const movedTo = response.headers.get('location');
  if (movedTo) throw new Error(`${job.server} redirects to ${movedTo}. Pass the judge's own address with --server.`);
  const { detail } = (await response.json().catch(() => ({}))) as { detail?: string };
  throw new Error(detail ?? `${job.server} answered ${response.status} ${response.statusText}.`);
}

async function callForJson<Answer>(job: Job, path: string, body?: FormData): Promise<Answer> {
  const response = await call(job, path, body);
  if (!response.headers.get('content-type')?.includes('json')) throw new Error(`${job.server} is not the judge.`);
  return (await response.json()) as Answer;
}

/** Rejects only when the program cannot be started at all. */
function run({ program, args }: Job, input: Buffer): Promise<{ output: Buffer } | { failure: string }> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
    const chunks: Buffer[] = [];
    let size = 0;
    child.on('error', (error: NodeJS.ErrnoException) => {
      const hint = 'Give the program and its arguments as separate words, and a path such as ./a.out for your own.';
      reject(new Error(`Cannot start ${program} (${error.code}). ${hint}`));
    });
    // A program may finish without reading all its input; its exit status says how it went.
    child.stdin.on('error', () => child.stdin.destroy()).end(input);
    child.stdout.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size <= MAX_OUTPUT_MIB * 1024 * 1024) return;
      child.kill('SIGKILL');
      child.stdout.destroy();
      resolve({ failure: `printed more than ${MAX_OUTPUT_MIB} MiB` });
    });
    child.on('close', (status, signal) => {
      if (status === 0) resolve({ output: Buffer.concat(chunks) });
      else resolve({ failure: signal ? `was ended by ${signal}` : `exited with status ${status}` });
    });
  });
}

/** Whether every testcase was accepted. */
async function submit(job: Job): Promise<boolean> {
  const form = new FormData();
  if (job.source !== undefined) {
    const source = await readFile(job.source).catch((error: NodeJS.ErrnoException) => {
      throw new Error(`Cannot read the source file ${job.source} (${error.code}).`);
    });
    form.append('source', new Blob([source]), basename(job.source));
  }
  const { testcases } = await callForJson<{ testcases: { name: string }[] }>(job, '');
  if (testcases.length === 0) throw new Error('This problem has no testcases.');

  for (const { name } of testcases) {
    const input = await call(job, `/testcases/${encodeURIComponent(name)}/input`);
    const result = await run(job, Buffer.from(await input.arrayBuffer()));
    if ('output' in result) form.append('outputs', new Blob([result.output]), `${name}.out`);
    else console.log(`${name}: not submitted. ${job.program} ${result.failure}.`);
  }
  if (!form.has('outputs')) return false;

  const { results, receipt, url } = await callForJson<Submission>(job, '/submissions', form);
  for (const { testcase, verdict, message, mistakes = [] } of results) {
    const saysMore = message && message.toLowerCase() !== `${verdict.replace('-', ' ')}.`;
    console.log(`${testcase}: ${verdict}${saysMore ? `. ${message}` : ''}`);
    for (const { description } of mistakes) console.log(`  Your output is what a program gives that ${description}.`);
  }
  console.log(`${receipt}\n${new URL(url, job.server)}`);
  return results.filter(({ verdict }) => verdict === 'accepted').length === testcases.length;
}

try {
  const job = readArguments(process.argv.slice(2));
  if (job) process.exitCode = (await submit(job)) ? 0 : 1;
  else console.log(HELP);
} catch (error) {
  console.error((error as Error).message.replaceAll('\n', ' '));
  process.exitCode = 2;
}

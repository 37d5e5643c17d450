/**
 * Runs your program on each input of a problem, submits the outputs and prints the verdicts.
 * One file with no dependencies; needs Node 26 or later. See `node submit.mjs --help`.
 */
import { spawn } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';

const DEFAULT_SERVER = 'http://127.0.0.1:3000';
const DEFAULT_TIMEOUT_SECONDS = 60;
const USAGE =
  'node submit.mjs [--server URL] [--token TOKEN] [--round ID] [--source FILE]... [--timeout SECONDS] PROBLEM -- COMMAND [ARGS...]';
const HELP = `Usage: ${USAGE}

Runs COMMAND once for each input of PROBLEM, with the input on standard input, and submits what it prints.
If it crashes or hangs, looks for the case that causes it, and saves that case as a file in this folder.

  --server URL       the judge; or set OUTJUDGE_SERVER (default ${DEFAULT_SERVER})
  --token TOKEN      your API token; or set OUTJUDGE_TOKEN
  --round ID         submit in this round
  --source FILE      send a source file along; repeat it for each file
  --timeout SECONDS  stop a run after this long (default ${DEFAULT_TIMEOUT_SECONDS}; 0 for never)

Exit status: 0 all accepted, 1 not all accepted, 2 bad usage or another error.`;
/** The judge takes no more, and a program in an endless loop must not fill the memory. */
const MAX_OUTPUT_MIB = 32;
/** A part of an input gets its share of the timeout, but at least the time that a slow runtime needs to start. */
const MIN_SECONDS_FOR_A_PART = 3;
const MAX_TIMEOUT_SECONDS = 1_000_000;
const NOT_RESET = 'Something is probably not reset between cases, or an array is read past what was put in it.';
/** Windows has no process groups. */
const HAS_GROUPS = process.platform !== 'win32';

interface Job {
  server: string;
  token: string;
  problemPath: string;
  sources: string[];
  /** In seconds; Infinity for none. */
  timeout: number;
  program: string;
  args: string[];
}

interface Submission {
  url: string;
  receipt: string;
  results: Result[];
}

interface Result {
  testcase: string;
  verdict: string;
  message: string;
  case?: number;
  /** What was printed for that case, starting with the line that names it. */
  found?: string;
  /** Further sentences on a wrong answer. */
  hints?: string[];
}

/** An input as the judge has cut it up. Any of the cases, followed by the ending, make an input too. */
interface Cases {
  cases: string[];
  ending: string;
  /** A sentence on what most often makes a program for this problem crash or hang. */
  usualCrash: string;
}

/** `failure` follows the program's name in a sentence. */
type Run = { output: Buffer<ArrayBuffer>; failure?: undefined } | { failure: string; timedOut?: boolean };

/** Undefined when help was asked for. */
function readArguments(argv: string[]): Job | undefined {
  const split = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const [program, ...args] = argv.slice(split + 1);
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    args: argv.slice(0, split),
    options: {
      server: text,
      token: text,
      round: text,
      source: { ...text, multiple: true, default: [] },
      timeout: text,
      help: { type: 'boolean', short: 'h' },
    },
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
  const timeout = Number(values.timeout ?? DEFAULT_TIMEOUT_SECONDS);
  if (!(timeout >= 0 && timeout <= MAX_TIMEOUT_SECONDS)) throw new Error('--timeout needs a number of seconds.');
  const round = values.round ? `/rounds/${encodeURIComponent(values.round)}` : '';
  const problemPath = `/api/v1${round}/problems/${encodeURIComponent(problem)}`;
  return { server, token, problemPath, sources: values.source, timeout: timeout || Infinity, program, args };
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
function run(
  { program, args }: Job,
  input: Buffer | string,
  seconds: number,
  errors: 'inherit' | 'ignore',
): Promise<Run> {
  // In a group of its own, it can be stopped along with what it has started, as `go run` or a shell script does.
  const child = spawn(program, args, { stdio: ['pipe', 'pipe', errors], detached: HAS_GROUPS });
  const stop = (): void => {
    try {
      if (HAS_GROUPS && child.pid) process.kill(-child.pid, 'SIGKILL');
      else child.kill('SIGKILL');
    } catch {
      // It has ended already.
    }
    child.stdout.destroy();
  };
  let timer: NodeJS.Timeout | undefined;
  process.once('exit', stop);
  return new Promise<Run>((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    if (seconds < Infinity) {
      timer = setTimeout(
        () => resolve({ failure: `was still running after ${seconds} s`, timedOut: true }),
        1000 * seconds,
      );
    }
    child.on('error', (error: NodeJS.ErrnoException) => {
      const hint = 'Give the program and its arguments as separate words, and a path such as ./a.out for your own.';
      reject(new Error(`Cannot start ${program} (${error.code}). ${hint}`));
    });
    // A program may finish without reading all its input; its exit status says how it went.
    child.stdin.on('error', () => child.stdin.destroy()).end(input);
    child.stdout.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_OUTPUT_MIB * 1024 * 1024) resolve({ failure: `printed more than ${MAX_OUTPUT_MIB} MiB` });
    });
    child.on('close', (status, signal) => {
      if (status === 0) resolve({ output: Buffer.concat(chunks) });
      else resolve({ failure: signal ? `was ended by ${signal}` : `exited with status ${status}` });
    });
  }).finally(() => {
    clearTimeout(timer);
    process.off('exit', stop);
    stop();
  });
}

/** Undefined where the judge cannot cut this problem's inputs. */
async function casesOf(job: Job, testcase: string): Promise<Cases | undefined> {
  const path = `/testcases/${encodeURIComponent(testcase)}/cases`;
  return callForJson<Cases>(job, path).catch(() => undefined);
}

/** Runs the program on the cases with these numbers, counted from 1. */
function runPart(job: Job, input: Cases, numbers: number[]): Promise<Run> {
  const share = Math.ceil((job.timeout * numbers.length) / input.cases.length);
  const seconds = Math.min(job.timeout, Math.max(share, MIN_SECONDS_FOR_A_PART));
  return run(job, partOf(input, numbers), seconds, 'ignore');
}

function partOf({ cases, ending }: Cases, numbers: number[]): string {
  return numbers.map((number) => cases[number - 1]).join('') + ending;
}

/** Halves a list of cases on which the program fails, until it has the first one that the program does not get past. */
async function firstToFail(job: Job, input: Cases, numbers: number[]): Promise<number> {
  let [passed, failing] = [0, numbers.length];
  while (failing - passed > 1) {
    const middle = Math.floor((passed + failing) / 2);
    if ((await runPart(job, input, numbers.slice(0, middle))).failure) failing = middle;
    else passed = middle;
  }
  return numbers[failing - 1] as number;
}

function numbersOf({ cases }: Cases): { asGiven: number[]; shortestFirst: number[] } {
  const asGiven = cases.map((_, index) => index + 1);
  const length = (number: number): number => cases[number - 1]?.length ?? 0;
  return { asGiven, shortestFirst: asGiven.toSorted((a, b) => length(a) - length(b)) };
}

/** Tries the shortest case, a middling one and the longest, each alone. */
async function failsOnAll(job: Job, input: Cases): Promise<boolean> {
  const { shortestFirst } = numbersOf(input);
  for (const place of new Set([0, Math.floor(shortestFirst.length / 2), shortestFirst.length - 1])) {
    if (!(await runPart(job, input, shortestFirst.slice(place, place + 1))).failure) return false;
  }
  return true;
}

/** Saves the shortest case that fails by itself. Where there is none, the cases up to the failure are saved instead. */
async function findFailingCase(job: Job, testcase: string, input: Cases, timedOut = false): Promise<void> {
  async function report(finding: string, name: string, numbers: number[]): Promise<void> {
    const file = `${testcase.replace(/[^\p{L}\p{N}_-]/gu, '_')}-${name}.in`;
    await writeFile(file, partOf(input, numbers));
    console.log(`  ${finding} The input is saved as ${file}.`);
  }
  console.log('  Looking for the case…');
  const { asGiven, shortestFirst } = numbersOf(input);
  let failing = 0;
  for (const order of [shortestFirst, asGiven]) {
    failing = await firstToFail(job, input, order);
    const { failure } = await runPart(job, input, [failing]);
    if (!failure) continue;
    await report(`On case ${failing} alone, it ${failure}.`, `case-${failing}`, [failing]);
    console.log(`  ${input.usualCrash}`);
    return;
  }
  const cause = timedOut ? 'It is either slow on all cases, or something is not reset between them.' : NOT_RESET;
  const finding = `It gets as far as case ${failing}, but finishes that case alone. ${cause}`;
  await report(finding, `cases-1-to-${failing}`, asGiven.slice(0, failing));
}

/** The words of an answer after its first line, which may hold the number of the case. */
function answerWords(text: string): string {
  return text.trim().replace(/^.*/, '').trim().split(/\s+/).join(' ');
}

/** Says so if the program answers a wrong case otherwise when no cases come before it. */
async function tryAlone(job: Job, { testcase, case: number, found }: Result): Promise<void> {
  const input = number && number > 1 && found && (await casesOf(job, testcase));
  if (!input) return;
  const alone = await runPart(job, input, [number]);
  if (alone.failure !== undefined) return;
  // The judge may have cut a long answer short, or have been unable to tell it from the next.
  const [now, before] = [answerWords(alone.output.toString()), answerWords(found)];
  if (now.startsWith(before) || before.startsWith(now)) return;
  console.log(`  On case ${number} alone, your program answers otherwise. ${NOT_RESET}`);
}

/** Whether every testcase was accepted. */
async function submit(job: Job): Promise<boolean> {
  const form = new FormData();
  for (const file of job.sources) {
    const source = await readFile(file).catch((error: NodeJS.ErrnoException) => {
      throw new Error(`Cannot read the source file ${file} (${error.code}).`);
    });
    form.append('source', new Blob([source]), basename(file));
  }
  const { testcases } = await callForJson<{ testcases: { name: string }[] }>(job, '');
  if (testcases.length === 0) throw new Error('This problem has no testcases.');

  // One failing case is enough to work on, and the search for another would mean more waiting.
  let mayLook = true;
  for (const { name } of testcases) {
    const input = await call(job, `/testcases/${encodeURIComponent(name)}/input`);
    const result = await run(job, Buffer.from(await input.arrayBuffer()), job.timeout, 'inherit');
    if (result.failure === undefined) {
      form.append('outputs', new Blob([result.output]), `${name}.out`);
      continue;
    }
    const advice = result.timedOut ? ' If it is only slow, give it longer with --timeout.' : '';
    console.log(`${name}: not submitted. ${job.program} ${result.failure}.${advice}`);
    const cases: Cases | undefined = mayLook ? await casesOf(job, name) : undefined;
    if (cases && !form.has('outputs') && (await failsOnAll(job, cases)))
      console.log('  It fails on every case tried. Check the command after --, and any error shown above.');
    else if (cases) await findFailingCase(job, name, cases, result.timedOut);
    mayLook &&= !cases;
  }
  if (!form.has('outputs')) return false;

  const { results, receipt, url } = await callForJson<Submission>(job, '/submissions', form);
  for (const result of results) {
    const { testcase, verdict, message, hints = [] } = result;
    const saysMore = message && message.toLowerCase() !== `${verdict.replace('-', ' ')}.`;
    console.log(`${testcase}: ${verdict}${saysMore ? `. ${message}` : ''}`);
    for (const hint of hints) console.log(`  ${hint}`);
    await tryAlone(job, result);
  }
  console.log(`${receipt}\n${new URL(url, job.server)}`);
  return results.filter(({ verdict }) => verdict === 'accepted').length === testcases.length;
}

// Ctrl-C does not reach a program in a group of its own. Leaving by `exit` stops it.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(2));

try {
  const job = readArguments(process.argv.slice(2));
  if (job) process.exitCode = (await submit(job)) ? 0 : 1;
  else console.log(HELP);
} catch (error) {
  console.error((error as Error).message.replaceAll('\n', ' '));
  process.exitCode = 2;
}

import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TURNS } from '../../solvers/mazes/abbott/maze.js';
import { RULES, search } from '../../solvers/mazes/abbott/search.js';
import { writeOutput } from '../../solvers/mazes/abbott/write.js';
import { HEADINGS } from '../../solvers/mazes/compass.js';
import { seededRandom } from '../../solvers/random.js';
import { solverNamed } from '../../solvers/registry.js';
import { OUTJUDGE } from '../support/process.js';
import { CHILD_ENV, medians, printHead, printRow } from './report.js';
import { SHAPES, type Shape } from './solver-inputs.js';

const REPEATS = 5;
const START_REPEATS = 21;
/** The least speed, as a multiple of the baseline's. */
const TARGET = 4;

/** A whole process, with its standard input and output in files. */
interface Run {
  command: string[];
  input: string;
  output: string;
}

/** The shell does the timing: this process is large with inputs, and forking it would add tens of milliseconds. */
function milliseconds({ command, input, output }: Run): number {
  const files = [openSync(input, 'r'), openSync(output, 'w')];
  const { status, stderr } = spawnSync('bash', ['-c', 'time "$@"', 'bash', ...command], {
    env: { ...CHILD_ENV, TIMEFORMAT: '%3R', LC_ALL: 'C' },
    stdio: [...files, 'pipe'],
  });
  for (const file of files) closeSync(file);
  if (status !== 0) throw new Error(`${command.join(' ')} ended with status ${status}: ${stderr}`);
  return 1000 * Number(stderr);
}

function timeAll(runs: Run[], repeats: number): Promise<number[]> {
  return medians(
    runs.map((run) => () => milliseconds(run)),
    repeats,
  );
}

function printTime(work: string, time: number, against: string, ratio: string, target: string, met?: boolean): void {
  printRow(work, `${time.toFixed(0)} ms`, against, ratio, target, met ?? '');
}

function printSlowdown(work: string, time: number, name: string, other: number): void {
  printTime(work, time, `${name}, ${other.toFixed(0)} ms`, `${(time / other).toFixed(2)}× the time`, '');
}

/** A right output as a user's program might print it: with CRLF and, where there are ties, other routes. */
function usersOutput(problem: Shape['problem'], input: string): string {
  const rules = { ...RULES, order: HEADINGS.map(() => TURNS.toReversed()) };
  const output =
    problem === 'abbott' ? writeOutput(input, (maze) => search(maze, rules).route) : solverNamed(problem).solve(input);
  return output.replaceAll('\n', '\r\n');
}

async function benchShape(shape: Shape, folder: string, baselineDir: string | undefined): Promise<void> {
  const { problem, title } = shape;
  const [input, answer] = [join(folder, 'input'), join(folder, 'answer')];
  const text = shape.make(seededRandom(randomUUID()));
  writeFileSync(input, text);
  writeFileSync(answer, usersOutput(problem, text));
  const runs: Run[] = [
    { command: [...OUTJUDGE, 'solve', problem], input, output: join(folder, 'ours') },
    { command: [...OUTJUDGE, 'check', problem, input, answer], input, output: join(folder, 'verdict') },
    ...(baselineDir ? [{ command: [join(baselineDir, problem)], input, output: join(folder, 'theirs') }] : []),
  ];
  const [solve, check, baseline] = (await timeAll(runs, REPEATS)) as [number, number, number?];

  const work = `\`solve ${problem}\`, ${title} (${(text.length / 1e6).toFixed(0)} MB)`;
  if (baseline === undefined) {
    printTime(work, solve, 'no baseline given', '', `≥ ${TARGET}×`);
  } else {
    if (!readFileSync(runs[0]!.output).equals(readFileSync(runs[2]!.output)))
      throw new Error(`${work}: outputs differ`);
    const ratio = baseline / solve;
    const against = `baseline, ${baseline.toFixed(0)} ms`;
    printTime(work, solve, against, `${ratio.toFixed(2)}× the speed`, `≥ ${TARGET}×`, ratio >= TARGET);
  }
  printSlowdown('`check` on that file', check, '`solve`', solve);
}

async function benchSample(problem: string, folder: string): Promise<void> {
  const [input, output] = [join(folder, 'input'), join(folder, 'ours')];
  const tutor = solverNamed(problem).tutor!;
  writeFileSync(
    input,
    tutor.generate(randomUUID(), { cases: 3, minSize: 2, maxSize: tutor.sizes.lab, style: 'random' }),
  );
  const commands = [
    [...OUTJUDGE, 'solve', problem, input],
    [process.execPath, '-e', '0'],
  ];
  const [solve, node] = await timeAll(
    commands.map((command) => ({ command, input, output })),
    START_REPEATS,
  );
  printSlowdown(`\`solve ${problem}\`, a sample`, solve!, '`node -e 0`', node!);
}

/** Prints a Markdown table. `baselineDir` holds the compiled programs `abbott` and `monocycle` to compare with. */
export async function benchSolvers(baselineDir: string | undefined): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'outjudge-bench-'));
  printHead('Work, whole process', 'Time', 'Against', 'Ratio', 'Target', 'Met');
  try {
    for (const shape of SHAPES) await benchShape(shape, folder, baselineDir);
    for (const problem of new Set(SHAPES.map((shape) => shape.problem))) await benchSample(problem, folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

import { readFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { decode } from '../../solvers/decode.js';
import { notText } from '../../solvers/not-text.js';
import { ANSWER_FILE_SOLVER, solverNamed, solvers } from '../../solvers/registry.js';
import {
  type Attempt,
  type Check,
  type Diagnosis,
  diagnosesOf,
  InputError,
  type Solver,
} from '../../solvers/solver.js';
import { counted, placeOf } from '../../solvers/wording.js';
import { type Command, type Given, UsageError } from './command-line.js';

const NOT_ACCEPTED = 1;
const STANDARD_INPUT = '-';
const MAX_GENERATED_CASES = 200_000;
const STYLES = ['random', 'corners'] as const;

export const solverCommands: Command[] = [
  {
    name: 'solve',
    args: ['<problem>', '[input]'],
    help: 'print the expected output; with no input file, it reads standard input',
    run: (_given, problem, path) => solve(problem, path),
  },
  {
    name: 'validate',
    args: ['<problem>', '[input]'],
    help: 'say whether an input can be a testcase, and what would be tidied',
    run: (_given, problem, path) => validate(problem, path),
  },
  {
    name: 'check',
    args: ['<problem>', '<input>', '<output>'],
    help: `judge an output; either file may be ${STANDARD_INPUT} for standard input`,
    options: {
      strict: { help: 'make a wrong layout a presentation error' },
      json: { help: 'print the verdict as JSON' },
    },
    run: checkFiles,
  },
  {
    name: 'generate',
    args: ['<problem>'],
    help: 'print a valid input; the same arguments always give the same bytes',
    options: {
      seed: { value: 'n', help: 'any number or word; required' },
      cases: { value: 'k', help: 'how many cases; required' },
      'min-size': { value: 'n', help: 'the longer side of the smallest case' },
      'max-size': { value: 'n', help: 'the longer side of the largest case' },
      style: { value: 'style', help: `the kind of cases: ${STYLES.join(' or ')}`, default: 'random' },
    },
    run: generate,
  },
];

function solverOf(problem: string): Solver {
  const names = Object.keys(solvers).filter((name) => name !== ANSWER_FILE_SOLVER);
  if (names.includes(problem)) return solverNamed(problem);
  throw new UsageError(`there is no problem "${problem}"; choose ${names.join(' or ')}`);
}

function nameOf(path: string): string {
  return path === STANDARD_INPUT ? 'standard input' : path;
}

async function readBytes(path: string): Promise<Buffer> {
  try {
    return path === STANDARD_INPUT ? Buffer.concat(await process.stdin.toArray()) : readFileSync(path);
  } catch (error) {
    const { errno, message } = error as NodeJS.ErrnoException;
    throw new UsageError(`cannot read ${nameOf(path)}: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}`);
  }
}

async function readText(path: string): Promise<string> {
  const bytes = await readBytes(path);
  const kind = notText(bytes);
  if (kind) throw new UsageError(`${nameOf(path)} is ${kind}; it must be plain text, saved as UTF-8`);
  return decode(bytes);
}

/** Runs `use` on the text of an input file, and names the file if it is a bad input. */
async function withInput<Result>(path: string, use: (input: string) => Result): Promise<Result> {
  const input = await readText(path);
  try {
    return use(input);
  } catch (error) {
    throw error instanceof InputError ? new UsageError(`${nameOf(path)}, ${error.message}`) : error;
  }
}

async function solve(problem: string, path = STANDARD_INPUT): Promise<void> {
  const solver = solverOf(problem);
  process.stdout.write(await withInput(path, solver.solve));
}

async function validate(problem: string, path = STANDARD_INPUT): Promise<void> {
  const solver = solverOf(problem);
  const { cases, notes } = await withInput(path, solver.tidy);
  const summary = `Valid: ${counted(cases, 'case')}.`;
  print(
    notes.length === 0 ? [`${summary} Nothing to tidy.`] : [`${summary} In the tidied form:`, ...notes.map(indent)],
  );
}

async function checkFiles(given: Given, problem: string, inputPath: string, outputPath: string): Promise<void> {
  if (inputPath === STANDARD_INPUT && outputPath === STANDARD_INPUT) {
    throw new UsageError('the input and the output cannot both be standard input');
  }
  const solver = solverOf(problem);
  const solved = await withInput(inputPath, (input) => ({ input, expected: solver.solve(input) }));
  const attempt: Attempt = { ...solved, output: await readText(outputPath), strict: given.isOn('strict'), flags: '' };
  const result = solver.check(attempt);
  const mistakes = result.verdict === 'wrong-answer' ? diagnosesOf(solver, solver.tutor?.diagnose(attempt) ?? []) : [];
  print(given.isOn('json') ? [JSON.stringify(verdictAsJson(result, mistakes))] : verdictAsLines(result, mistakes));
  if (result.verdict !== 'accepted') process.exitCode = NOT_ACCEPTED;
}

function verdictAsJson(result: Check, mistakes: Diagnosis[]): object {
  if (result.verdict === 'accepted') return { ...result, message: result.layoutNote ?? 'The output is right.' };
  return mistakes.length === 0 ? result : { ...result, mistake: mistakes[0], mistakes };
}

function verdictAsLines(result: Check, mistakes: Diagnosis[]): string[] {
  if (result.verdict === 'accepted') {
    return result.layoutNote ? ['accepted', `The layout would fail on UVa. ${result.layoutNote}`] : ['accepted'];
  }
  const head = [result.verdict, `${placeOf(result)}: ${result.message}`];
  if (result.verdict === 'presentation-error') return head;
  const excerpt = (title: string, text: string): string[] => (text ? [title, ...text.split('\n').map(indent)] : []);
  return [
    ...head,
    ...excerpt('Found:', result.found.replace(/[^\P{Cc}\n\t]/gu, '\ufffd')),
    ...excerpt('Expected:', result.expected),
    ...(mistakes.length > 1 ? ['Each of these mistakes explains the whole output.'] : []),
    ...mistakes.map(
      ({ id, description, advice }) => `Your output is what a program gives that ${description} (${id}). ${advice}`,
    ),
  ];
}

function generate(given: Given, problem: string): void {
  const { tutor } = solverOf(problem);
  if (!tutor) throw new UsageError(`"${problem}" has no generator`);
  const { min, max } = tutor.sizes;
  const seed = given.text('seed');
  const cases = given.number('cases', 1, MAX_GENERATED_CASES);
  const minSize = given.number('min-size', min, max, min);
  const maxSize = given.number('max-size', minSize, max, max);
  process.stdout.write(tutor.generate(seed, { cases, minSize, maxSize, style: given.choice('style', STYLES) }));
}

function indent(line: string): string {
  return `  ${line}`;
}

function print(lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

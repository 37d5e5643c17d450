import { readFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { decode } from '../../solvers/decode.js';
import { solvers } from '../../solvers/registry.js';
import {
  type Attempt,
  type Check,
  InputError,
  type Mistake,
  type Recipe,
  type Solver,
  type Tutor,
} from '../../solvers/solver.js';

const NOT_ACCEPTED = 1;
const STANDARD_INPUT = '-';
const MAX_GENERATED_CASES = 200_000;

type Diagnosis = Omit<Mistake, 'example'>;
type GenerateOptions = Pick<Recipe, 'cases' | 'style'> & Partial<Recipe> & { seed: string };

export function addSolverCommands(program: Command): void {
  const command = (name: string, description: string): Command =>
    program.command(name).description(description).argument('<problem>', 'the name of a built-in problem');
  const inputHelp = 'the input file; standard input when left out';

  command('solve', 'print the expected output').argument('[input]', inputHelp).action(solve);
  command('validate', 'say whether an input can be a testcase, and what would be tidied')
    .argument('[input]', inputHelp)
    .action(validate);
  command('check', 'judge an output')
    .argument('<input>', 'the input file')
    .argument('<output>', `the output file, or ${STANDARD_INPUT} for standard input`)
    .option('--strict', 'make a wrong layout a presentation error')
    .option('--json', 'print the verdict as JSON')
    .action(check);
  command('generate', 'print a valid input; the same arguments always give the same bytes')
    .requiredOption('--seed <n>', 'any number or word')
    .requiredOption('--cases <k>', 'how many cases', parseCount)
    .option('--min-size <n>', 'the longer side of the smallest case', parseCount)
    .option('--max-size <n>', 'the longer side of the largest case', parseCount)
    .addOption(new Option('--style <style>', 'the kind of cases').choices(['random', 'corners']).default('random'))
    .action(generate);
}

function solverOf(problem: string): Solver & { tutor: Tutor } {
  const names = Object.keys(solvers).filter((name) => solvers[name]?.tutor);
  const solver = solvers[problem];
  if (solver?.tutor) return { ...solver, tutor: solver.tutor };
  throw new InvalidArgumentError(`there is no problem "${problem}"; choose ${names.join(' or ')}`);
}

function parseCount(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_GENERATED_CASES) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${MAX_GENERATED_CASES}.`);
}

function nameOf(path: string): string {
  return path === STANDARD_INPUT ? 'standard input' : path;
}

async function readText(path: string): Promise<string> {
  try {
    return decode(path === STANDARD_INPUT ? Buffer.concat(await process.stdin.toArray()) : readFileSync(path));
  } catch (error) {
    const { errno, message } = error as NodeJS.ErrnoException;
    throw new InvalidArgumentError(
      `cannot read ${nameOf(path)}: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}`,
    );
  }
}

/** Runs `use` on the text of an input file, and names the file if it is a bad input. */
async function withInput<Result>(path: string, use: (input: string) => Result): Promise<Result> {
  const input = await readText(path);
  try {
    return use(input);
  } catch (error) {
    throw error instanceof InputError ? new InvalidArgumentError(`${nameOf(path)}, ${error.message}`) : error;
  }
}

async function solve(problem: string, path = STANDARD_INPUT): Promise<void> {
  const solver = solverOf(problem);
  process.stdout.write(await withInput(path, solver.solve));
}

async function validate(problem: string, path = STANDARD_INPUT): Promise<void> {
  const solver = solverOf(problem);
  const { cases, notes } = await withInput(path, solver.tidy);
  const summary = `Valid: ${cases} ${cases === 1 ? 'case' : 'cases'}.`;
  print(
    notes.length === 0 ? [`${summary} Nothing to tidy.`] : [`${summary} In the tidied form:`, ...notes.map(indent)],
  );
}

async function check(
  problem: string,
  inputPath: string,
  outputPath: string,
  options: { strict?: true; json?: true },
): Promise<void> {
  if (inputPath === STANDARD_INPUT && outputPath === STANDARD_INPUT) {
    throw new InvalidArgumentError('the input and the output cannot both be standard input');
  }
  const solver = solverOf(problem);
  const { tutor } = solver;
  const solved = await withInput(inputPath, (input) => ({ input, expected: solver.solve(input) }));
  const attempt: Attempt = { ...solved, output: await readText(outputPath), strict: !!options.strict, flags: '' };
  const result = solver.check(attempt);
  const ids = result.verdict === 'wrong-answer' ? tutor.diagnose(attempt) : [];
  const mistakes = tutor.mistakes
    .filter(({ id }) => ids.includes(id))
    .map(({ id, description, advice }) => ({ id, description, advice }));
  print(options.json ? [JSON.stringify(verdictAsJson(result, mistakes))] : verdictAsLines(result, mistakes));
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
  if (result.verdict === 'presentation-error') return [result.verdict, `Line ${result.line}: ${result.message}`];
  const excerpt = (title: string, text: string): string[] => (text ? [title, ...text.split('\n').map(indent)] : []);
  return [
    result.verdict,
    `${result.case === undefined ? 'Line' : `Case ${result.case}, line`} ${result.line}: ${result.message}`,
    ...excerpt('Found:', result.found.replace(/[^\P{Cc}\n\t]/gu, '\ufffd')),
    ...excerpt('Expected:', result.expected),
    ...(mistakes.length > 1 ? ['Each of these mistakes explains the whole output.'] : []),
    ...mistakes.map(
      ({ id, description, advice }) => `Your output is what a program gives that ${description} (${id}). ${advice}`,
    ),
  ];
}

function generate(problem: string, options: GenerateOptions): void {
  const { tutor } = solverOf(problem);
  const { min, max } = tutor.sizes;
  const { minSize = min, maxSize = max } = options;
  if (minSize < min || minSize > maxSize || maxSize > max) {
    throw new InvalidArgumentError(
      `the sizes must lie from ${min} to ${max}, with --min-size no larger than --max-size`,
    );
  }
  process.stdout.write(tutor.generate(options.seed, { ...options, minSize, maxSize }));
}

function indent(line: string): string {
  return `  ${line}`;
}

function print(lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

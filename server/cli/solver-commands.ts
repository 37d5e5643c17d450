import { fstatSync, readFileSync, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { type Command, Option } from 'commander';
import { decode } from '../../solvers/decode.js';
import { type Findings, hintsOf } from '../../solvers/findings.js';
import { notText } from '../../solvers/not-text.js';
import { ANSWER_FILE_SOLVER, solverNamed, solvers } from '../../solvers/registry.js';
import {
  type Attempt,
  type Check,
  type CheckRules,
  type Diagnosis,
  diagnosesOf,
  findingsOn,
  InputError,
  type Solver,
} from '../../solvers/solver.js';
import { counted, placeOf } from '../../solvers/wording.js';
import { UsageError, wholeNumber } from './usage.js';

const NOT_ACCEPTED = 1;
const STANDARD_INPUT = '-';
const MAX_GENERATED_CASES = 200_000;
const STYLES = ['random', 'corners'] as const;

/** A built-in problem, or a package's folder. */
export interface CommandProblem {
  solver: Solver;
  /** The rules for an input, and its answer file if it is one of the package's testcases. */
  testcaseWith(input: string): Promise<CheckRules & { answer?: string }>;
  generate?(seed: string, recipeName: string | undefined): string;
}

interface Options {
  sandbox: boolean;
}

interface CheckOptions extends Options {
  strict: boolean;
  json: boolean;
}

interface GenerateOptions extends Options {
  seed: string;
  testcase?: string;
  cases?: number;
  minSize?: number;
  maxSize?: number;
  style: (typeof STYLES)[number];
}

export function addSolverCommands(program: Command): void {
  const problemCommand = (usage: string): Command =>
    program
      .command(usage)
      .option('--no-sandbox', "where the problem is a package's folder, give its programs all your rights");
  problemCommand('solve <problem> [input]')
    .description('print the expected output; with no input file, it reads standard input')
    .action(solve);
  problemCommand('validate <problem> [input]')
    .description('say whether an input can be a testcase, and what would be tidied')
    .action(validate);
  problemCommand('check <problem> <input> <output>')
    .description(`judge an output; either file may be ${STANDARD_INPUT} for standard input`)
    .option('--strict', 'make a wrong layout a presentation error', false)
    .option('--json', 'print the verdict as JSON', false)
    .action(checkFiles);
  const count = wholeNumber(1, MAX_GENERATED_CASES);
  problemCommand('generate <problem>')
    .description('print a valid input; the same arguments always give the same bytes')
    .requiredOption('--seed <n>', 'any number or word; required')
    .option('--testcase <name>', "which of a package's recipes; the first unless given")
    .option('--cases <k>', 'how many cases; required for a built-in problem', count)
    .option('--min-size <n>', 'the longer side of the smallest case', count)
    .option('--max-size <n>', 'the longer side of the largest case', count)
    .addOption(new Option('--style <style>', 'the kind of cases').choices(STYLES).default('random'))
    .action(generate);
}

async function problemNamed(problem: string, { sandbox }: Options): Promise<CommandProblem> {
  const names = Object.keys(solvers).filter((name) => name !== ANSWER_FILE_SOLVER);
  if (names.includes(problem))
    return { solver: solverNamed(problem), testcaseWith: async () => ({ flags: '', strict: false }) };
  if (statSync(problem, { throwIfNoEntry: false })?.isDirectory())
    return (await import('./package-problem.js')).packageProblem(problem, sandbox);
  throw new UsageError(`there is no problem "${problem}"; choose ${names.join(' or ')}, or a package's folder`);
}

function nameOf(path: string): string {
  return path === STANDARD_INPUT ? 'standard input' : path;
}

async function readBytes(path: string): Promise<Buffer> {
  try {
    if (path !== STANDARD_INPUT) return readFileSync(path);
    // A pipe or a terminal may have nothing to give yet, so only a redirected file is read in one go.
    return fstatSync(0).isFile() ? readFileSync(0) : Buffer.concat(await process.stdin.toArray());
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
async function withInput<Result>(path: string, use: (input: string) => Promise<Result>): Promise<Result> {
  const input = await readText(path);
  try {
    return await use(input);
  } catch (error) {
    throw error instanceof InputError ? new UsageError(`${nameOf(path)}, ${error.message}`) : error;
  }
}

async function solve(problem: string, path = STANDARD_INPUT, options: Options): Promise<void> {
  const { solver, testcaseWith } = await problemNamed(problem, options);
  const answerTo = async (input: string): Promise<string> =>
    solver.solve(input, solver.solutionId ? undefined : (await testcaseWith(input)).answer);
  process.stdout.write(await withInput(path, answerTo));
}

async function validate(problem: string, path = STANDARD_INPUT, options: Options): Promise<void> {
  const { solver, testcaseWith } = await problemNamed(problem, options);
  const { cases, notes } = await withInput(path, async (input) =>
    solver.tidy(input, (await testcaseWith(input)).flags),
  );
  const summary = `Valid: ${counted(cases, 'case')}.`;
  print(
    notes.length === 0 ? [`${summary} Nothing to tidy.`] : [`${summary} In the tidied form:`, ...notes.map(indent)],
  );
}

async function checkFiles(
  problem: string,
  inputPath: string,
  outputPath: string,
  options: CheckOptions,
): Promise<void> {
  if (inputPath === STANDARD_INPUT && outputPath === STANDARD_INPUT) {
    throw new UsageError('the input and the output cannot both be standard input');
  }
  const { solver, testcaseWith } = await problemNamed(problem, options);
  const solved = await withInput(inputPath, async (input) => {
    const { answer, ...rules } = await testcaseWith(input);
    return { ...rules, input, expected: solver.solve(input, answer) };
  });
  const attempt: Attempt = { ...solved, output: await readText(outputPath), strict: options.strict || solved.strict };
  const result = solver.check(attempt);
  const findings = findingsOn(solver, attempt, result) ?? { mistakes: [] };
  const mistakes = diagnosesOf(solver, findings.mistakes);
  print(
    options.json
      ? [JSON.stringify(verdictAsJson(result, findings, mistakes))]
      : verdictAsLines(result, hintsOf(findings, mistakes)),
  );
  if (result.verdict !== 'accepted') process.exitCode = NOT_ACCEPTED;
}

function verdictAsJson(result: Check, { together, smallest }: Findings, mistakes: Diagnosis[]): object {
  const named = mistakes.length > 0 && { mistake: mistakes[0], mistakes, together };
  if (result.verdict !== 'accepted') return { ...result, smallest, ...named };
  return { ...result, message: result.message ?? result.layoutNote ?? 'The output is right.', ...named };
}

function verdictAsLines(result: Check, hints: string[]): string[] {
  if (result.verdict === 'accepted') {
    const { score, message = result.layoutNote, staffMessage } = result;
    return [
      score === undefined ? 'accepted' : `accepted, score ${score}`,
      message ?? [],
      staffMessage ?? [],
      hints,
    ].flat();
  }
  const head = [result.verdict, result.line ? `${placeOf(result)}: ${result.message}` : result.message];
  if (result.verdict === 'presentation-error') return head;
  if (result.staffMessage) head.push(result.staffMessage);
  const excerpt = (title: string, text: string): string[] => (text ? [title, ...text.split('\n').map(indent)] : []);
  return [
    ...head,
    ...excerpt('Found:', result.found.replace(/[^\P{Cc}\n\t]/gu, '\ufffd')),
    ...excerpt('Expected:', result.expected),
    ...hints,
  ];
}

async function generate(problem: string, options: GenerateOptions): Promise<void> {
  const found = await problemNamed(problem, options);
  if (found.generate) return void process.stdout.write(found.generate(options.seed, options.testcase));
  const { tutor } = found.solver;
  if (!tutor) throw new UsageError(`"${problem}" has no generator`);
  const { min, max } = tutor.sizes;
  const { seed, cases, style, minSize = min, maxSize = max } = options;
  if (!cases) throw new UsageError("required option '--cases <k>' not specified");
  if (minSize < min || minSize > maxSize || maxSize > max) {
    throw new UsageError(`--min-size and --max-size must be from ${min} to ${max}, and in that order`);
  }
  process.stdout.write(tutor.generate(seed, { cases, minSize, maxSize, style }));
}

function indent(line: string): string {
  return `  ${line}`;
}

function print(lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

// A solver made of a problem's own programs. Whatever no program does, the word checker does.
import { decode } from '../decode.js';
import { sha256 } from '../packed.js';
import {
  type Attempt,
  type Check,
  type Image,
  InputError,
  ProgramFailure,
  type Solver,
  type Tidied,
} from '../solver.js';
import { validatorArguments } from '../words/flags.js';
import { words } from '../words/index.js';
import { withLineFeeds } from '../words/line-ends.js';
import { CHECKER_RULES, VALID_INPUT } from './conventions.js';
import { failure } from './messages.js';
import { type Ending, type Host, type Job, type Program, type Role, stemOf } from './program.js';
import { wrongSolutions } from './wrong-solutions.js';

export const SEED = '{seed}';
const SEED_LIMIT = 2 ** 31;
export const MAX_IMAGE_BYTES = 4 * 2 ** 20;

/** A seed that is a whole number in range stays as it is, so that a teacher can run the generator by hand. */
function seedNumber(seed: string): number {
  if (/^\d+$/.test(seed) && Number(seed) < SEED_LIMIT) return Number(seed);
  return Buffer.from(sha256(seed), 'base64url').readUInt32BE() % SEED_LIMIT;
}

/** Of several steps, such as `teamimage-1.svg` and `teamimage-2.svg`, the last. */
function imageIn({ scratch }: Ending, stem: string): Image | undefined {
  const pattern = new RegExp(`^${stem}(?:-.*)?\\.(?:png|jpe?g|svg)$`);
  const name = [...scratch.keys()]
    .filter((file) => pattern.test(file))
    .sort()
    .at(-1);
  const bytes = name && scratch.get(name);
  if (!bytes || bytes.length > MAX_IMAGE_BYTES) return undefined;
  return { type: name.slice(name.lastIndexOf('.') + 1) as Image['type'], bytes };
}

function drawnIf(drawing: Program | Image | undefined, check: Check): Check {
  return drawing && check.verdict !== 'presentation-error' ? { ...check, drawn: true } : check;
}

export function programsSolver(programs: Program[], host: Host): Solver {
  const inRole = (role: Role): Program[] => programs.filter((program) => program.role === role);
  const [checker] = inRole('checker');
  const [solution] = inRole('solution');
  const [visualiser] = inRole('visualiser');
  const rules = CHECKER_RULES[checker?.convention ?? 'icpc'];

  function printedBy(program: Program, job: Job): string {
    const { exitCode, summary, stdout, stderr } = host.run(program, job);
    if (exitCode !== 0) throw failure(program, summary, stderr);
    return withLineFeeds(decode(stdout));
  }

  function tidy(input: string, flags = ''): Tidied {
    const tidied = words.tidy(input);
    const args = validatorArguments(flags);
    for (const validator of inRole('validator')) {
      const { exitCode, summary, stdout, stderr } = host.run(validator, { args, stdin: tidied.input });
      if (exitCode === VALID_INPUT[validator.convention ?? 'icpc']) continue;
      throw new InputError(
        undefined,
        failure(validator, `does not accept this input: it ${summary}`, stderr, stdout).message,
      );
    }
    return tidied;
  }

  /** A checker that does compare with the answer takes an empty output for right when the answer is empty, or fails. */
  function needsNoAnswer(input: string): boolean {
    if (!checker) return false;
    const attempt = { input, expected: '', output: '', flags: '', strict: false };
    const reading = rules.read(host.run(checker, rules.call(attempt)), attempt);
    return typeof reading === 'object' && (reading.verdict !== 'accepted' || reading.score === 0);
  }

  function solve(input: string, answer?: string): string {
    if (answer === undefined && solution) return printedBy(solution, { args: [], stdin: input });
    return answer === undefined && needsNoAnswer(input) ? '' : words.solve(input, answer);
  }

  function check(attempt: Attempt): Check {
    if (!checker) return drawnIf(visualiser, words.check(attempt));
    const ending = host.run(checker, rules.call(attempt));
    const reading = ending.exitCode === undefined ? ending.summary : rules.read(ending, attempt);
    if (typeof reading === 'string')
      throw failure(checker, reading, ending.stderr, ending.scratch.get('judgemessage.txt'));
    return drawnIf(visualiser ?? imageIn(ending, '(?:team|judge)image'), reading);
  }

  function generate(seed: string, command: string): string {
    const [name, ...args] = command
      .trim()
      .replaceAll(SEED, `${seedNumber(seed)}`)
      .split(/\s+/);
    const generator = inRole('generator').find((program) => program.name === name || stemOf(program) === name);
    if (!generator) throw new ProgramFailure(`The command "${command}" must start with the name of a generator.`);
    return printedBy(generator, { args, stdin: '' });
  }

  /** The checker may draw, and may leave files for the visualiser. A visualiser that fails gives no picture. */
  function illustrate(attempt: Attempt, viewer: 'student' | 'admin'): Image | undefined {
    const checked = checker && host.run(checker, rules.call(attempt));
    const job = { ...CHECKER_RULES.icpc.call({ ...attempt, flags: '' }), scratch: checked?.scratch };
    const ending = visualiser ? host.run(visualiser, job) : checked;
    if (!ending) return undefined;
    const image = (viewer === 'admin' ? imageIn(ending, 'judgeimage') : undefined) ?? imageIn(ending, 'teamimage');
    if (!image && visualiser && ending.exitCode !== 0) throw failure(visualiser, ending.summary, ending.stderr);
    return image;
  }

  return {
    tidy,
    solve,
    check,
    fingerprint: words.fingerprint,
    manyAnswers: checker !== undefined,
    solutionId: solution && sha256(JSON.stringify(solution.files)),
    build() {
      for (const program of programs) host.build(program);
    },
    generate: inRole('generator').length > 0 ? generate : undefined,
    wrongSolutions: inRole('wrong').length > 0 ? wrongSolutions(programs, host, check) : undefined,
    illustrate: checker || visualiser ? illustrate : undefined,
  };
}

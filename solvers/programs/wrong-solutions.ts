// A problem's wrong solutions as named mistakes.
import { decode } from '../decode.js';
import { sha256 } from '../packed.js';
import type { Attempt, Check, MistakeFinder } from '../solver.js';
import { ProgramFailure } from '../solver.js';
import { joinedWords } from '../words/index.js';
import { type Host, type Program, stemOf } from './program.js';

type Testcase = Pick<Attempt, 'input' | 'expected' | 'flags'>;

/** What a wrong solution does on one testcase. */
interface Trial {
  fails: boolean;
  /** The hash of the words that it printed. Absent when it crashed or printed none, as many other mistakes do. */
  words?: string;
  timedOut?: boolean;
}

function isFull(check: Check): boolean {
  return check.verdict === 'accepted' && (check.score ?? 1) === 1;
}

export function wrongSolutions(programs: Program[], host: Host, check: (attempt: Attempt) => Check): MistakeFinder {
  const wrong = programs.filter(({ role }) => role === 'wrong');
  const checker = programs.find(({ role }) => role === 'checker');

  /** The length of the shortest input on which each has run out of time. */
  const tooSlowFrom = new Map<Program, number>();

  function runTrial(program: Program, testcase: Testcase): Trial {
    const { exitCode, stdout, timedOut } = host.run(program, { args: [], stdin: testcase.input });
    if (exitCode !== 0) return { fails: true, timedOut };
    const output = decode(stdout);
    const words = output.trim() ? sha256(joinedWords(output).text) : undefined;
    try {
      return { fails: !isFull(check({ ...testcase, output, strict: false })), words };
    } catch (error) {
      // An output that crashes the checker earns nothing either.
      if (error instanceof ProgramFailure) return { fails: true, words };
      throw error;
    }
  }

  function trialsOn({ input, expected, flags }: Testcase): (program: Program) => Trial {
    const key = [sha256(input), sha256(expected), flags, checker];
    return (program) => host.remember([key, program.files], () => runTrial(program, { input, expected, flags }));
  }

  function catches(input: string, testcase: Omit<Testcase, 'input'>, skipped: string[] = []): string[] {
    const trialOf = trialsOn({ ...testcase, input });
    return wrong.filter((program) => !skipped.includes(stemOf(program)) && trialOf(program).fails).map(stemOf);
  }

  /** A student waits for this, so a program that has run out of time is not tried on inputs of about that size again. */
  function diagnose(attempt: Attempt): string[] {
    const printed = sha256(joinedWords(attempt.output).text);
    const trialOf = trialsOn(attempt);
    const { length } = attempt.input;
    const explains = (program: Program): boolean => {
      if (2 * length >= (tooSlowFrom.get(program) ?? Infinity)) return false;
      const { fails, words, timedOut } = trialOf(program);
      if (timedOut) tooSlowFrom.set(program, length);
      return fails && words === printed;
    };
    return wrong.filter(explains).map(stemOf);
  }

  return {
    mistakes: wrong.map((program) => ({
      id: stemOf(program),
      description: `has the mistake "${stemOf(program)}"`,
      advice: program.sentence ?? '',
    })),
    catches,
    diagnose,
  };
}

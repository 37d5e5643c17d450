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
}

function isFull(check: Check): boolean {
  return check.verdict === 'accepted' && (check.score ?? 1) === 1;
}

export function wrongSolutions(programs: Program[], host: Host, check: (attempt: Attempt) => Check): MistakeFinder {
  const wrong = programs.filter(({ role }) => role === 'wrong');
  const checker = programs.find(({ role }) => role === 'checker');

  function runTrial(program: Program, testcase: Testcase): Trial {
    const { exitCode, stdout } = host.run(program, { args: [], stdin: testcase.input });
    if (exitCode !== 0) return { fails: true };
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

  function mistakesWhere({ input, expected, flags }: Testcase, holds: (trial: Trial) => boolean): string[] {
    const key = [sha256(input), sha256(expected), flags, checker];
    const trialOf = (program: Program): Trial =>
      host.remember([key, program.files], () => runTrial(program, { input, expected, flags }));
    return wrong.filter((program) => holds(trialOf(program))).map(stemOf);
  }

  return {
    mistakes: wrong.map((program) => ({
      id: stemOf(program),
      description: `has the mistake "${stemOf(program)}"`,
      advice: program.sentence ?? '',
    })),
    catches: (input, testcase) => mistakesWhere({ ...testcase, input }, ({ fails }) => fails),
    diagnose(attempt) {
      const printed = sha256(joinedWords(attempt.output).text);
      return mistakesWhere(attempt, ({ fails, words }) => fails && words === printed);
    },
  };
}

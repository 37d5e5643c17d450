// The known mistakes of a problem. Each is a small change to the rules of the problem's plain search, so that two
// mistakes can be made at once by making both changes.
import type { Scanner } from '../scanner.js';
import type { Mistake, Solver, Tutor } from '../solver.js';
import type { OutputFormat } from './checking.js';
import type { InputFormat } from './tidying.js';

/** The plain search under changed rules. */
export interface WrongProgram<Case, Answer> {
  output(input: string): string;
  fails(oneCase: Case): boolean;
  /** Whether it could give this answer, allowing for other tie-breaks. */
  gives(oneCase: Case, answer: Answer): boolean;
}

export interface Entry<Case, Answer, Change = object> extends Mistake {
  /** One change for each order of moves, or reading of the mistake, that alters the result. The usual ones come first. */
  forms(): Change[];
  /**
   * For a mistake with too many forms to list: whether some program that makes it could give this answer. It is asked
   * only when no listed form fits. Of the entries that have it, the narrower must come later.
   */
  resembles?(oneCase: Case, answer: Answer): boolean;
}

/** A problem's mistakes, and what it takes to try them on inputs and outputs. */
export interface Catalogue<Case, Answer, Change = object> {
  entries: readonly Entry<Case, Answer, Change>[];
  retired?: Tutor['retired'];
  program(change: Change): WrongProgram<Case, Answer>;
  input: InputFormat<Case>;
  output: OutputFormat;
  check: Solver['check'];
  /** Moves past the answer that starts here, right or wrong. Undefined when there is none. */
  takeAnswer(output: Scanner): Answer | undefined;
  /** The steps or seconds that an answer takes; Infinity for "there is no way". */
  lengthOf(answer: Answer): number;
}

/** One mistake or a pair, as the programs that make it. */
export interface Suspect<Case, Answer> {
  ids: string[];
  programs: WrongProgram<Case, Answer>[];
}

export interface Suspects<Case, Answer> {
  singles(): Suspect<Case, Answer>[];
  pairs(): Suspect<Case, Answer>[];
}

/** A pair is tried in the usual forms of its mistakes only, since all forms would make thousands of programs. */
const FORMS_IN_A_PAIR = 4;

/** Builds the programs when they are first asked for, so that a command that only solves starts quickly. */
export function suspectsOf<Case, Answer>({ entries, program }: Catalogue<Case, Answer>): Suspects<Case, Answer> {
  function pairOf(first: Entry<Case, Answer>, second: Entry<Case, Answer>): Suspect<Case, Answer> {
    const others = second.forms().slice(0, FORMS_IN_A_PAIR);
    const programs = first
      .forms()
      .slice(0, FORMS_IN_A_PAIR)
      .flatMap((one) => others.filter((other) => !clash(one, other)).map((other) => program({ ...one, ...other })));
    return { ids: [first.id, second.id], programs };
  }
  return {
    singles: once(() => entries.map(({ id, forms }) => ({ ids: [id], programs: forms().map(program) }))),
    pairs: once(() => entries.flatMap((first, at) => entries.slice(at + 1).map((second) => pairOf(first, second)))),
  };
}

/** Two changes to the same rule cannot both be made. */
function clash(one: object, other: object): boolean {
  return Object.keys(one).some((rule) => rule in other);
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

/** The ids of the mistakes whose every program fails on some case of the input. */
export function catches<Case, Answer>(
  format: InputFormat<Case>,
  singles: Suspect<Case, Answer>[],
  input: string,
): string[] {
  let passing = singles.map(({ programs }) => programs);
  for (const oneCase of format.read(input)) {
    passing = passing.map((programs) => programs.filter(({ fails }) => !fails(oneCase)));
    if (passing.every((programs) => programs.length === 0)) break;
  }
  return singles.filter((_, index) => passing[index]!.length === 0).flatMap(({ ids }) => ids);
}

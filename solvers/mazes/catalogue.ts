import type { Scanner } from '../scanner.js';
import type { Attempt, Mistake, Tutor } from '../solver.js';
import { findWrongAnswer, type OutputFormat } from './checking.js';
import type { InputFormat } from './tidying.js';

/** One program that makes a mistake. */
export interface WrongProgram<Case, Answer> {
  output(input: string): string;
  fails(oneCase: Case): boolean;
  /** Whether it could give this answer, allowing for other tie-breaks. */
  gives(oneCase: Case, answer: Answer): boolean;
}

export interface Entry<Case, Answer> extends Mistake {
  /** One for each order of moves, or reading of the mistake, that can change the result. Built when first needed. */
  programs(): WrongProgram<Case, Answer>[];
  /** It is named only for an output with this many wrong cases; 1 unless given. */
  minWrongCases?: number;
}

/** A problem's mistakes, and what it takes to try them on inputs and outputs. */
export interface Catalogue<Case, Answer> {
  entries: readonly Entry<Case, Answer>[];
  retired?: Tutor['retired'];
  input: InputFormat<Case>;
  output: OutputFormat;
  /** A case that stays as it is when the reader moves on. */
  keep(oneCase: Case): Case;
  /** Moves past the answer that starts here, right or wrong. Undefined when there is none. */
  takeAnswer(output: Scanner): Answer | undefined;
  isRight(oneCase: Case, answer: Answer): boolean;
  /** A short answer takes a short search to refute, so those are tried first. */
  lengthOf(answer: Answer): number;
}

/** A diagnosis looks at no output with more cases, and runs no more searches than these allow. */
const MAX_DIAGNOSED_CASES = 4000;
const SEARCHES = { base: 2000, forEachCase: 2 };

const built = new WeakMap<object, unknown>();

export function programsOf<Case, Answer>(entry: Entry<Case, Answer>): WrongProgram<Case, Answer>[] {
  if (!built.has(entry)) built.set(entry, entry.programs());
  return built.get(entry) as WrongProgram<Case, Answer>[];
}

export function entryOf<Case, Answer>(catalogue: Catalogue<Case, Answer>, id: string): Entry<Case, Answer> {
  const entry = catalogue.entries.find((candidate) => candidate.id === id);
  if (!entry) throw new Error(`There is no mistake named "${id}".`);
  return entry;
}

export function diagnose<Case, Answer>(catalogue: Catalogue<Case, Answer>, attempt: Attempt): string[] {
  const answers = takeAnswers(catalogue, attempt);
  if (!answers) return [];
  const wrong: [Case, Answer][] = [];
  const right: [Case, Answer][] = [];
  for (const oneCase of catalogue.input.read(attempt.input)) {
    const answer = answers[wrong.length + right.length]!;
    (catalogue.isRight(oneCase, answer) ? right : wrong).push([catalogue.keep(oneCase), answer]);
  }

  wrong.sort(([, a], [, b]) => catalogue.lengthOf(a) - catalogue.lengthOf(b));
  // A case that has ruled out one program is likely to rule out the next, so it moves to the front.
  const answered = [...wrong, ...right];
  let searchesLeft = SEARCHES.base + SEARCHES.forEachCase * answered.length;
  const explainsAll = (program: WrongProgram<Case, Answer>): boolean => {
    const index = answered.findIndex(([oneCase, answer]) => searchesLeft-- <= 0 || !program.gives(oneCase, answer));
    if (index > 0) answered.unshift(...answered.splice(index, 1));
    return index < 0;
  };
  return catalogue.entries
    .filter((entry) => wrong.length >= (entry.minWrongCases ?? 1) && programsOf(entry).some(explainsAll))
    .map((entry) => entry.id);
}

/** The answer to each case, or undefined unless the output holds all of them and nothing else. */
function takeAnswers<Case, Answer>(catalogue: Catalogue<Case, Answer>, attempt: Attempt): Answer[] | undefined {
  const answers: Answer[] = [];
  const malformed = findWrongAnswer(catalogue.output, attempt, (output) => {
    const answer = answers.length < MAX_DIAGNOSED_CASES ? catalogue.takeAnswer(output) : undefined;
    if (answer === undefined) return { reason: 'undiagnosed', message: '' };
    answers.push(answer);
    return undefined;
  });
  return malformed ? undefined : answers;
}

export function catches<Case, Answer>(catalogue: Catalogue<Case, Answer>, input: string): string[] {
  const isCaught = (entry: Entry<Case, Answer>): boolean => {
    const catching: Case[] = [];
    return programsOf(entry).every((program) => {
      if (catching.some(program.fails)) return true;
      for (const oneCase of catalogue.input.read(input)) {
        if (!program.fails(oneCase)) continue;
        catching.push(catalogue.keep(oneCase));
        return true;
      }
      return false;
    });
  };
  return catalogue.entries.filter(isCaught).map((entry) => entry.id);
}

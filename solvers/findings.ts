// What is known of a wrong output beyond its first fault, and how that is put to its author.
import { placeOf } from './wording.js';

export interface FailingCase {
  case: number;
  line: number;
  message: string;
  found: string;
}

/** Holds nothing of the right answer. */
export interface Findings {
  /** The ids of the mistakes that each explain the output. */
  mistakes: string[];
  /** None of the mistakes explains it alone: the program makes all of them. */
  together?: true;
  /** So few cases are wrong that the mistakes may fit by chance. */
  tentative?: true;
  /** The wrong case that is easiest to follow by hand, unless that is the first wrong one. */
  smallest?: FailingCase;
  /** Where an output stops early, after a wrong answer. */
  cut?: { case: number; message: string };
}

/**
 * The mistakes to name for each of one program's wrong outputs. Mistakes that explain every output put the others aside.
 * Where there are none, a tentative name is dropped: another output speaks against it.
 */
export function agreedMistakes(outputs: Partial<Findings>[]): string[][] {
  const explainsAll = (id: string): boolean => outputs.every(({ mistakes }) => mistakes?.includes(id));
  const isFirm = (id: string): boolean =>
    outputs.some(({ mistakes, tentative }) => !tentative && mistakes?.includes(id));
  return outputs.map(({ mistakes = [], together }) =>
    mistakes.filter(!together && mistakes.some(explainsAll) ? explainsAll : (id) => explainsAll(id) || isFirm(id)),
  );
}

/** The sentence that goes before the named mistakes, if they need one. */
export function prefaceOf({ mistakes = [], together, tentative }: Partial<Findings>): string | undefined {
  if (mistakes.length === 0) return undefined;
  const sentences = [
    tentative && 'So few cases are wrong that this is only a guess.',
    together && 'Your program seems to make more than one mistake.',
    !together && mistakes.length > 1 && 'Each of these mistakes would give your output, so it may be any one of them.',
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

/** The findings as lines for a terminal. */
export function hintsOf(
  findings: Partial<Findings>,
  named: { id: string; description: string; advice: string }[],
): string[] {
  const { smallest, cut } = findings;
  return [
    prefaceOf(findings),
    ...named.map(({ id, description, advice }) => `Your program probably ${description} (${id}). ${advice}`),
    smallest && `The smallest wrong case is ${placeOf(smallest).toLowerCase()}: ${smallest.message}`,
    cut && `Case ${cut.case}: ${cut.message}`,
  ].filter((line) => line !== undefined);
}

// What is known of a wrong output beyond its first fault, and how that is put to its author.
import { placeOf } from './wording.js';

export interface FailingCase {
  case: number;
  line: number;
  message: string;
  found: string;
}

/** As many as suit a page. */
export const MAX_COMPARED_CASES = 50;

export interface ComparedCase {
  number: number;
  found: string;
  expected: string;
  right: boolean;
}

/** Holds nothing of the right answer. */
export interface Findings {
  /** The ids of the mistakes that each explain the output. */
  mistakes: string[];
  /** None of the mistakes explains it alone: the program makes all of them. */
  together?: true;
  /** So few cases are wrong that the mistakes may fit by chance. */
  tentative?: true;
  /** The wrong case that is easiest to follow by hand and no longer than the first wrong one, unless it is that one. */
  smallest?: FailingCase;
  /** Where an output stops early, after a wrong answer. */
  cut?: { case: number; message: string };
  /** How to find the cause of an output that stops early. */
  crashAdvice?: string;
}

/**
 * The findings on each of one program's wrong outputs, in the light of the others. Mistakes that explain every output
 * put the rest aside. Where there are none, a tentative name is dropped: another output speaks against it.
 */
export function agreed<Found extends Partial<Findings>>(outputs: Found[]): Found[] {
  const named = [...new Set(outputs.flatMap(({ mistakes = [] }) => mistakes))];
  const common = named.filter((id) => outputs.every(({ mistakes }) => mistakes?.includes(id)));
  const firm = named.filter((id) => outputs.some(({ mistakes, tentative }) => !tentative && mistakes?.includes(id)));
  return outputs.map((output) => {
    const kept = common.length > 0 && !output.together ? common : [...common, ...firm];
    const mistakes = (output.mistakes ?? []).filter((id) => kept.includes(id));
    return { ...output, mistakes, tentative: mistakes.some((id) => !firm.includes(id)) || undefined };
  });
}

/** Agreed findings as one: the mistakes that explain the most outputs come first. */
export function summedUp(outputs: Partial<Findings>[]): Findings {
  const named = outputs.flatMap(({ mistakes = [] }) => mistakes);
  const timesNamed = (id: string): number => named.filter((other) => other === id).length;
  const mistakes = [...new Set(named)].sort((a, b) => timesNamed(b) - timesNamed(a));
  const areAlternatives = outputs.some((output) => !output.together && output.mistakes?.length === mistakes.length);
  return {
    mistakes,
    together: areAlternatives ? undefined : true,
    tentative: outputs.find(({ tentative }) => tentative)?.tentative,
    crashAdvice: outputs.find(({ crashAdvice }) => crashAdvice)?.crashAdvice,
  };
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
  const { smallest, cut, crashAdvice } = findings;
  return [
    prefaceOf(findings),
    ...named.map(({ id, description, advice }) => `Your program probably ${description} (${id}). ${advice}`),
    smallest && `The smallest wrong case is ${placeOf(smallest).toLowerCase()}: ${smallest.message}`,
    cut && `Case ${cut.case}: ${cut.message}`,
    crashAdvice,
  ].filter((line) => line !== undefined);
}

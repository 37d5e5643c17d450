export interface Flags {
  caseSensitive: boolean;
  spaceChangeSensitive: boolean;
  /** With neither tolerance, numbers compare as text. */
  absolute?: number;
  relative?: number;
}

const TOLERANCES = new Map<string, ('absolute' | 'relative')[]>([
  ['float_absolute_tolerance', ['absolute']],
  ['float_relative_tolerance', ['relative']],
  ['float_tolerance', ['absolute', 'relative']],
]);
const ALL_FLAGS = ['case_sensitive', 'space_change_sensitive', ...TOLERANCES.keys()].join(', ');
const FLOAT = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** What a checker's points are divided by, as in `max_score=10`. */
export const MAX_SCORE = 'max_score=';
/** Marks an argument of the input validators, as in `validator:n=100`. */
export const FOR_VALIDATOR = 'validator:';

/** Flags hold three things: the checker's arguments, the full score and the validators' arguments. */
export function partsOf(flags: string): [checker: string[], maxScore: string[], validator: string[]] {
  const words = flags.match(/\S+/g) ?? [];
  const parts = Map.groupBy(words, (word) => [MAX_SCORE, FOR_VALIDATOR].find((mark) => word.startsWith(mark)));
  return [parts.get(undefined) ?? [], parts.get(MAX_SCORE) ?? [], parts.get(FOR_VALIDATOR) ?? []];
}

export function checkerArguments(flags: string): string[] {
  return partsOf(flags)[0];
}

export function validatorArguments(flags: string): string[] {
  return partsOf(flags)[2].map((word) => word.slice(FOR_VALIDATOR.length));
}

/** The flags that a testcase is judged by. Each part that it has of its own takes the place of the problem's. */
export function flagsFor(testcase: { flags?: string | null }, problem: { flags: string }): string {
  if (!testcase.flags) return problem.flags;
  const shared = partsOf(problem.flags);
  return partsOf(testcase.flags)
    .flatMap((own, at) => (own.length > 0 ? own : shared[at]))
    .join(' ');
}

/** A decimal number by the package format's grammar, which has no hexadecimal, `inf` or `nan`. */
export function readFloat(word: string): number | undefined {
  const value = FLOAT.test(word) ? Number(word) : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}

/** The flags, or a sentence on what is wrong with them. */
export function readFlags(text: string): Flags | string {
  const flags: Flags = { caseSensitive: false, spaceChangeSensitive: false };
  const words = checkerArguments(text).values();
  for (const word of words) {
    const kinds = TOLERANCES.get(word);
    if (word === 'case_sensitive') flags.caseSensitive = true;
    else if (word === 'space_change_sensitive') flags.spaceChangeSensitive = true;
    else if (!kinds) return `"${word}" is not a flag of the default checker. The flags are ${ALL_FLAGS}.`;
    else {
      const tolerance = readFloat(words.next().value ?? '');
      if (tolerance === undefined || tolerance < 0)
        return `${word} needs a number of 0 or more after it, such as 1e-6.`;
      for (const kind of kinds) {
        if (flags[kind] !== undefined) return `The ${kind} tolerance is set twice; float_tolerance sets both.`;
        flags[kind] = tolerance;
      }
    }
  }
  return flags;
}

export function flagsFault(flags: string): string | undefined {
  const read = readFlags(flags);
  return typeof read === 'string' ? read : undefined;
}

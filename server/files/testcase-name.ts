import { keyOf } from './conventions.js';

const MAX_LENGTH = 60;
const FIRST = /^[\p{L}\p{N}]/u;
const FOREIGN_RUN = /[^\p{L}\p{M}\p{N}._-]+/gu;

export function testcaseNameFault(name: string): string | undefined {
  if (name === '') return 'A testcase needs a name.';
  if ([...name].length > MAX_LENGTH) return `A testcase name has at most ${MAX_LENGTH} characters.`;
  if (name.search(FOREIGN_RUN) >= 0) return 'A testcase name has only letters, digits, ".", "_" and "-".';
  return FIRST.test(name) ? undefined : 'A testcase name starts with a letter or a digit.';
}

/** The nearest valid name to the words of a path; empty when they have no letter or digit. */
export function nearestName(parts: string[], length = MAX_LENGTH): string {
  const joined = parts.flatMap((part) => part.split(FOREIGN_RUN).filter(Boolean)).join('-');
  return [...joined.replace(/^[^\p{L}\p{N}]+/u, '')].slice(0, length).join('');
}

/** Gives each name as it is the first time, and numbered after that, without taking one that another wants. */
export function nameGiver(wanted: string[]): (name: string) => string {
  const taken = new Set(wanted.map(keyOf));
  const given = new Set<string>();
  const lastNumber = new Map<string, number>();
  const stemLength = MAX_LENGTH - `-${2 * wanted.length}`.length;
  return (name) => {
    if (!given.has(keyOf(name))) {
      given.add(keyOf(name));
      return name;
    }
    const stem = nearestName([name], stemLength);
    let number = lastNumber.get(keyOf(stem)) ?? 1;
    do number++;
    while (taken.has(keyOf(`${stem}-${number}`)));
    lastNumber.set(keyOf(stem), number);
    return `${stem}-${number}`;
  };
}

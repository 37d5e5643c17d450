import { InvalidArgumentError } from 'commander';

/** A mistake in what was typed, or in a file that it names. */
export class UsageError extends Error {}

/** Reads the value of a numeric option. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

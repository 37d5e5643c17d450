import { Refusal } from '../refusal.js';

/** One fault is the message itself; several are counted, as in "3 `whatIsWrong`", and listed as causes. */
export function refuseFaults(faults: Iterable<string>, whatIsWrong: string, status?: number): void {
  const causes = [...faults];
  if (causes.length > 1) throw new Refusal(`${causes.length} ${whatIsWrong}.`, { status, causes });
  if (causes[0]) throw new Refusal(causes[0], { status });
}

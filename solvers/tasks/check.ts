import { decode } from '../decode.js';
import type { Findings } from '../findings.js';
import { gzipParts, unpack, unpackText } from '../packed.js';
import { solverNamed } from '../registry.js';
import { type Attempt, type Check, type CheckRules, findingsOn } from '../solver.js';
import { fingerprintOf } from './prepare.js';
import { unreadable } from './unreadable.js';

/** The three files are gzipped. */
interface CheckJob extends CheckRules {
  solver: string;
  input: Uint8Array;
  expected: Uint8Array;
  output: Uint8Array;
  /** Whether the input is one user's own. */
  personal?: boolean;
}

/** A refusal says why the file is no output. It goes by the bytes alone, so no checker has seen the file. */
export type Checked = { refusal: string } | { check: Check & Partial<Findings>; fingerprint?: string | null };

/** An input that is its own answer, as a sorted list may be, is an output like any other. */
function isInputSentBack(attempt: Attempt): boolean {
  const bare = attempt.output.trim().replaceAll('\r', '');
  const words = (text: string): string => text.trim().replace(/\s+/g, ' ').toLowerCase();
  return bare !== '' && bare === attempt.input.trim() && words(bare) !== words(attempt.expected);
}

export function checkOutput(job: CheckJob): Checked {
  const solver = solverNamed(job.solver);
  const bytes = unpack(job.output);
  let input: string | undefined;
  const attempt: Attempt = {
    get input() {
      input ??= unpackText(job.input);
      return input;
    },
    expected: unpackText(job.expected),
    output: decode(bytes),
    strict: job.strict,
    flags: job.flags,
    sample: job.sample,
  };
  // Most outputs are far shorter than their input, which then need not be unpacked.
  const refusal =
    2 * bytes.length >= gzipParts(job.input).size && isInputSentBack(attempt)
      ? 'this is the input itself. Run your program on it and send what it prints.'
      : unreadable(bytes, attempt.output);
  if (refusal) return { refusal };
  const check = solver.check(attempt);
  const isTraced = check.verdict === 'accepted' ? job.personal && solver.manyAnswers : check.verdict === 'wrong-answer';
  return {
    check: { ...check, ...findingsOn(solver, attempt, check) },
    fingerprint: isTraced ? fingerprintOf(solver, attempt.output) : undefined,
  };
}

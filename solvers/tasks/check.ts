import { gunzipSync } from 'node:zlib';
import { decode } from '../decode.js';
import type { Findings } from '../findings.js';
import { unpackText } from '../packed.js';
import { solverNamed } from '../registry.js';
import type { Attempt, Check, CheckRules } from '../solver.js';
import { fingerprintOf } from './prepare.js';
import { unreadable } from './unreadable.js';

/** The three files are gzipped. */
interface CheckJob extends CheckRules {
  solver: string;
  input: Uint8Array;
  expected: Uint8Array;
  output: Uint8Array;
}

export interface Checked {
  check: Check & Partial<Findings>;
  /** The rest is set on wrong answers only. */
  mistakes?: string[];
  fingerprint?: string | null;
  /** Why this was no real attempt. */
  refusal?: string;
}

function isInputItself({ input, output }: Attempt): boolean {
  const bare = output.trim();
  return bare !== '' && bare.length <= 2 * input.length && bare.replaceAll('\r', '') === input.trim();
}

export function checkOutput(job: CheckJob): Checked {
  const solver = solverNamed(job.solver);
  const bytes = gunzipSync(job.output);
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
  };
  const check = solver.check(attempt);
  if (check.verdict !== 'wrong-answer') return { check };
  const refusal = isInputItself(attempt)
    ? 'this is the input itself. Run your program on it and send what it prints.'
    : unreadable(bytes, attempt.output);
  if (refusal) return { check, refusal };
  const findings = solver.tutor?.diagnose(attempt, check);
  return {
    check: { ...check, ...findings },
    mistakes: findings?.mistakes,
    fingerprint: fingerprintOf(solver, attempt.output),
  };
}

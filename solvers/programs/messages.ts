// What a program prints is shown as plain text of bounded size.
import { decode } from '../decode.js';
import { ProgramFailure } from '../solver.js';
import { type Program, titleOf } from './program.js';

const MESSAGE_BYTES = 2000;
const ERROR_BYTES = 8000;

export function textOf(bytes: Uint8Array | undefined, maxBytes = MESSAGE_BYTES): string {
  if (!bytes) return '';
  const text = decode(bytes.subarray(0, maxBytes))
    .replace(/[^\P{Cc}\n\t]/gu, '')
    .trim();
  return bytes.length > maxBytes ? `${text}…` : text;
}

/** `what` follows the program's name in a sentence. What it printed is added below. */
export function failure(program: Program, what: string, ...printed: (Uint8Array | undefined)[]): ProgramFailure {
  const details = printed.map((bytes) => textOf(bytes, ERROR_BYTES).replaceAll(/[\w./-]*\/program\//g, ''));
  return new ProgramFailure([`The ${titleOf(program)} ${what}.`, ...details].filter(Boolean).join('\n'));
}

import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

export const SPACE = 0x20;
const TAB = 0x09;
const CARRIAGE_RETURN = 0x0d;

/** Bytes to text: UTF-8, or UTF-16 where a byte-order mark says so. */
export function decode(bytes: Uint8Array): string {
  return withoutStrayEnd(legacyHookDecode(bytes));
}

/** White space does not count. */
export function isControl(code: number): boolean {
  return code < TAB || (code > CARRIAGE_RETURN && code < SPACE);
}

/** Drops the control characters after the last visible one, such as the NUL of a C string or the Ctrl-Z of DOS. */
function withoutStrayEnd(text: string): string {
  let stray = text.length;
  for (let at = text.length - 1; text.charCodeAt(at) <= SPACE; at--) {
    if (isControl(text.charCodeAt(at))) stray = at;
  }
  return text.slice(0, stray);
}

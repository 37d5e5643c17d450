import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** Bytes to text: UTF-8, or UTF-16 where a byte-order mark says so. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

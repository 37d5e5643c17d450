import { hash, subtle } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzipSync, gzip, gzipSync } from 'node:zlib';
import { decode } from './decode.js';

/** A file as it is stored and as it crosses threads. */
export interface Packed {
  /** SHA-256 and size of the original bytes. */
  hash: string;
  size: number;
  /** Gzip, so that a download can send it as it is. */
  data: Uint8Array;
}

/** Below this, handing the work to a background thread costs more than doing it. */
const INLINE_BYTES = 64 * 1024;
const gzipInBackground = promisify(gzip);

export function sha256(content: string | Uint8Array): string {
  return hash('sha256', content, 'base64url');
}

/** Equal for inputs that differ at most in the white space around them, as a pasted copy may. */
export function inputKey(input: string): string {
  return sha256(input.trim());
}

/** For a large file that is read again and again. It takes half as long again to pack, and 40% less time to unpack. */
export const OFTEN_READ = 4;

export async function pack(bytes: Buffer, level = 2): Promise<Packed> {
  const size = bytes.length;
  if (size <= INLINE_BYTES)
    return { hash: sha256(bytes), size, data: gzipSync(bytes, { level: 1, chunkSize: 4096, memLevel: 5 }) };
  const [digest, data] = await Promise.all([
    subtle.digest('sha-256', bytes as Buffer<ArrayBuffer>),
    gzipInBackground(bytes, { level, chunkSize: 256 * 1024 }),
  ]);
  // The copy lets go of the mostly empty chunk that zlib wrote into.
  return { hash: Buffer.from(digest).toString('base64url'), size, data: new Uint8Array(data) };
}

/** The parts of a gzip, which are also those of an entry in a zip. `pack` writes no optional headers. */
export function gzipParts(data: Uint8Array): { deflated: Uint8Array; crc: number; size: number } {
  const trailer = new DataView(data.buffer, data.byteOffset + data.length - 8);
  return { deflated: data.subarray(10, -8), crc: trailer.getUint32(0, true), size: trailer.getUint32(4, true) };
}

export function unpack(data: Uint8Array): Buffer {
  // One chunk with room to spare saves joining many.
  return gunzipSync(data, { chunkSize: gzipParts(data).size + 64 });
}

export function unpackText(data: Uint8Array): string {
  return decode(unpack(data));
}

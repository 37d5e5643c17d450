import type { Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { decode } from '../../solvers/decode.js';
import type { Packed } from '../../solvers/packed.js';
import type { Database } from './database.js';

export function findBlob(db: Database, hash: string): number | undefined {
  return db.get<{ id: number }>('SELECT id FROM blobs WHERE hash = ?', hash)?.id;
}

/** `added` is told the stored bytes, unless the content was there already. */
export function storeBlob(db: Database, { hash, size, data }: Packed, added?: (bytes: number) => void): number {
  const known = findBlob(db, hash);
  if (known) return known;
  added?.(data.length);
  return db.run('INSERT INTO blobs (hash, size, data) VALUES (?, ?, ?)', hash, size, data);
}

const LARGE_BYTES = 256 * 1024;

/** By hash. A class that downloads one large input, however slowly, holds one copy of it in memory. */
const largeInUse = new Map<string, WeakRef<Buffer>>();
const collected = new FinalizationRegistry((hash: string) => largeInUse.get(hash)?.deref() ?? largeInUse.delete(hash));

function largeData(db: Database, id: number): Buffer {
  const hash = db.get<{ hash: string }>('SELECT hash FROM blobs WHERE id = ?', id)?.hash;
  if (!hash) throw new Error(`Blob ${id} is missing.`);
  const shared = largeInUse.get(hash)?.deref();
  if (shared) return shared;
  const { data } = db.get('SELECT data FROM blobs WHERE id = ?', id) as { data: Buffer };
  largeInUse.set(hash, new WeakRef(data));
  collected.register(data, hash);
  return data;
}

/** The gzipped bytes, which others may be reading too. */
export function blobData(db: Database, id: number): Buffer {
  const small = db.get<{ data: Buffer }>('SELECT data FROM blobs WHERE id = ? AND length(data) < ?', id, LARGE_BYTES);
  return small?.data ?? largeData(db, id);
}

export function blobStream(db: Database, id: number): Readable {
  return createGunzip({ chunkSize: 64 * 1024 }).end(blobData(db, id));
}

/** The start of a stored text, as much as suits a page. */
export interface Excerpt {
  text: string;
  cut: boolean;
}

const EXCERPT_CHARACTERS = 12_000;

export async function blobExcerpt(db: Database, id: number): Promise<Excerpt> {
  // One chunk is more than an excerpt, even in UTF-16.
  for await (const chunk of blobStream(db, id)) {
    const text = decode(chunk).replaceAll('\r', '');
    return { text: text.slice(0, EXCERPT_CHARACTERS), cut: text.length > EXCERPT_CHARACTERS };
  }
  return { text: '', cut: false };
}

import { randomBytes } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createSpool } from '../../../server/files/spool.js';
import { MIB } from '../../../server/limits.js';
import { streamOf, textOf } from './samples.js';

let parent: string;
beforeEach(() => {
  parent = mkdtempSync(join(tmpdir(), 'spool-test-'));
});
afterEach(() => rmSync(parent, { recursive: true }));

test('small files never touch the disk', async () => {
  const upload = await createSpool(parent).add('a.out', streamOf('42\n'));
  expect([upload.name, upload.size, upload.path, await textOf(upload)]).toEqual(['a.out', 3, undefined, '42\n']);
  expect(readdirSync(parent)).toEqual([]);
});

test('overlapping adds keep their bytes, hold one MiB in all, and are gone after dispose', async () => {
  const spool = createSpool(join(parent, 'not-yet-made'));
  const contents = [0, 1, 2, 3].map(() => [0, 1, 2, 3, 4, 5].map(() => randomBytes(100_000)));
  const uploads = await Promise.all(contents.map((chunks) => spool.add('same name', Readable.from(chunks))));
  for (const [at, upload] of uploads.entries()) {
    expect((await upload.read()).equals(Buffer.concat(contents[at]!))).toBe(true);
  }
  expect(uploads.reduce((sum, { path, size }) => sum + (path ? 0 : size), 0)).toBeLessThanOrEqual(MIB);
  await spool[Symbol.asyncDispose]();
  expect(readdirSync(join(parent, 'not-yet-made'))).toEqual([]);
});

test('dispose ends a stalled add and leaves nothing, and later adds fail', async () => {
  const spool = createSpool(parent);
  const stalled = new PassThrough();
  stalled.write(Buffer.alloc(2 * MIB));
  const failure = expect(spool.add('big', stalled)).rejects.toThrow();
  await vi.waitFor(() => expect(readdirSync(parent)).toHaveLength(1));
  await spool[Symbol.asyncDispose]();
  await failure;
  await expect(spool.add('late', streamOf(Buffer.alloc(2 * MIB)))).rejects.toThrow();
  expect(readdirSync(parent)).toEqual([]);
});

test('a write that fails rejects the add with the system error', async () => {
  writeFileSync(join(parent, 'file'), '');
  const spool = createSpool(join(parent, 'file', 'folder'));
  await expect(spool.add('big', streamOf(Buffer.alloc(2 * MIB)))).rejects.toMatchObject({ code: 'ENOTDIR' });
  await spool[Symbol.asyncDispose]();
});

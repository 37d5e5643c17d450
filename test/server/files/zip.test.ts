import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { writeZip } from '../../../server/files/zip.js';
import { streamOf } from './samples.js';

test('an entry is not opened before the one ahead is done, and leaving closes the open one', async () => {
  const endless = new Readable({ read() {} });
  const [first, second] = [vi.fn(() => endless), vi.fn(() => streamOf('2'))];
  const zip = writeZip([
    { name: '1', open: first },
    { name: '2', open: second },
  ]);
  await vi.waitFor(() => expect(first).toHaveBeenCalled());
  zip.destroy();
  await vi.waitFor(() => expect(endless.destroyed).toBe(true));
  expect(second).not.toHaveBeenCalled();
});

test('an entry that cannot be opened or read fails the stream', async () => {
  const cannotOpen = () => {
    throw new Error('gone');
  };
  const cannotRead = () => new Readable({ read: cannotOpen });
  for (const open of [cannotOpen, cannotRead]) {
    const entries = [() => streamOf('1'), open].map((opener, at) => ({ name: String(at), open: opener }));
    await expect(buffer(writeZip(entries))).rejects.toThrow('gone');
  }
});

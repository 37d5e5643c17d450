import { randomBytes } from 'node:crypto';
import { tmpdir } from 'node:os';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { createSpool, type Spool } from '../../../server/files/spool.js';
import { unpack } from '../../../server/files/unpack.js';
import { LIMITS, MIB } from '../../../server/limits.js';
import { Refusal } from '../../../server/refusal.js';
import { refusalFrom, streamOf, textOf, uploadsOf, zipOf } from './samples.js';

let spool: Spool;
beforeEach(() => {
  spool = createSpool(tmpdir());
});
afterEach(() => spool[Symbol.asyncDispose]());

/** Offsets in an entry of the central directory. */
const [FLAGS, METHOD, CHECKSUM, SIZE] = [8, 10, 16, 24];

function patched(zip: Buffer, change: (entry: Buffer, index: number) => unknown) {
  let index = 0;
  for (let at = zip.indexOf('PK\x01\x02'); at >= 0; at = zip.indexOf('PK\x01\x02', at + 1)) {
    change(zip.subarray(at), index++);
  }
  return zip;
}

async function contents(files: Record<string, string | Buffer>) {
  const uploads = await unpack(uploadsOf(files), spool);
  return Object.fromEntries(await Promise.all(uploads.map(async (upload) => [upload.name, await textOf(upload)])));
}
const refused = (files: Record<string, string | Buffer>) => refusalFrom(() => unpack(uploadsOf(files), spool));
const numbered = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`${at}.in`, '']));

test('a zip with a wrapper folder and macOS entries gives its real files, beside the plain ones', async () => {
  const zip = await zipOf({ 'w/1.in': 'a', '__MACOSX/w/._1.in': 'x', 'w/.DS_Store': 'x', 'w/Thumbs.db': 'x' });
  expect(await contents({ 'T.ZIP': zip, '2.in': 'b' })).toEqual({ 'w/1.in': 'a', '2.in': 'b' });
});

test("backslashes separate folders, and macOS's unflagged UTF-8 names are read", async () => {
  const zip = patched(await zipOf({ 'w/größe.in': 'a' }), (entry) => entry.writeUInt16LE(0, FLAGS));
  zip.write('\\', zip.lastIndexOf('w/') + 1);
  expect(await contents({ 'a.kpp': zip })).toEqual({ 'w/größe.in': 'a' });
});

test('a zip is known by its signature, but an office document and a zip inside a zip stay whole', async () => {
  const word = await zipOf({ '[Content_Types].xml': '' });
  const outer = await zipOf({ 'inner.zip': await zipOf({ x: '' }) });
  expect(Object.keys(await contents({ download: outer, 'word.txt': word }))).toEqual(['inner.zip', 'word.txt']);
});

test('a zip that waits on disk is unpacked from there', async () => {
  const big = randomBytes(2 * MIB);
  const zip = await spool.add('download', streamOf(await zipOf({ 'big.in': big })));
  const [file] = await unpack([zip], spool);
  expect(zip.path && (await file!.read()).equals(big)).toBe(true);
});

test('a link gives the file or the folder that it leads to, and one that leads nowhere blocks nothing', async () => {
  const links = { 'b/1.in': '../a/1.in', c: 'b/', out: '../2.in', 'a/up': '../a', loop: 'loop' };
  const files = await unpack(uploadsOf({ 'a.zip': await zipOf({ 'a/1.in': 'real' }, links) }), spool);
  const found = await Promise.all(files.map(async (file) => [file.name, file.unusable ?? (await textOf(file))]));
  const broken = 'a link that leads to no file in the zip';
  expect(Object.fromEntries(found)).toEqual({
    ...{ 'a/1.in': 'real', 'b/1.in': 'real', 'c/1.in': 'real' },
    ...{ out: broken, 'a/up': broken, loop: broken },
  });
});

test('links to folders that multiply files are held to the limit on files', async () => {
  const files = Object.fromEntries(Object.keys(numbered(100)).map((name) => [`a/${name}`, '']));
  const links = Object.fromEntries(Object.keys(numbered(100)).map((name) => [`b/${name}`, '../a']));
  expect((await refused({ 'a.zip': await zipOf(files, links) })).status).toBe(413);
});

test('a path past the limit is refused', async () => {
  expect((await refused({ 'a.zip': await zipOf({ [`${'a/'.repeat(250)}1.in`]: '' }) })).status).toBe(413);
});

test('names that are not Unicode get a message, unless only the folder round everything has one', async () => {
  const inGbk = async (name: string) => {
    const zip = patched(await zipOf({ [name]: 'a' }), (entry) => entry.writeUInt16LE(0, FLAGS));
    return { 'a.zip': Buffer.from(zip.toString('latin1').replaceAll('QQQQ', '\xd1\xf9\xc0\xfd'), 'latin1') };
  };
  expect((await refused(await inGbk('QQQQ1.in'))).message).toContain('The names in a.zip are not Unicode');
  expect(await contents(await inGbk('QQQQ/1.in'))).toEqual({ 'folder/1.in': 'a' });
});

test('every zip that cannot be opened is named with its cause, at once', async () => {
  const zip = () => zipOf({ '1.in': 'hello' });
  const { causes } = await refused({
    'text.zip': 'hello',
    'rar.zip': 'Rar!\x1a\x07',
    'cut.zip': (await zip()).subarray(0, 60),
    'locked.zip': patched(await zip(), (entry) => entry.writeUInt16LE(1, FLAGS)),
    'lzma.zip': patched(await zip(), (entry) => entry.writeUInt16LE(14, METHOD)),
    'empty.zip': await zipOf({}),
  });
  const wanted = [
    'text.zip is not a zip archive.',
    'rar.zip is not a zip archive but a RAR',
    'cut.zip is damaged',
    'locked.zip is encrypted',
    'lzma.zip uses an unusual compression',
    'empty.zip holds no files',
  ];
  expect(causes).toEqual(wanted.map((start) => expect.stringContaining(start)));
});

test.each([
  ['checksum', CHECKSUM],
  ['size', SIZE],
])('an entry that belies its %s is damage', async (_, offset) => {
  const zip = patched(await zipOf({ '1.in': 'x'.repeat(MIB) }), (entry) => entry.writeUInt32LE(5, offset));
  expect((await refused({ 'a.zip': zip })).message).toMatch(/a.zip is damaged: 1.in/);
});

test('whichever byte of a zip is changed, the result is the right content or a refusal', async () => {
  const zip = await zipOf({ a: 'hello hello hello' });
  for (let at = 0; at < zip.length; at++) {
    const changed = Buffer.from(zip);
    changed[at]! ^= 0xff;
    await contents({ 'a.zip': changed }).then(
      (files) => expect(Object.values(files)).toEqual(['hello hello hello']),
      (error) => expect(error).toBeInstanceOf(Refusal),
    );
  }
});

test('sizes past a limit are refused from what the zip declares', async () => {
  const declaring = async (count: number, size: number) => ({
    'a.zip': patched(await zipOf(numbered(count)), (entry) => entry.writeUInt32LE(size, SIZE)),
  });
  expect(await refused(await declaring(1, LIMITS.fileBytes + 1))).toMatchObject({
    status: 413,
    message: '0.in is over the limit of 32 MiB for one file.',
  });
  expect(await refused(await declaring(9, LIMITS.fileBytes))).toMatchObject({
    status: 413,
    message: expect.stringContaining('256 MiB'),
  });
});

test('a plain file may be as large as the limit and no larger', async () => {
  expect(await unpack(uploadsOf({ a: Buffer.alloc(LIMITS.fileBytes) }), spool)).toHaveLength(1);
  expect((await refused({ a: Buffer.alloc(LIMITS.fileBytes + 1) })).status).toBe(413);
});

test('the files of a request are counted together', async () => {
  const files = { ...numbered(LIMITS.requestFiles - 2), 'a.zip': await zipOf({ a: '', b: '' }) };
  expect(await unpack(uploadsOf(files), spool)).toHaveLength(LIMITS.requestFiles);
  expect(await refused({ ...files, more: '' })).toMatchObject({
    status: 413,
    message: expect.stringContaining('1000'),
  });
});

import { expect, test } from 'vitest';
import { decode } from '../../solvers/decode.js';
import { notText } from '../../solvers/not-text.js';

const kindOf = (bytes: string) => notText(Buffer.from(bytes, 'latin1'));
const zipStartingWith = (entry: string) => 'PK\x03\x04'.padEnd(30, '\0') + entry;

test.each([
  ['a PDF file', '%PDF-1.7\n'],
  ['a Word or Excel document', zipStartingWith('[Content_Types].xml')],
  ['a Word or Excel document', '\xd0\xcf\x11\xe0\xa1\xb1'],
  ['an RTF document', '{\\rtf1\\ansi'],
  ['a zip archive', zipStartingWith('1.out')],
  ['an archive', '\xfd7zXZ\0'],
  ['a binary file or an archive', `${'1.out'.padEnd(257, '\0')}ustar`],
  ['a binary file or an archive', '\x03\0\0\0'],
  ['an image', '\x89PNG\r\n'],
  ['a compiled program', '\x7fELF\x02'],
  ['a compiled program', 'MZ\x90\0\x03\0\0\0'],
  ['text saved as UTF-16 with no byte-order mark', '7\0\n\0'],
  ['text saved as UTF-16 with no byte-order mark', [...'Case #1\nminimum'].map((letter) => `\0${letter}`).join('')],
])('%s is named', (kind, bytes) => {
  expect(kindOf(bytes)).toBe(kind);
});

test.each(['', 'MZ1\n', 'PK\n', 'Case #1\0\n', '7\0', '\xff\xfeC\0a\0s\0e\0', '\xfe\xff\0C\0a'])(
  '%j is text',
  (bytes) => {
    expect(kindOf(bytes)).toBeUndefined();
  },
);

test.each([
  ['3\n\0', '3\n'],
  ['3\r\n\x1a', '3\r\n'],
  ['3\0\0\n', '3'],
  ['3 \n\n', '3 \n\n'],
  ['a\x01b', 'a\x01b'],
  ['', ''],
])('control bytes at the end of %j are tidied away', (bytes, text) => {
  expect(decode(Buffer.from(bytes))).toBe(text);
});

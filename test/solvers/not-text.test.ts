import { expect, test } from 'vitest';
import { notText } from '../../solvers/not-text.js';

const kindOf = (bytes: string) => notText(Buffer.from(bytes, 'latin1'));
const zipStartingWith = (entry: string) => 'PK\x03\x04'.padEnd(30, '\0') + entry;

test.each([
  ['a PDF file', '%PDF-1.7\n'],
  ['a Word or Excel document', zipStartingWith('[Content_Types].xml')],
  ['a Word or Excel document', '\xd0\xcf\x11\xe0\xa1\xb1'],
  ['an RTF document', '{\\rtf1\\ansi'],
  ['a zip archive', zipStartingWith('1.out')],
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

import { isControl, SPACE } from './decode.js';

const HEAD_BYTES = 64;
const ZIP = 'PK\x03\x04';
/** Where a zip names its first entry, which tells an office document from any other zip. */
const FIRST_ENTRY_AT = 30;
const OFFICE_ENTRIES = ['[Content_Types].xml', '_rels/', 'docProps/', 'word/', 'xl/', 'mimetype'];
const OFFICE = 'a Word or Excel document';
const UTF16_MARK = /^(?:\xff\xfe|\xfe\xff)/;
const SAMPLE_BYTES = 512;
const MOST_CONTROL_BYTES = 0.08;
/** Eight Latin characters, or all that there are, each with a zero byte on the same side. */
const BARE_UTF16 = /^(?:[^\0]\0){8}|^(?:\0[^\0]){8}|^(?:[^\0]\0){2,}$|^(?:\0[^\0]){2,}$/;

export const ZIP_ARCHIVE = 'a zip archive';
/** What `decode` makes of bytes that are not Unicode. */
export const UNREADABLE = '\uFFFD';

const SIGNATURES: [kind: string, starts: string[]][] = [
  ['a PDF file', ['%PDF-']],
  [OFFICE, ['\xd0\xcf\x11\xe0']],
  ['an RTF document', ['{\\rtf']],
  [ZIP_ARCHIVE, [ZIP, 'PK\x05\x06']],
  ['a RAR, 7z or gzip archive', ['Rar!\x1a', '7z\xbc\xaf', '\x1f\x8b']],
  ['an archive', ['!<arch>\n', '\xfd7zXZ', 'BZh91AY', '\x28\xb5\x2f\xfd']],
  ['an image', ['\x89PNG', '\xff\xd8\xff', 'GIF87a', 'GIF89a', 'II*\0', 'MM\0*']],
  ['a compiled program', ['\x7fELF', 'MZ\x90\0', 'MZx\0', 'MZP\0', '\xcf\xfa\xed\xfe', '\xca\xfe\xba\xbe']],
  ['text saved as UTF-32', ['\xff\xfe\0\0', '\0\0\xfe\xff']],
];

/** What a file is, to follow "NAME is", when its bytes show that `decode` would not give its text. */
export function notText(bytes: Uint8Array): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, HEAD_BYTES));
  if (head.startsWith(ZIP) && OFFICE_ENTRIES.some((entry) => head.startsWith(entry, FIRST_ENTRY_AT))) return OFFICE;
  if (BARE_UTF16.test(head)) return 'text saved as UTF-16 with no byte-order mark';
  const named = SIGNATURES.find(([, starts]) => starts.some((start) => head.startsWith(start)))?.[0];
  return named ?? (!UTF16_MARK.test(head) && isBinary(bytes) ? 'a binary file or an archive' : undefined);
}

/** Text has few control bytes before its last visible character. Those after it are strays, which `decode` drops. */
function isBinary(bytes: Uint8Array): boolean {
  const end = bytes.findLastIndex((byte) => byte > SPACE);
  if (end < 0) return bytes.includes(0);
  const sample = bytes.subarray(0, Math.min(end, SAMPLE_BYTES));
  return sample.filter(isControl).length > sample.length * MOST_CONTROL_BYTES;
}

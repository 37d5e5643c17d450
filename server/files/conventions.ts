/** How judges and users name inputs and outputs. An answer file is named like an output. */
import { isJunk, otherKind } from './file-kinds.js';
import type { Upload } from './upload.js';

export interface NamedFile {
  upload: Upload;
  /** Without a last folder that only says what its files are, such as `input/`. */
  folders: string[];
  fileName: string;
  /** `plain` is a name such as `maze.txt` or `01`, which could be either. */
  role: 'input' | 'output' | 'plain' | 'other';
}

const TEXT_SUFFIX = /\.(?:txt|dat)$/i;
const PLAIN_NAME = /^[^.]*$|\.(?:txt|dat|\d+)$/i;
/** What a browser adds to a second download, before the last extension or before all of them. */
const COPY_MARK = / ?\(\d{1,3}\)(?=\.|$)/;

/** The ways to mark a name, strongest first: `X.in`, `p.in.3`, `input3`, `X_in`. Removing a mark leaves the name. */
const INPUT_MARKS = [/\.(?:in|inp|input)$/i, /\.in(?=\.\d)/i, /^in(?:put)?(?:[._ -]|(?=\d)|$)/i, /[_ -]in(?:put)?$/i];
const OUTPUT_MARKS = [
  /\.(?:out|output|ans|answer|expected|sol|(?<!^input\.)a)$/i,
  /\.out(?=\.\d)/i,
  /^(?:out(?:put)?|ans(?:wer)?)(?:[._ -]|(?=\d)|$)/i,
  /[_ -](?:out(?:put)?|ans(?:wer)?)$/i,
];
const INPUT_FOLDER = /^in(?:puts?)?$/i;
const OUTPUT_FOLDER = /^(?:out(?:puts?)?|ans(?:wers?)?|expected)$/i;

/** Names are equal when their keys are. macOS spells accents as separate characters. */
export function keyOf(name: string): string {
  return name.toLowerCase().normalize();
}

export function readNames(uploads: Upload[]): NamedFile[] {
  return uploads.flatMap((upload) => {
    const path = upload.name.replaceAll('\\', '/').normalize();
    if (isJunk(path)) return [];
    const folders = path.split('/').filter((part) => part !== '' && part !== '.');
    const fileName = folders.pop()?.trim() ?? '';
    const folder = folders.at(-1) ?? '';
    const folderRole = INPUT_FOLDER.test(folder) ? 'input' : OUTPUT_FOLDER.test(folder) ? 'output' : undefined;
    if (folderRole) folders.pop();
    const role = upload.unusable ? 'other' : roleOf(fileName);
    return { upload, folders, fileName, role: role === 'plain' ? (folderRole ?? role) : role };
  });
}

export function roleOf(fileName: string): NamedFile['role'] {
  if (otherKind(fileName)) return 'other';
  const stem = fileName.replace(COPY_MARK, '').replace(TEXT_SUFFIX, '');
  for (const [strength, inputMark] of INPUT_MARKS.entries()) {
    if (inputMark.test(stem)) return 'input';
    if (OUTPUT_MARKS[strength]?.test(stem)) return 'output';
  }
  return PLAIN_NAME.test(fileName) ? 'plain' : 'other';
}

/** The name that an input file gives its testcase. Empty for `input.txt`. */
export function withoutInputMark(fileName: string): string {
  const stem = fileName.replace(TEXT_SUFFIX, '');
  return stem.replace(INPUT_MARKS.find((mark) => mark.test(stem)) ?? '', '');
}

/** The names of the testcases that an output file could be for, the most literal first. */
export function namesForOutput(fileName: string): string[] {
  // NAME.out is the form that pages and scripts use, so it reaches NAME whatever else is there.
  const names = new Set([fileName.replace(/\.out$/i, '')]);
  for (const spelling of [fileName, fileName.replace(COPY_MARK, '')]) {
    const stem = spelling.replace(TEXT_SUFFIX, '');
    const once = withoutOutputMark(stem);
    const twice = once.flatMap(withoutOutputMark);
    // An output may carry its input's whole name, as X.in.out does.
    for (const name of [spelling, stem, ...once, ...twice, ...once.map(withoutInputMark)]) names.add(name);
  }
  return [...names];
}

function withoutOutputMark(stem: string): string[] {
  return OUTPUT_MARKS.filter((mark) => mark.test(stem)).map((mark) => stem.replace(mark, ''));
}

/** Finds items by name. One called `input1` also answers to `1`, unless another has a claim to that. */
export function indexByName<Item>(items: [name: string, item: Item][]): Map<string, Item | undefined> {
  const index = new Map<string, Item | undefined>();
  for (const [name, item] of items) {
    const alias = keyOf(withoutInputMark(name));
    index.set(alias, index.has(alias) ? undefined : item);
  }
  for (const [name, item] of items) index.set(keyOf(name), item);
  return index;
}

/** How many folders all the files share, such as the one that a zip wraps round them. */
export function wrapperDepth(files: Pick<NamedFile, 'folders'>[]): number {
  const first = files[0]?.folders.map(keyOf) ?? [];
  const parting = first.findIndex((key, at) => files.some(({ folders }) => keyOf(folders[at] ?? '') !== key));
  return parting < 0 ? first.length : parting;
}

export function rivalsFault(files: NamedFile[], what: string): string {
  return `${files.map((file) => file.upload.name).join(' and ')} are each ${what}. Send only one.`;
}

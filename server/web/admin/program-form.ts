// The form on which an admin adds or edits one program.
import { basename } from 'node:path';
import { z } from 'zod';
import {
  CONVENTIONS,
  entryOf,
  languageOfFile,
  type Program,
  ROLES,
  stemOf,
  titleOf,
} from '../../../solvers/programs/program.js';
import { type Upload, uploadOf } from '../../files/upload.js';
import { Refusal } from '../../refusal.js';
import { choice, optionalText, parse } from '../fields.js';
import type { Received } from '../uploads.js';

export const PROGRAM_UPLOADS = { files: ['files'], pasted: ['source'] };

const FIELDS = z.object({
  role: choice('The kind of program', ROLES),
  convention: choice('The convention', CONVENTIONS).default('icpc'),
  sentence: optionalText('The sentence', 500).transform((sentence) => sentence.trim()),
  file: optionalText('The file name', 100).transform((name) => name.trim()),
});

/** The file that the form shows for editing. */
function mainFileOf(program: Program): Program['files'][number] | undefined {
  const entry = entryOf(program);
  const names = typeof entry === 'string' ? [] : [...entry.sources, 'build'];
  return names.map((name) => program.files.find((file) => file.name === name)).find(Boolean);
}

export function formValuesOf(program: Program): Partial<z.output<typeof FIELDS>> & { source?: string } {
  const { name: file, text: source } = mainFileOf(program) ?? {};
  return { role: program.role, convention: program.convention ?? 'icpc', sentence: program.sentence, file, source };
}

/** A zip of a program's folder has that folder around its files. */
function withoutWrapper(uploads: Upload[]): Upload[] {
  const folder = uploads[0]?.name.match(/^[^/]+\//)?.[0];
  if (!folder || !uploads.every(({ name }) => name.startsWith(folder))) return uploads;
  return withoutWrapper(uploads.map((upload) => ({ ...upload, name: upload.name.slice(folder.length) })));
}

/** An uploaded source replaces the sources of the program being edited. Any other file, such as a header, is added. */
export async function programIn(received: Received, body: object, edited: Program | undefined): Promise<Program> {
  const pasted = await received.pasted('source', 'The source');
  const { role, convention, sentence, file } = parse(FIELDS, body);
  const uploads = withoutWrapper(await received.unpacked('files'));
  const isSource = ({ name }: { name: string }): boolean => languageOfFile(name) !== undefined;
  const replaces = uploads.some(isSource) || uploads.some(({ name }) => name === 'run');
  if (!replaces && !pasted)
    throw new Refusal('Choose a file in C, C++, Python 3 or JavaScript, or paste a program.', { field: 'files' });
  const main = edited && mainFileOf(edited);
  if (!replaces && file !== main?.name && !isSource({ name: file }))
    throw new Refusal('Give a file name that ends in .c, .cpp, .py or .js, which says the language.', {
      field: 'file',
    });

  const kept = (edited?.files ?? []).filter((one) => one !== main && !(replaces && isSource(one)));
  const files = [
    ...kept.map(({ name, text }) => uploadOf(name, Buffer.from(text))),
    ...(pasted && !replaces ? [{ ...pasted, name: file }] : []),
    ...uploads,
  ];
  const [sole, another] = new Set(files.filter(isSource).map(({ name }) => name));
  const keepsFolder = edited && !replaces && edited.name !== main?.name;
  const name = keepsFolder ? edited.name : (!another && !sole?.includes('/') && sole) || role;
  // This brings in the YAML library, which is loaded on first use to keep start-up quick.
  const { programOf } = await import('../../packages/programs.js');
  const program = await programOf(role, name, files, ['checker', 'validator'].includes(role) ? convention : undefined);
  const entry = entryOf(program);
  if (typeof entry === 'string') throw new Refusal(`The ${titleOf(program)} ${entry}.`, { field: 'files' });
  // Students see the name of a wrong solution, so one of several files is called after the file that starts it.
  const starter = program.files.find((one) => isSource(one) && /\bint\s+main\s*\(/.test(one.text));
  if (starter && name === role) program.name = stemOf({ ...program, name: basename(starter.name) });
  return { ...program, sentence: (role === 'wrong' && sentence) || undefined };
}

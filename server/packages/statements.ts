// Picks one of a package's statements, makes Markdown of it, and gathers the files that go with it.
import { posix } from 'node:path';
import { runInNewContext } from 'node:vm';
import { keyOf } from '../files/conventions.js';
import type { Upload } from '../files/upload.js';
import { LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import type { Statement } from './package.js';
import { listOf, type PackageFiles, readText, take } from './package-files.js';

export interface StatementFile {
  path: string;
  /** A code such as `sv`, or a name. A file that does not say counts as English. */
  language?: string;
}

/** The best first. */
const FORMS = ['.md', '.tex', '.pdf', '.html', '.txt'];
const IMAGE_FORMS = ['.png', '.jpg', '.jpeg', '.svg', '.gif', '.webp', '.pdf'];
const HTML_TAG =
  /<\/(?:p|div|span|su[bp]|center|table|[biu]|em|strong|code|pre|font|h\d|[uo]l|a)>|<(?:img|br)\b[^<>]*>|<!--/i;
const CODE = /```[\s\S]*?```|`[^`\n]*`/g;
/** Of a link or an image, in Markdown or HTML. */
const ADDRESS = /(?:\]\(\s*<|\]:\s*<|=\s*["'])(?:\.\/)?([^<>"'#?\n]+)|\][(:]\s*(?:\.\/)?((?:[^\s()#?]|\(\w*\))+)/g;
const INPUT = /^([^%\n]*?)\\(?:input|include)\{([^{}]+)\}/gm;

export function isEnglish(language = 'en'): boolean {
  return /^en(?:glish|[-_].*)?$/i.test(language);
}

/** `downloads` are the paths of the files for students. `rewrite` takes a format's own markup out of the source. */
export async function readStatement(
  files: PackageFiles,
  candidates: StatementFile[],
  downloads: string[],
  rewrite: (source: string) => string = (source) => source,
): Promise<Statement & { language?: string }> {
  const attached = new Map<string, { path: string; file: Upload }>();
  /** Gives the name that the file has among the attachments. */
  function attach(path: string): string {
    const base = posix.basename(path);
    const name = (attached.get(keyOf(base))?.path ?? path) === path ? base : path.replaceAll('/', '-');
    const file = take(files, path);
    if (file) attached.set(keyOf(name), { path, file: { ...file, name } });
    return name;
  }

  const rank = ({ path }: StatementFile): number => FORMS.indexOf(posix.extname(path).toLowerCase());
  const usable = candidates.filter((one) => rank(one) >= 0 && files.byPath.get(one.path)?.size);
  usable.sort((a, b) => Number(isEnglish(b.language)) - Number(isEnglish(a.language)) || rank(a) - rank(b));
  const language = usable[0]?.language;
  const [best, ...others] = usable.filter((one) => (one.language ?? 'en') === (language ?? 'en'));
  if (best && !isEnglish(language)) files.notes.add(`There is no English statement, so ${best.path} is used.`);

  const pdf = [best, ...others].find((one) => one && FORMS[rank(one)] === '.pdf');
  const showPdf = pdf ? `![The statement](<${attach(pdf.path)}>)\n` : '';
  const form = best && FORMS[rank(best)];
  const source = best && best !== pdf ? rewrite(await readSource(files, best.path)) : '';
  const folder = posix.dirname(best?.path ?? '');
  let markdown = form === '.md' ? source : form === '.txt' ? source.replace(/^/gm, '    ') : showPdf;

  if (form === '.md') {
    // Only what the text names is attached, since packages keep their solutions' pictures beside the statement.
    const addresses = new Set([...source.matchAll(ADDRESS)].map(([, quoted, bare]) => quoted ?? bare));
    for (const path of folder === '.' ? [] : [...files.byPath.keys()].filter((one) => one.startsWith(`${folder}/`))) {
      const reference = path.slice(folder.length + 1);
      if (!addresses.has(reference) && !addresses.has(encodeURI(reference))) continue;
      const name = attach(path);
      if (name !== posix.basename(path)) markdown = markdown.replaceAll(reference, () => name);
    }
  }
  // Pages show HTML as text, so Markdown that holds some is converted too.
  if (form === '.tex' || form === '.html' || (form === '.md' && HTML_TAG.test(source.replace(CODE, '')))) {
    // LaTeX lets an image's extension be left out.
    const imageName = (reference: string): string => {
      const found = ['', ...IMAGE_FORMS]
        .map((end) => posix.join(folder, reference + end))
        .find((path) => files.byPath.has(path));
      return found ? attach(found) : reference;
    };
    markdown = (await convert(files, form === '.md' ? markdown : source, form, imageName)) ?? markdown;
  }
  if (!pdf && markdown.trim() === '') files.notes.add('The problem has no statement. Write one under Statement.');
  refuseLong(markdown.length, 'The statement', LIMITS.statementCharacters);
  for (const path of downloads) attach(path);
  const attachments = [...attached.values()].map(({ file }) => file);
  return { markdown, latex: form === '.tex' ? source : undefined, attachments, language };
}

export function refuseLong(length: number, what: string, limit: number): void {
  if (length > limit) throw new Refusal(`${what} is over the limit of ${limit} characters.`, { status: 413 });
}

/** With the files that LaTeX's `\input` names. */
async function readSource(files: PackageFiles, path: string): Promise<string> {
  const source = (await readText(files, path, LIMITS.textBytes)) ?? '';
  let length = source.length;
  const inputs = new Map<string, string | undefined>();
  for (const [, , name = ''] of path.endsWith('.tex') ? source.matchAll(INPUT) : []) {
    const named = posix.join(posix.dirname(path), name.replace(/(?:\.tex)?$/, '.tex'));
    if (!inputs.has(name)) inputs.set(name, await readText(files, named, LIMITS.textBytes));
    length += inputs.get(name)?.length ?? 0;
    if (length > LIMITS.statementCharacters) break;
  }
  refuseLong(length, path, LIMITS.statementCharacters);
  return source.replace(INPUT, (whole, before: string, name: string) => {
    const text = inputs.get(name);
    return text === undefined ? whole : before + text;
  });
}

async function convert(
  files: PackageFiles,
  source: string,
  form: string,
  imageName: (reference: string) => string,
): Promise<string | undefined> {
  const { convertStatement } = await import('./to-markdown.js');
  try {
    // Only the time limit is wanted of `vm`: the parser can take very long over braces that do not match.
    const { markdown, unknown }: ReturnType<typeof convertStatement> = runInNewContext(
      'convert()',
      { convert: () => convertStatement(source, form, imageName) },
      { timeout: 1000 * LIMITS.packageSeconds.statement },
    );
    if (unknown.length > 0) files.notes.add(`The statement uses LaTeX that was not converted: ${listOf(unknown)}.`);
    return markdown;
  } catch {
    files.notes.add('The statement could not be converted.');
    return undefined;
  }
}

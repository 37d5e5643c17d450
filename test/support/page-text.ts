// A page as its reader sees it.
import type { Answer } from './client.js';

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"' };
const BLOCK_TAG = /<\/?(?:t[dhr]|li|p|h\d|div|br|dd|label)\b[^>]*>/g;

export function unescaped(html: string): string {
  return html.replace(/&(?:#x(\w+)|(amp|lt|gt|quot));/g, (_, code, name) =>
    code ? String.fromCodePoint(Number.parseInt(code, 16)) : ENTITIES[name]!,
  );
}

function plain(html: string): string {
  return unescaped(html.replace(BLOCK_TAG, ' ').replace(/<[^>]*>/g, ''))
    .replace(/\s+/g, ' ')
    .trim();
}

export function wordsOn({ text }: Answer): string {
  return plain(text);
}

/** The cells of each row in the page's tables, without the headings. */
export function rowsOn({ text }: Answer): string[][] {
  const rows = text.replace(/<thead.*?<\/thead>/gs, '').match(/<tr.*?<\/tr>/gs) ?? [];
  return rows.map((row) => (row.match(/<t[hd].*?<\/t[hd]>/gs) ?? []).map(plain));
}

/** The first address that a link gives and the pattern matches. */
export function linkOn({ text }: Answer, pattern: RegExp): string | undefined {
  return [...text.matchAll(/href="([^"]*)"/g)].map(([, url]) => unescaped(url!)).find((url) => pattern.test(url));
}

export function textareaOn({ text }: Answer, name: string): string {
  return unescaped(new RegExp(`<textarea[^>]*name="${name}"[^>]*>\n(.*?)</textarea>`, 's').exec(text)![1]!);
}

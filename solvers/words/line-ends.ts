import { TextBuilder } from '../text-builder.js';

/** Ends every line, the last one too, with LF. One `replace` would hold an object for each of millions of lines. */
export function withLineFeeds(text: string): string {
  const lines = new TextBuilder();
  let start = 0;
  for (let end = text.indexOf('\r'); end >= 0; end = text.indexOf('\r', start)) {
    lines.add(text.slice(start, end));
    start = end + 1;
    if (!text.startsWith('\n', start)) lines.add('\n');
  }
  lines.add(text.slice(start));
  if (text !== '' && !text.endsWith('\n') && !text.endsWith('\r')) lines.add('\n');
  return lines.toString();
}

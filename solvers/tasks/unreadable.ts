import { notText, UNREADABLE } from '../not-text.js';
import { countLineBreaks } from '../scanner.js';

/** Why a file cannot be taken as text, to follow its name in a message. */
export function unreadable(bytes: Uint8Array, text: string): string | undefined {
  const kind = notText(bytes);
  if (kind) return `this is ${kind}. Send plain text, saved as UTF-8.`;
  const garbled = text.indexOf(UNREADABLE);
  if (garbled < 0) return undefined;
  const line = countLineBreaks(text, 0, garbled) + 1;
  return `line ${line} holds bytes that are not Unicode text, so their meaning is ambiguous. Save the file as UTF-8.`;
}

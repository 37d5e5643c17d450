// Keeps a page that was opened earlier from undoing what has been saved since.
// Its form carries a digest of each value that it started with, in the field `seen`.
import type { Request } from 'express';
import { sha256 } from '../../solvers/packed.js';
import { Refusal } from '../refusal.js';

/** What became of one field after its page was opened. */
interface Change {
  /** Whether the sender changed it too. Their value then stays in the form. */
  contested: boolean;
  /** What is saved now, where that is a text that the form does not show. */
  saved: string | undefined;
}

export class StalePage extends Refusal {
  constructor(
    readonly changes: Record<string, Change>,
    /** The saved values of the changed fields that the sender left alone. */
    readonly newer: object,
  ) {
    super(
      'Nothing was saved, because something here was changed after you opened the page. The changes are marked below, and what you typed is kept. Check them, then save again.',
      { status: 409 },
    );
  }
}

/** Equal for a stored value and for what a browser sends back when its field is left alone. */
function digest(value: unknown): string {
  const texts = [value ?? []].flat().map((item) => String(item).replaceAll('\r\n', '\n').trim());
  // An unticked box is stored as 0 and sent as nothing.
  return sha256(JSON.stringify(texts.filter((text) => text !== '' && text !== '0').sort())).slice(0, 12);
}

/**
 * The value of a form's `seen` field. A form that is shown again, as after a preview, keeps the value that it was sent
 * with. Only one that was refused as stale gets a new value, since its sender has now been shown the changes.
 */
export function seenField(req: Request, stored: object): string {
  if (typeof req.body?.seen === 'string' && !(req.refusal instanceof StalePage)) return req.body.seen;
  const digests = Object.entries(stored).map(([name, value]): [string, string] => [name, digest(value)]);
  return new URLSearchParams(digests).toString();
}

/** `stored` is what the page would be given now. Call this just before writing, with no `await` in between. */
export function refuseIfStale(req: Request, stored: object): void {
  if (typeof req.body?.seen !== 'string') return;
  const seen = new URLSearchParams(req.body.seen);
  const values = new Map(Object.entries(stored));
  const changes: Record<string, Change> = {};
  const newer: Record<string, unknown> = {};
  // A field that had no value then, or has none now, counts as empty.
  for (const name of new Set([...values.keys(), ...seen.keys()])) {
    const value = values.get(name);
    const [before, now, typed] = [seen.get(name) ?? digest(''), digest(value), digest(req.body[name])];
    if (now === before || now === typed) continue;
    const contested = typed !== before;
    changes[name] = { contested, saved: contested && !Array.isArray(value) ? String(value ?? '') : undefined };
    if (!contested) newer[name] = value;
  }
  if (Object.keys(changes).length > 0) throw new StalePage(changes, newer);
}

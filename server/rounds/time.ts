import { DateTime, IANAZone } from 'luxon';
import { Refusal } from '../refusal.js';

/** Whole minutes only: the round's form shows no seconds, so saving it again would move a time that had some. */
const WALL_TIME = /^\d{4}-\d\d-\d\dT([01]\d|2[0-3]):\d\d(:00)?$/;
const formats = new Map<string | undefined, Intl.DateTimeFormat>();

/** With date and zone, in the server's own zone unless one is given. */
export function formatTime(at: number, timeZone?: string): string {
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat('en-GB', {
      timeZone,
      day: 'numeric',
      month: 'short',
      year: 'numeric',
      hour: '2-digit',
      minute: '2-digit',
      second: '2-digit',
      timeZoneName: 'short',
    });
  formats.set(timeZone, format);
  return format.format(at);
}

/** What a clock in that zone shows, as a form's date field takes it. */
export function wallTime(at: number, zone: string): string {
  return DateTime.fromMillis(at, { zone }).toFormat("yyyy-MM-dd'T'HH:mm");
}

export function parseWallTime(typed: string, zone: string, field: string): number {
  if (!IANAZone.isValidZone(zone))
    throw new Refusal(`"${zone}" is not a time zone. Use a name such as Europe/Berlin.`, { field: 'timeZone' });
  const text = typed.trim().replace(/\s+/, 'T');
  const time = DateTime.fromISO(text, { zone });
  if (!time.isValid || !WALL_TIME.test(text))
    throw new Refusal('Give a date and a time in whole minutes, such as 2030-01-31 23:59.', { field });
  if (!text.startsWith(wallTime(time.toMillis(), zone)) || time.getPossibleOffsets().length > 1) {
    throw new Refusal(`The clocks change then in ${zone}, so that time comes twice or not at all. Choose another.`, {
      field,
    });
  }
  return time.toMillis();
}

// Writing rounds. What also moves sheets, places or scores is called from workflows/rounds.ts.
import type { User } from '../accounts/users.js';
import { type Actor, adminAction } from '../audit.js';
import type { Store } from '../judge.js';
import { Refusal } from '../refusal.js';
import { type Announcement, isFrozen, type Round, type RoundSettings, roundById } from './rounds.js';
import { checkZone } from './time.js';

const COLUMNS = [
  'title',
  'kind',
  'timeZone',
  'startsAt',
  'endsAt',
  'courseId',
  'sections',
  'windows',
  'scoring',
  'lateHours',
  'latePercent',
  'feedback',
  'board',
  'freezeAt',
  'requireSource',
  'closePractice',
  'markPoints',
];

function checkedRow(settings: RoundSettings): object {
  const { startsAt, endsAt, freezeAt, courseId, sections, windows } = settings;
  checkZone(settings.timeZone);
  const faults: [field: string, found: boolean, message: string][] = [
    ['sections', sections?.length === 0, 'Choose at least one section, or let the whole course take part.'],
    [
      'sections',
      courseId === null && (sections !== null || windows.length > 0),
      'A round for everyone with an account has no sections. Choose the course, or clear the sections and their times.',
    ],
    ['ends', endsAt <= startsAt, 'The end must come after the start.'],
    ['sections', windows.some((own) => own.endsAt <= own.startsAt), "A section's end must come after its start."],
    [
      'freezes',
      freezeAt !== null && (freezeAt < startsAt || freezeAt >= endsAt),
      'The board can freeze only between the start and the end.',
    ],
    [
      'lateHours',
      settings.scoring === 'icpc' && settings.lateHours > 0,
      'A late window takes points off, so it needs scoring by points.',
    ],
  ];
  for (const [field, found, message] of faults) if (found) throw new Refusal(message, { field });
  return { ...settings, sections: sections && JSON.stringify(sections), windows: JSON.stringify(windows) };
}

export function insertRound(store: Store, settings: RoundSettings): Round {
  const values = COLUMNS.map((column) => `@${column}`);
  return roundById(store, store.db.run(`INSERT INTO rounds (${COLUMNS}) VALUES (${values})`, checkedRow(settings)));
}

/** A new freeze time freezes the board again. */
export function updateRound(store: Store, { id }: Round, settings: RoundSettings): Round {
  const changes = COLUMNS.map((column) => `${column} = @${column}`);
  store.db.run(
    `UPDATE rounds SET ${changes}, revealed = revealed AND freezeAt IS @freezeAt,
       revealedUsers = iif(freezeAt IS @freezeAt, revealedUsers, '[]')
     WHERE id = ?`,
    id,
    checkedRow(settings),
  );
  return roundById(store, id);
}

export function removeRound(store: Store, round: Round): void {
  store.db.run('DELETE FROM rounds WHERE id = ?', round.id);
}

export function storeExtension(store: Store, round: Round, userId: number, endsAt: number | null): void {
  if (endsAt === null) store.db.run('DELETE FROM extensions WHERE roundId = ? AND userId = ?', round.id, userId);
  else store.db.run('REPLACE INTO extensions VALUES (?, ?, ?)', round.id, userId, endsAt);
}

export function revealBoard(store: Store, admin: Actor, round: Round): void {
  if (!isFrozen(round, store.clock())) throw new Refusal('The board is not frozen.', { status: 409 });
  adminAction(store, admin, `Revealed the board of "${round.title}"`, () =>
    store.db.run('UPDATE rounds SET revealed = 1 WHERE id = ?', round.id),
  );
}

export function releaseMarks(store: Store, admin: Actor, round: Round, released: boolean): void {
  if (released && round.markPoints === 0) throw new Refusal('This round keeps no points for marking.', { status: 409 });
  adminAction(store, admin, `${released ? 'Released' : 'Withdrew'} the marks of "${round.title}"`, () =>
    store.db.run('UPDATE rounds SET marksReleased = ? WHERE id = ?', Number(released), round.id),
  );
}

export function storeRevealedUser(store: Store, admin: Actor, round: Round, user: Pick<User, 'id' | 'name'>): void {
  const revealed = JSON.stringify([...round.revealedUsers, user.id]);
  adminAction(store, admin, `Revealed the row of ${user.name} in "${round.title}"`, () =>
    store.db.run('UPDATE rounds SET revealedUsers = ? WHERE id = ?', revealed, round.id),
  );
}

export function announce(store: Store, admin: Actor, round: Round, text: string): void {
  adminAction(store, admin, `Announced in "${round.title}": ${text}`, () =>
    store.db.run('INSERT INTO announcements (roundId, at, text) VALUES (?, ?, ?)', round.id, store.clock(), text),
  );
}

export function withdrawAnnouncement(store: Store, admin: Actor, round: Round, { id, text }: Announcement): void {
  adminAction(store, admin, `Withdrew the announcement in "${round.title}": ${text}`, () =>
    store.db.run('DELETE FROM announcements WHERE id = ?', id),
  );
}

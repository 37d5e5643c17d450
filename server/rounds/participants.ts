// Who has a place in a round. Places are stored. They follow the roster until a student's time is over, and then stay.
import { USER_COLUMNS, type User, type Viewer } from '../accounts/users.js';
import { enrolmentsOf, formerMembers } from '../courses/courses.js';
import type { Store } from '../judge.js';
import type { Flag } from '../storage/database.js';
import type { Round } from './rounds.js';
import { type OwnWindow, type Place, windowOf } from './windows.js';

export interface Participant extends Place {
  roundId: number;
  excused: Flag;
}

function participantsWhere(store: Store, condition: string, id: number): Participant[] {
  // The rows come as one JSON text, which is quicker to parse than fetching them one by one.
  const { list } = store.db.get(
    `SELECT json_group_array(json_array(roundId, userId, json(sections), excused)) AS list
     FROM participants WHERE ${condition}`,
    id,
  ) as { list: string };
  const rows: [number, number, string[], Flag][] = JSON.parse(list);
  return rows.map(([roundId, userId, sections, excused]) => ({ roundId, userId, sections, excused }));
}

/** By user id. */
export function participantsOf(store: Store, round: Round): Map<number, Participant> {
  return new Map(participantsWhere(store, 'roundId = ?', round.id).map((one) => [one.userId, one]));
}

/** By round id. */
export function placesOf(store: Store, viewer: Viewer): Map<number, Participant> {
  return new Map(viewer ? participantsWhere(store, 'userId = ?', viewer.id).map((one) => [one.roundId, one]) : []);
}

export function participantOf(store: Store, round: Round, userId: number | undefined): Participant | undefined {
  if (userId === undefined) return undefined;
  const sql = 'SELECT sections, excused FROM participants WHERE roundId = ? AND userId = ?';
  const row = store.db.get<{ sections: string; excused: Flag }>(sql, round.id, userId);
  return row && { roundId: round.id, userId, sections: JSON.parse(row.sections), excused: row.excused };
}

export function ownWindow(store: Store, round: Round, userId: number | undefined): OwnWindow {
  return windowOf(round, participantOf(store, round, userId));
}

/** The round's sections among a student's. Undefined when the round is not for any of them. */
export function sectionsIn({ sections }: Round, own: string[]): string[] | undefined {
  const shared = own.filter((name) => !sections || sections.includes(name));
  return shared.length > 0 ? shared : undefined;
}

/** Those who have a place in a round, or may be due one. */
export function candidatesFor(store: Store, round: Round): User[] {
  const users = `SELECT ${USER_COLUMNS} FROM users`;
  if (round.courseId === null) return store.db.all(users);
  return store.db.all(
    `${users} WHERE id IN (
       SELECT userId FROM members WHERE courseId = @courseId UNION SELECT userId FROM participants WHERE roundId = @id
     )`,
    round,
  );
}

/** The place that the roster gives a user now, if any. */
export function placeByRoster(store: Store, round: Round, user: User): Place | undefined {
  if (user.admin || user.disabled) return undefined;
  if (round.courseId === null) return formerMembers(store).has(user.id) ? undefined : { userId: user.id, sections: [] };
  const sections = sectionsIn(round, enrolmentsOf(store, round.courseId).get(user.id)?.sections ?? []);
  return sections && { userId: user.id, sections };
}

export function storePlace(store: Store, round: Round, { userId, sections }: Place): void {
  store.db.run(
    `INSERT INTO participants (roundId, userId, sections) VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET sections = excluded.sections, ranked = 1`,
    round.id,
    userId,
    JSON.stringify(sections),
  );
}

export function storeExcuse(store: Store, round: Round, userId: number, excused: boolean, comment: string): void {
  const row = [Number(excused), comment, round.id, userId];
  store.db.run('UPDATE participants SET excused = ?, comment = ? WHERE roundId = ? AND userId = ?', row);
}

export function dropPlace(store: Store, round: Round, userId: number): void {
  store.db.run('DELETE FROM participants WHERE roundId = ? AND userId = ?', round.id, userId);
}

/** Stands for the round's own times among the sections of someone who took part before they had any. */
const NO_SECTION = '';

/**
 * The place that a user should have, now that the roster offers them `offered`. It is `held` itself if nothing changes.
 * `hasRecord` tells whether a user has submitted or been graded.
 */
export function nextPlace(
  store: Store,
  round: Round,
  user: User,
  held: Participant | undefined,
  offered: Place | undefined,
  hasRecord: (userId: number) => boolean,
): Place | undefined {
  const now = store.clock();
  if (!held) return offered && now < windowOf(round, offered).lateUntil ? offered : undefined;
  if (offered?.sections.join('\n') === held.sections.join('\n')) return held;
  const { userId } = held;
  const before = windowOf(round, held);
  // A disabled student is still on the roster, and will have a grade for what had begun when they were shut out.
  if (user.disabled && before.startsAt <= now) return held;
  if (!offered) {
    const stays = now >= before.lateUntil || held.excused || round.extensions.has(userId) || hasRecord(userId);
    return stays ? held : undefined;
  }
  // A move makes nobody late.
  if (now >= windowOf(round, offered).endsAt) return held;
  if (!hasRecord(userId)) return offered;
  // Nor does it change what has been sent: it can only put off a deadline that is still ahead.
  const had = held.sections.length > 0 ? held.sections : [NO_SECTION];
  const both = { userId, sections: [...new Set([...had, ...offered.sections])] };
  return now < before.endsAt && windowOf(round, both).startsAt === before.startsAt ? both : held;
}

/** Brings these users' places into line with the roster. That changes no score. */
export function followRoster(store: Store, round: Round, users: User[], hasRecord: (userId: number) => boolean): void {
  const places = users.length > 1 ? participantsOf(store, round) : undefined;
  for (const user of users) {
    const held = places ? places.get(user.id) : participantOf(store, round, user.id);
    const place = nextPlace(store, round, user, held, placeByRoster(store, round, user), hasRecord);
    if (place === held) continue;
    if (place) storePlace(store, round, place);
    else dropPlace(store, round, user.id);
  }
}

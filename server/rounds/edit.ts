import type { User } from '../accounts/users.js';
import { type Actor, adminAction, describeChanges } from '../audit.js';
import type { Store } from '../judge.js';
import { problemById } from '../problems/problems.js';
import { Refusal } from '../refusal.js';
import { rebuildStandings, refreshStanding } from '../standings/standings.js';
import { scoredOn, sheetOf, sheetsOf } from '../testcases/sheets.js';
import { suitsRounds, testcasesOf } from '../testcases/testcases.js';
import { rememberHandedOut } from './choices.js';
import { isFrozen, type Round, type RoundSettings, roundById, takesPart } from './rounds.js';
import { fixTerms, storeTerms } from './terms.js';
import { formatTime } from './time.js';

const COLUMNS =
  'title kind timeZone startsAt endsAt sections scoring lateHours latePercent feedback board freezeAt requireSource closePractice testcaseIds'.split(
    ' ',
  );

export function hasSubmissions(store: Store, round: Round): boolean {
  return store.db.get('SELECT 1 FROM submissions WHERE roundId = ?', round.id) !== undefined;
}

/** Once someone has a standing on a problem, its terms outlast its removal, so putting it back restores the grades. */
function hasBeenScored(store: Store, roundId: number, problemId: number): boolean {
  return store.db.get('SELECT 1 FROM standings WHERE roundId = ? AND problemId = ?', roundId, problemId) !== undefined;
}

function checkSettings(store: Store, settings: RoundSettings, before: Round | undefined): void {
  const { startsAt, endsAt, freezeAt, problemIds } = settings;
  const underWay = before && before.startsAt <= store.clock() && hasSubmissions(store, before);
  const faults: [field: string, found: unknown, message: string][] = [
    ['problems', problemIds.length === 0, 'Choose at least one problem.'],
    ['sections', settings.sections?.length === 0, 'Choose at least one section, or let everyone take part.'],
    ['starts', underWay && startsAt !== before.startsAt, 'The start cannot move once the round has submissions.'],
    ['ends', endsAt <= startsAt, 'The end must come after the start.'],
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
}

function fixFirstTerms(store: Store, round: Round, problemId: number): void {
  fixTerms(store, round, problemId);
  const sheet = sheetOf(store, round.id, problemId);
  if (scoredOn(sheet).length > 0) return;
  const message = testcasesOf(store, sheet.problem).some(suitsRounds)
    ? `Tick at least one testcase of ${sheet.problem.title}.`
    : `${sheet.problem.title} has no testcase that a round can score. Add a personal testcase, or one kept for rounds.`;
  throw new Refusal(message, { field: 'problems' });
}

function storeProblems(store: Store, id: number, problemIds: number[], before: Round | undefined): Round {
  store.db.run('DELETE FROM roundProblems WHERE roundId = ?', id);
  for (const [position, problemId] of problemIds.entries())
    store.db.run('INSERT INTO roundProblems VALUES (?, ?, ?)', id, problemId, position);
  store.cache.clear();
  const round = roundById(store, id);
  for (const problemId of new Set([...problemIds, ...(before?.problemIds ?? [])])) {
    if (!hasBeenScored(store, id, problemId)) {
      if (!problemIds.includes(problemId)) storeTerms(store, id, problemId, []);
      else if (!before?.problemIds.includes(problemId) || Math.max(round.startsAt, before.startsAt) > store.clock())
        fixFirstTerms(store, round, problemId);
    }
    rebuildStandings(store, id, problemId);
  }
  return round;
}

function asRow(settings: RoundSettings): object {
  const { sections, testcaseIds } = settings;
  return { ...settings, sections: sections && JSON.stringify(sections), testcaseIds: JSON.stringify(testcaseIds) };
}

export function createRound(store: Store, admin: Actor, settings: RoundSettings): Round {
  checkSettings(store, settings, undefined);
  return adminAction(store, admin, `Created the round "${settings.title}"`, () => {
    const id = store.db.run(
      `INSERT INTO rounds (${COLUMNS}) VALUES (${COLUMNS.map((column) => `@${column}`)})`,
      asRow(settings),
    );
    return storeProblems(store, id, settings.problemIds, undefined);
  });
}

function readable(store: Store, { problemIds, testcaseIds, ...settings }: RoundSettings): object {
  const time = (at: number | null): string | null => (at === null ? null : formatTime(at, settings.timeZone));
  return {
    ...settings,
    problems: problemIds.map((id) => problemById(store, id).slug),
    testcases: problemIds
      .flatMap((id) => testcasesOf(store, { id }))
      .flatMap(({ id, name }) => (testcaseIds.includes(id) ? name : [])),
    startsAt: time(settings.startsAt),
    endsAt: time(settings.endsAt),
    freezeAt: time(settings.freezeAt),
  };
}

export function editRound(store: Store, admin: Actor, round: Round, settings: RoundSettings): void {
  checkSettings(store, settings, round);
  adminAction(
    store,
    admin,
    `Changed the round "${round.title}": ${describeChanges(readable(store, round), readable(store, settings))}`,
    () => {
      rememberHandedOut(store, round);
      store.db.run(
        `UPDATE rounds SET ${COLUMNS.map((column) => `${column} = @${column}`)} WHERE id = ?`,
        round.id,
        asRow(settings),
      );
      if (settings.freezeAt !== round.freezeAt) store.db.run('UPDATE rounds SET revealed = 0 WHERE id = ?', round.id);
      storeProblems(store, round.id, settings.problemIds, round);
    },
  );
}

export function deleteRound(store: Store, admin: Actor, round: Round): void {
  if (hasSubmissions(store, round)) throw new Refusal('A round with submissions cannot be deleted.', { status: 409 });
  adminAction(store, admin, `Deleted the round "${round.title}"`, () => {
    rememberHandedOut(store, round);
    store.db.run('DELETE FROM rounds WHERE id = ?', round.id);
  });
}

/** Gives one user their own deadline, or takes it away. It holds for what they have already sent too. */
export function setExtension(store: Store, admin: Actor, round: Round, user: User, endsAt: number | null): void {
  if (endsAt !== null && !takesPart(round, user))
    throw new Refusal(`${user.name} does not take part in this round.`, { field: 'user' });
  if (endsAt !== null && endsAt <= round.endsAt)
    throw new Refusal("An extension ends after the round's own end.", { field: 'until' });
  const change = endsAt === null ? 'no extension' : `an extension until ${formatTime(endsAt, round.timeZone)}`;
  adminAction(store, admin, `Gave ${user.name} ${change} in "${round.title}"`, () => {
    if (endsAt === null) store.db.run('DELETE FROM extensions WHERE roundId = ? AND userId = ?', round.id, user.id);
    else store.db.run('REPLACE INTO extensions VALUES (?, ?, ?)', round.id, user.id, endsAt);
    store.cache.clear();
    for (const sheet of sheetsOf(store, round)) refreshStanding(store, sheet, user.id);
  });
}

export function revealBoard(store: Store, admin: Actor, round: Round): void {
  if (!isFrozen(round, store.clock())) throw new Refusal('The board is not frozen.', { status: 409 });
  adminAction(store, admin, `Revealed the board of "${round.title}"`, () =>
    store.db.run('UPDATE rounds SET revealed = 1 WHERE id = ?', round.id),
  );
}

export function announce(store: Store, admin: Actor, round: Round, text: string): void {
  adminAction(store, admin, `Announced in "${round.title}": ${text}`, () =>
    store.db.run('INSERT INTO announcements (roundId, at, text) VALUES (?, ?, ?)', round.id, store.clock(), text),
  );
}

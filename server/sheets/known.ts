// An input is known from the first moment at which a student could download it. That is recorded by its content, so
// renaming, retiring, replacing or uploading it again cannot forget it.
import type { Store } from '../judge.js';
import type { Problem } from '../problems/problems.js';
import { formatTime } from '../rounds/time.js';
import type { Flag } from '../storage/database.js';
import { TWIN_TABLES, twinsOf } from '../testcases/twins.js';
import { opensAt, type Sheet } from './sheets.js';

export interface Sighting {
  inputKey: string;
  sheetId: number;
  withAnswer: Flag;
  /** The round's title; null for practice. */
  round: string | null;
  /** 0 in data from an earlier version of outjudge, which recorded no time. */
  at: number;
}

/** Forgets the inputs that a round has yet to hand out, since it has not started. Call it before deleting a sheet. */
export function forgetComingInputs(store: Store, sheet: Sheet): void {
  store.db.run(
    'DELETE FROM knownInputs WHERE problemId = ? AND sheetId = ? AND round IS NOT NULL AND at > ?',
    sheet.problem.id,
    sheet.id,
    store.clock(),
  );
}

/**
 * Call it whenever a sheet's inputs or its start may have changed.
 * The inputs of a round that has not started are recorded as known from its start.
 */
export function recordKnownInputs(store: Store, sheet: Sheet): void {
  forgetComingInputs(store, sheet);
  const from = opensAt(sheet);
  if (from === undefined) return;
  const [round, at] = [sheet.round?.title ?? null, Math.max(from, store.clock())];
  const inputs = sheet.testcases.flatMap(({ inputKeys, sample }) =>
    inputKeys.map((inputKey) => ({ inputKey, sample })),
  );
  for (const { inputKey, sample } of inputs) {
    store.db.run('INSERT OR IGNORE INTO knownInputs VALUES (?, ?, ?, ?, ?, ?)', [
      sheet.problem.id,
      inputKey,
      sheet.id,
      Number(sample),
      round,
      at,
    ]);
  }
}

/** Gives a function that tells where students have had any of these inputs so far. */
export function sightingsOf(store: Store, problem: Pick<Problem, 'id'>): (inputKeys: string[]) => Sighting[] {
  const recordedFor = (id: number): Sighting[] =>
    store.db.all('SELECT * FROM knownInputs WHERE problemId = ? ORDER BY at', id);
  const byInput = store.db.cached(['knownInputs', ...TWIN_TABLES], `known inputs ${problem.id}`, () => {
    const ofTwins = [...twinsOf(store, problem)].flatMap(([id, shared]) =>
      recordedFor(id).filter(({ inputKey }) => shared.has(inputKey)),
    );
    return Map.groupBy([...recordedFor(problem.id), ...ofTwins], ({ inputKey }) => inputKey);
  });
  const now = store.clock();
  return (inputKeys) =>
    inputKeys.flatMap((key) => byInput.get(key) ?? []).filter(({ round, at }) => round === null || at <= now);
}

export function hasPublicAnswer(sightings: Sighting[]): boolean {
  return sightings.some(({ withAnswer }) => withAnswer);
}

/** A phrase for each place, such as "practice from 7 Jan 2030". */
export function describeSightings(sightings: Sighting[]): string[] {
  const phrases = sightings.map(
    ({ round, at }) => `${round === null ? 'practice' : `“${round}”`}${at ? ` from ${formatTime(at)}` : ''}`,
  );
  return [...new Set(phrases)];
}

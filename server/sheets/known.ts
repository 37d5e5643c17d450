// An input is known from the first moment at which a student could download it. That is recorded by its content, so
// renaming, retiring, replacing or uploading it again cannot forget it.
import { groupBy } from '../files/conventions.js';
import type { Store } from '../judge.js';
import type { Problem } from '../problems/problems.js';
import { formatTime } from '../rounds/time.js';
import type { Flag } from '../storage/database.js';
import { opensAt, type Sheet } from './sheets.js';

export interface Sighting {
  inputKey: string;
  sheetId: number;
  withAnswer: Flag;
  /** The round's title; null for practice. */
  round: string | null;
  /** 0 when it is from before times were recorded. */
  at: number;
}

/** Call it before a sheet is deleted. What it has already handed out stays known. */
export function forgetComingInputs(store: Store, sheet: Sheet): void {
  store.db.run(
    'DELETE FROM knownInputs WHERE problemId = ? AND sheetId = ? AND round IS NOT NULL AND at > ?',
    sheet.problem.id,
    sheet.id,
    store.clock(),
  );
}

/** Call it whenever a sheet's inputs or its start may have changed. A coming round's are dated to its start. */
export function recordKnownInputs(store: Store, sheet: Sheet): void {
  forgetComingInputs(store, sheet);
  const from = opensAt(sheet);
  if (from === undefined) return;
  const [round, at] = [sheet.round?.title ?? null, Math.max(from, store.clock())];
  for (const { inputKey, sample } of sheet.testcases.filter((terms) => terms.inputKey)) {
    store.db.run('INSERT OR IGNORE INTO knownInputs VALUES (?, ?, ?, ?, ?, ?)', [
      ...[sheet.problem.id, inputKey, sheet.id],
      ...[Number(sample), round, at],
    ]);
  }
}

/** Gives where each input of the problem has been seen so far, earliest first. */
export function sightingsOf(store: Store, problem: Pick<Problem, 'id'>): (inputKey: string | null) => Sighting[] {
  const byInput = store.db.cached(['knownInputs'], `known inputs ${problem.id}`, () =>
    groupBy(
      store.db.all<Sighting>('SELECT * FROM knownInputs WHERE problemId = ? ORDER BY at', problem.id),
      ({ inputKey }): string | null => inputKey,
    ),
  );
  const now = store.clock();
  return (inputKey) => byInput.get(inputKey)?.filter(({ round, at }) => round === null || at <= now) ?? [];
}

export function hasPublicAnswer(sightings: Sighting[]): boolean {
  return sightings.some(({ withAnswer }) => withAnswer);
}

export function describeSighting({ round, at }: Sighting): string {
  return `${round === null ? 'practice' : `“${round}”`}${at ? ` from ${formatTime(at)}` : ''}`;
}

// What a user is told when their wrong output turns out to be right for another input.
import type { Store } from '../judge.js';
import { isRunning } from '../rounds/rounds.js';
import { sightingsOf } from '../sheets/known.js';
import { practiceSheet, type Sheet, scoredOn, unclosedSheets } from '../sheets/sheets.js';
import { testcaseById } from '../testcases/testcases.js';
import { type Version, wasDealt } from '../testcases/versions.js';

interface Sent {
  sheet: Sheet;
  version: Version;
  userId: number;
}

export interface MixUp {
  version: Version;
  message: string;
  free: boolean;
  copied: boolean;
}

/**
 * Whether a running round scores this input, with a penalty for wrong outputs or with verdicts only.
 * Telling a user that an output is right for it would then give them a free try.
 */
function isUnderExam(store: Store, { problem }: Sheet, other: Version): boolean {
  return unclosedSheets(store, problem).some((sheet) => {
    const { round } = sheet;
    if (!isRunning(round, store.clock()) || (round.scoring !== 'icpc' && round.feedback !== 'verdict')) return false;
    return scoredOn(sheet).some(({ id, version, inputKeys }) =>
      other.inputKey
        ? inputKeys.includes(other.inputKey)
        : other.sheetId === sheet.id && id === other.testcaseId && version === other.number,
    );
  });
}

/** Undefined when there is nothing that the user may be told about this other input. */
export function mixUpWith(store: Store, { sheet, version, userId }: Sent, other: Version): MixUp | undefined {
  const told = (message: string, free = false): MixUp => ({ version: other, message, free, copied: false });
  if (other.userId !== null && other.userId !== userId) {
    // A classmate's copy of the user's own variant is no one else's input.
    return wasDealt(store, userId, other)
      ? undefined
      : { ...told('This output does not fit your input.'), copied: true };
  }

  const { problem } = sheet;
  const places = other.userId
    ? [other.sheetId]
    : sightingsOf(store, problem)([other.inputKey ?? '']).map((seen) => seen.sheetId);
  const [here, inPractice] = [sheet, practiceSheet(store, problem)].map(({ id }) => places.includes(id));
  if ((!other.userId && !here && !inPractice) || isUnderExam(store, sheet, other)) return undefined;

  const [name, sentFor] = [other, version].map(({ testcaseId }) => testcaseById(store, problem, testcaseId).name);
  if (!here) {
    const place = inPractice ? 'practice' : 'another round';
    return told(`This is the right output for your "${name}" input in ${place}. Download your inputs from this page.`);
  }
  if (other.testcaseId !== version.testcaseId)
    return told(`This is the right output for "${name}", not for "${sentFor}". Check the file's name.`);
  if (other.number >= version.number) return undefined;
  return told(`This is the right output for an older version of "${name}". It costs nothing: download it again.`, true);
}

// A round's participants are known before it starts, so their personal inputs are made while the judge is still idle.
import { userById } from '../accounts/users.js';
import { keepDoing } from '../background.js';
import { HOUR, type Judge, perJudge, SECOND } from '../judge.js';
import { Refusal } from '../refusal.js';
import { ownWindow } from '../rounds/participants.js';
import { allRounds, type Round } from '../rounds/rounds.js';
import { versionFor } from '../sheets/inputs.js';
import { type Sheet, sheetsOf, type Terms } from '../sheets/sheets.js';

const SWEEP_MS = 5 * SECOND;
/** Early enough for slow generators, and late enough that most edits have been made. */
const AHEAD_MS = HOUR;

/**
 * The participants who have no input yet. A round that is open to everyone may have thousands of accounts that are
 * long out of use, so there only those with a valid session, link or token count.
 */
const WAITING = `
  SELECT userId FROM participants WHERE roundId = @roundId AND NOT EXISTS (
    SELECT 1 FROM versions
    WHERE testcaseId = @id AND userId = participants.userId AND number = @version AND sheetId = @sheetId
  ) AND (@courseId IS NOT NULL OR EXISTS (
    SELECT 1 FROM credentials WHERE userId = participants.userId AND coalesce(expiresAt > @now, 1)
  ))`;

/** The testcases whose generator has failed. They are tried again after an edit, which makes new `Terms` objects. */
const givenUp = perJudge(() => new WeakSet<Terms>());

async function prepare(judge: Judge, round: Round, sheet: Sheet, terms: Terms, stop: AbortSignal): Promise<void> {
  const key = { ...terms, roundId: round.id, courseId: round.courseId, sheetId: sheet.id, now: judge.clock() };
  for (const { userId } of judge.db.all<{ userId: number }>(WAITING, key)) {
    // After an edit, the next sweep goes on under the new terms.
    if (stop.aborted || !sheetsOf(judge, round).includes(sheet)) return;
    // One at a time, which leaves the other threads to submissions.
    if (startsSoon(judge, ownWindow(judge, round, userId)))
      await versionFor(judge, sheet, terms, userById(judge, userId));
  }
}

function startsSoon(judge: Judge, { startsAt }: { startsAt: number }): boolean {
  return judge.clock() < startsAt && startsAt <= judge.clock() + AHEAD_MS;
}

export async function prepareInputs(judge: Judge, stop: AbortSignal): Promise<void> {
  const soon = allRounds(judge).filter((round) => [round, ...round.windows].some((own) => startsSoon(judge, own)));
  for (const [round, sheet] of soon.flatMap((one) => sheetsOf(judge, one).map((set) => [one, set] as const)))
    for (const terms of sheet.testcases.filter((one) => one.recipe && !givenUp(judge).has(one)))
      await prepare(judge, round, sheet, terms, stop).catch((error) => {
        givenUp(judge).add(terms);
        if (!(error instanceof Refusal)) throw error;
      });
}

/** Gives the function that stops it. */
export function keepPreparingInputs(judge: Judge): () => Promise<void> {
  return keepDoing('Making personal inputs', SWEEP_MS, (stop) => prepareInputs(judge, stop));
}

// What a new round starts out as, on the form and in the API alike.
import { DAY, HOUR, type Store } from '../judge.js';
import type { Problem } from '../problems/problems.js';
import { allRounds, type Round, type RoundSettings } from '../rounds/rounds.js';
import { isZone } from '../rounds/time.js';
import { chosenOn, type ProblemChoice } from '../sheets/choices.js';
import { hasPublicAnswer, type Sighting, sightingsOf } from '../sheets/known.js';
import { reservedBy } from '../sheets/secrecy.js';
import { sheetsOf, sheetsWith, unclosedSheets } from '../sheets/sheets.js';
import { isGraded, type Testcase, testcasesOf } from '../testcases/testcases.js';

export interface RoundPlan extends RoundSettings {
  problems: ProblemChoice[];
}

export interface TestcaseOffer {
  testcase: Testcase;
  /** Where students have had its input, apart from the round itself. */
  seen: Sighting[];
  /** The other unclosed rounds that score its input. */
  rounds: Round[];
  proposed: boolean;
}

export function defaultPlan(store: Store, kind: RoundSettings['kind'], courseId: number | null): RoundPlan {
  const homework = kind === 'homework';
  const startsAt = Math.ceil(store.clock() / HOUR) * HOUR;
  const usedZone = allRounds(store).find(({ timeZone }) => isZone(timeZone))?.timeZone;
  return {
    title: '',
    kind,
    timeZone: usedZone ?? [Intl.DateTimeFormat().resolvedOptions().timeZone].find(isZone) ?? 'UTC',
    startsAt,
    endsAt: startsAt + (homework ? 7 * DAY : 3 * HOUR),
    courseId,
    sections: null,
    windows: [],
    problems: [],
    scoring: homework ? 'points' : 'icpc',
    lateHours: 0,
    latePercent: 20,
    feedback: 'full',
    board: homework ? 'admins' : 'participants',
    freezeAt: null,
    requireSource: homework ? 1 : 0,
    closePractice: 1,
    markPoints: 0,
  };
}

export function planOfRound(store: Store, round: Round): RoundPlan {
  const problems = sheetsOf(store, round).map((sheet) => ({
    problem: sheet.problem,
    testcaseIds: [...chosenOn(store, sheet)],
  }));
  return { ...round, problems };
}

/** With a new round's times, since those of the original may be past and would open the copy at once. */
export function copyOf(store: Store, round: Round): RoundPlan {
  const { title, startsAt, freezeAt, windows } = defaultPlan(store, round.kind, round.courseId);
  const endsAt = startsAt + round.endsAt - round.startsAt;
  return { ...planOfRound(store, round), title, startsAt, endsAt, freezeAt, windows };
}

/**
 * The testcases that a round can score. If the round has or had the problem, the ones that it ticked are proposed.
 * Otherwise those are proposed that no student has had and no other round reserves.
 */
export function testcaseOffers(store: Store, problem: Problem, round?: Round): TestcaseOffer[] {
  const own = round && sheetsWith(store, problem).find((sheet) => sheet.round?.id === round.id);
  const chosen = own && chosenOn(store, own);
  const others = unclosedSheets(store, problem)
    .filter(({ id }) => id !== own?.id)
    .map((sheet) => ({ round: sheet.round, inputs: reservedBy(store, sheet) }));
  const sightings = sightingsOf(store, problem);
  return testcasesOf(store, problem).flatMap((testcase): TestcaseOffer | [] => {
    const seen = sightings(testcase.inputKeys).filter(({ sheetId }) => sheetId !== own?.id);
    if (!chosen?.has(testcase.id) && (!isGraded(testcase) || hasPublicAnswer(seen))) return [];
    const rounds = others.flatMap((other) =>
      testcase.inputKeys.some((key) => other.inputs.has(key)) ? other.round : [],
    );
    return { testcase, seen, rounds, proposed: chosen?.has(testcase.id) ?? seen.length + rounds.length === 0 };
  });
}

// Which testcases a round is given. A shared input is known once it has been handed out, so none moves by itself.
import type { Store } from '../judge.js';
import { scoredOn, sheetOf } from '../testcases/sheets.js';
import type { Testcase } from '../testcases/testcases.js';
import { allRounds, type Round } from './rounds.js';

/** The rounds that have chosen it, or that score it until their edits are applied. */
export function roundsWith(store: Store, { id, problemId }: Testcase): Round[] {
  const scores = (round: Round): boolean =>
    scoredOn(sheetOf(store, round.id, problemId)).some((terms) => terms.id === id);
  return allRounds(store).filter(
    (round) => round.problemIds.includes(problemId) && (round.testcaseIds.includes(id) || scores(round)),
  );
}

/** Whether a round can take it and be sure that nobody knows the answer. */
export function isUnused(store: Store, testcase: Testcase): boolean {
  return testcase.recipe !== null || (!testcase.handedOut && roundsWith(store, testcase).length === 0);
}

/** Why its input cannot be shown in practice yet, if a round that has not closed scores it. */
export function spoilingFault(store: Store, testcase: Testcase): string | undefined {
  const round = roundsWith(store, testcase).find(({ closesAt }) => store.clock() < closesAt);
  return round && `"${round.title}" scores "${testcase.name}" and has not closed. This would give it away.`;
}

export function unclosedRounds(store: Store, problemId: number): Round[] {
  return allRounds(store).filter(
    ({ closesAt, problemIds }) => store.clock() < closesAt && problemIds.includes(problemId),
  );
}

export function comingRounds(store: Store, problemId: number): Round[] {
  return unclosedRounds(store, problemId).filter(({ startsAt }) => store.clock() < startsAt);
}

/** Where new testcases go unless the admin says otherwise. With several rounds to come, a shared one is for none of them. */
export function likelyRounds(store: Store, problemId: number, personal: boolean): number[] {
  const coming = comingRounds(store, problemId);
  return personal || coming.length === 1 ? coming.map(({ id }) => id) : [];
}

/** Call it in the admin's action, before the round's terms are fixed again. */
export function addToRounds(store: Store, roundIds: number[], testcaseIds: number[]): void {
  for (const round of allRounds(store).filter(({ id }) => roundIds.includes(id))) {
    store.db.run(
      'UPDATE rounds SET testcaseIds = ? WHERE id = ?',
      JSON.stringify([...round.testcaseIds, ...testcaseIds]),
      round.id,
    );
  }
}

/** Call it before a round is changed or deleted. */
export function rememberHandedOut(store: Store, round: Round): void {
  if (round.startsAt <= store.clock())
    store.db.run(
      'UPDATE testcases SET handedOut = 1 WHERE id IN (SELECT testcaseId FROM roundTestcases WHERE roundId = ?)',
      round.id,
    );
}

// What a viewer may see. Pages, downloads and the API all ask here.
import type { User, Viewer } from './accounts/users.js';
import { PRACTICE, type Store } from './judge.js';
import { findSubmission, type Output, type Submission } from './judging/submissions.js';
import { allProblems, type Problem, problemBySlug } from './problems/problems.js';
import { notFound, Refusal } from './refusal.js';
import { allRounds, isFrozen, isRunning, type Round, roundById, takesPart } from './rounds/rounds.js';
import { formatTime } from './rounds/time.js';
import { type Ranking, rankingOf } from './standings/ranking.js';
import { type Sheet, sheetOf, sheetsOf, type Terms, termsNamed } from './testcases/sheets.js';

export function loginNeeded(): Refusal {
  return new Refusal('Log in first.', { status: 401 });
}

export function isInRound(viewer: Viewer, round: Round): boolean {
  return viewer !== undefined && (viewer.admin === 1 || takesPart(round, viewer));
}

export function knowsOfRound(viewer: Viewer, round: Round): boolean {
  return isInRound(viewer, round) || round.board === 'public';
}

export function openRound(store: Store, viewer: Viewer, id: number): Round {
  const round = roundById(store, id);
  if (knowsOfRound(viewer, round)) return round;
  throw viewer ? notFound('round') : loginNeeded();
}

function seesProblemsOf(store: Store, viewer: Viewer, round: Round): boolean {
  return viewer?.admin === 1 || (isInRound(viewer, round) && round.startsAt <= store.clock());
}

export function visibleSheets(store: Store, viewer: Viewer, roundId: number): Sheet[] {
  if (roundId === PRACTICE) {
    return allProblems(store).flatMap(({ id, published }) =>
      published || viewer?.admin ? sheetOf(store, PRACTICE, id) : [],
    );
  }
  const round = openRound(store, viewer, roundId);
  return seesProblemsOf(store, viewer, round) ? sheetsOf(store, round) : [];
}

export function openSheet(store: Store, viewer: Viewer, roundId: number, slug: string): Sheet {
  if (roundId !== PRACTICE && !viewer) throw loginNeeded();
  const round = roundId === PRACTICE ? undefined : openRound(store, viewer, roundId);
  const problem = problemBySlug(store, slug);
  const visible = round
    ? seesProblemsOf(store, viewer, round) && round.problemIds.includes(problem.id)
    : problem.published || viewer?.admin;
  if (!visible) throw notFound('problem');
  return sheetOf(store, roundId, problem.id);
}

/** A sample is open to all who see the problem. Any other input needs a login, and its expected output an admin. */
export function openTestcase(viewer: Viewer, sheet: Sheet, name: string, part: 'input' | 'expected'): Terms {
  const terms = termsNamed(sheet, name);
  if (terms.sample) return terms;
  if (!viewer) throw loginNeeded();
  if (part === 'expected' && !viewer.admin)
    throw new Refusal('Only a sample shows its expected output.', { status: 403 });
  return terms;
}

/** Why practice submissions and the lab are closed for a problem, if they are. */
export function practiceClosure(store: Store, viewer: Viewer, problem: Problem): string | undefined {
  if (viewer?.admin) return undefined;
  const [round] = allRounds(store)
    .filter(
      (candidate) =>
        candidate.closePractice && candidate.problemIds.includes(problem.id) && isRunning(candidate, store.clock()),
    )
    .sort((first, second) => second.closesAt - first.closesAt);
  return (
    round &&
    `A round uses this problem, so practice and the lab are closed until ${formatTime(round.closesAt, round.timeZone)}.`
  );
}

function visibleOutput(viewer: User, round: Round | undefined, output: Output): Output {
  if (viewer.admin) return output;
  if (round?.feedback === 'verdict') return { ...output, feedback: {}, expectedId: undefined, copiedFrom: null };
  if (output.sample) return output;
  return { ...output, feedback: { ...output.feedback, expected: undefined }, expectedId: undefined, copiedFrom: null };
}

/** For its owner or an admin, without what the viewer may not learn from it. */
export function openSubmission(store: Store, viewer: User, id: number): Submission {
  const submission = findSubmission(store, id);
  if (!submission || (submission.userId !== viewer.id && !viewer.admin)) throw notFound('submission');
  return {
    ...submission,
    outputs: submission.outputs.map((output) => visibleOutput(viewer, submission.sheet.round, output)),
  };
}

export function seesBoardOf(store: Store, viewer: Viewer, round: Round): boolean {
  if (viewer?.admin) return true;
  const admitted = round.board === 'public' || (round.board === 'participants' && isInRound(viewer, round));
  return admitted && round.startsAt <= store.clock();
}

/** Admins see through a freeze, unless they ask for what everyone else sees. */
export function openBoard(store: Store, viewer: Viewer, roundId: number, asPublic = false): Ranking {
  if (roundId === PRACTICE) return rankingOf(store, PRACTICE, false);
  const round = openRound(store, viewer, roundId);
  if (!seesBoardOf(store, viewer, round)) throw new Refusal("This round's board is not open to you.", { status: 403 });
  return rankingOf(store, roundId, isFrozen(round, store.clock()) && (asPublic || !viewer?.admin));
}

// What an admin does to a problem's testcases.
import type { Prepared, Solved } from '../../solvers/tasks/prepare.js';
import { type Actor, adminAction, describeChanges } from '../audit.js';
import type { Store } from '../judge.js';
import { type Problem, problemById } from '../problems/problems.js';
import { Refusal } from '../refusal.js';
import { correctAnswer } from '../sheets/answers.js';
import { choose } from '../sheets/choices.js';
import { sightingsOf } from '../sheets/known.js';
import { keepingSecrets } from '../sheets/secrecy.js';
import { unclosedSheets } from '../sheets/sheets.js';
import { findBlob } from '../storage/blobs.js';
import { type Draft, draftOf } from '../testcases/drafts.js';
import { addVersion, insertTestcases, swapPositions, type TestcaseChanges, updateTestcase } from '../testcases/edit.js';
import { type Candidate, type Content, hasOutdatedAnswer, inputsOf } from '../testcases/prepare.js';
import { isWithheld, type Testcase, testcaseById, testcasesOf } from '../testcases/testcases.js';
import { copiesOf, sharedVersion, type Version, versionById } from '../testcases/versions.js';
import { changeProblem } from './problems.js';

export function keysOf(content: Content): string[] {
  return inputsOf(content).map(({ inputKey }) => inputKey);
}

/** Whether a new testcase will be one that no student has seen. Only those are offered to rounds as they are added. */
export function willBeSecret(store: Store, problem: Problem, candidate: Candidate): boolean {
  if (candidate.recipe) return true;
  return isWithheld(problem, candidate) && sightingsOf(store, problem)(keysOf(candidate)).length === 0;
}

/**
 * The rounds that take new testcases unless the admin says otherwise. Generated testcases go to every round that has
 * not started. Any other can be secret for one round only, so it goes to none if there are several.
 */
export function likelyRounds(store: Store, problem: Problem, { candidates }: Draft): number[] {
  const coming = unclosedSheets(store, problem).filter(({ round }) => store.clock() < round.opensAt);
  return coming.length === 1 || candidates.every(({ recipe }) => recipe) ? coming.map(({ round }) => round.id) : [];
}

/** The solution may have been changed since a preview was made, or while its answers were being worked out. */
function refuseOutdatedAnswers(store: Store, { id }: Problem, contents: Content[]): void {
  const problem = problemById(store, id);
  if (!contents.flatMap(inputsOf).some((input) => hasOutdatedAnswer(store, problem, input))) return;
  throw new Refusal('Nothing was stored, because the solution has changed since it made these answers. Start again.', {
    status: 409,
  });
}

function insertDraft(store: Store, problem: Problem, candidates: Candidate[], roundIds: number[]): void {
  const secret = candidates.map((candidate) => willBeSecret(store, problem, candidate));
  const ids = insertTestcases(store, problem, candidates).filter((_, index) => secret[index]);
  for (const { id, round } of unclosedSheets(store, problem)) if (roundIds.includes(round.id)) choose(store, id, ids);
}

/** Refuses a draft that storing would refuse, so that no preview promises what cannot be done. */
export function checkDraft(store: Store, problem: Problem, draft: Draft): Draft {
  store.db.rehearse(() => keepingSecrets(store, [problem], () => insertDraft(store, problem, draft.candidates, [])));
  return draft;
}

/** Stores all or nothing. The draft is compared with the stored testcases again, since they may have changed. */
export function storeDraft(
  store: Store,
  admin: Actor,
  problem: Problem,
  draft: Draft,
  roundIds = likelyRounds(store, problem, draft),
): void {
  const { candidates } = draftOf(store, problem, draft.candidates);
  refuseOutdatedAnswers(store, problem, candidates);
  const action = `Added to ${problem.slug}: ${candidates.map(({ name }) => name).join(', ')}`;
  changeProblem(store, admin, problem, action, () => insertDraft(store, problem, candidates, roundIds));
}

export function editTestcase(
  store: Store,
  admin: Actor,
  problem: Problem,
  testcase: Testcase,
  changes: TestcaseChanges,
): void {
  const action = `Changed ${problem.slug}/${testcase.name}: ${describeChanges(testcase, changes)}`;
  changeProblem(store, admin, problem, action, () => updateTestcase(store, problem, testcase, changes));
}

export function moveTestcase(
  store: Store,
  admin: Actor,
  problem: Problem,
  testcase: Testcase,
  direction: 'up' | 'down',
): void {
  const testcases = testcasesOf(store, problem);
  const neighbour = testcases[testcases.findIndex(({ id }) => id === testcase.id) + (direction === 'up' ? -1 : 1)];
  if (!neighbour) return;
  adminAction(store, admin, `Moved ${problem.slug}/${testcase.name} ${direction}`, () =>
    swapPositions(store, testcase, neighbour),
  );
}

function hasAnswer(store: Store, { expectedId }: Version, { expected }: Solved): boolean {
  return expectedId === findBlob(store.db, expected.hash);
}

/** This makes no new version: the input is the same, so the outputs that were sent for it can be judged again. */
export function correctAnswerOf(store: Store, admin: Actor, problem: Problem, versionId: number, answer: Solved): void {
  const version = versionById(store, versionId);
  if (hasAnswer(store, version, answer))
    throw new Refusal('That is the answer that this version already has.', { field: 'correction' });
  const { name } = testcaseById(store, problem, version.testcaseId);
  adminAction(store, admin, `Corrected the answer of ${problem.slug}/${name}, version ${version.number}`, () => {
    correctAnswer(store, copiesOf(store, version), answer);
  });
}

/** The stored version of each input in `content`. Undefined unless those are just the testcase's present inputs. */
function storedAs(store: Store, testcase: Testcase, content: Content): [Version, Prepared][] | undefined {
  const stored = testcase.inputKeys.map((_, index) => sharedVersion(store, testcase, index + 1));
  const sent = new Map(inputsOf(content).map((prepared) => [prepared.inputKey, prepared]));
  const pairs = stored.flatMap((version): [Version, Prepared][] => {
    const prepared = sent.get(`${version.inputKey}`);
    return prepared ? [[version, prepared]] : [];
  });
  return pairs.length > 0 && pairs.length === stored.length && pairs.length === sent.size ? pairs : undefined;
}

/** The present inputs, sent again with other answers, correct those answers. Gives whether `content` was that. */
export function correctIfSameInputs(
  store: Store,
  admin: Actor,
  problem: Problem,
  testcase: Testcase,
  content: Content,
): boolean {
  const mended = storedAs(store, testcase, content)?.filter((pair) => !hasAnswer(store, ...pair)) ?? [];
  store.db.transaction(() => {
    for (const [version, answer] of mended) correctAnswerOf(store, admin, problem, version.id, answer);
  });
  return mended.length > 0;
}

export function replaceInput(
  store: Store,
  admin: Actor,
  problem: Problem,
  testcase: Testcase,
  content: Content,
  pointsStand: boolean,
): void {
  if (
    storedAs(store, testcase, content)?.every(([{ inputId }, { input }]) => inputId === findBlob(store.db, input.hash))
  )
    throw new Refusal('That is the input that this testcase already has.', { field: 'files' });
  refuseOutdatedAnswers(store, problem, [content]);
  const action = `Replaced the input of ${problem.slug}/${testcase.name}; points ${pointsStand ? 'stand' : 'must be earned again'}`;
  changeProblem(store, admin, problem, action, () => addVersion(store, testcase, content, pointsStand));
}

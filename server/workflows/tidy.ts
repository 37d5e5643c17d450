// Putting away problems and testcases.
// What has submissions is only ever archived or retired, so no grade loses its basis.
import { type Actor, adminAction } from '../audit.js';
import type { Store } from '../judge.js';
import { type Problem, removeProblem, updateProblem } from '../problems/problems.js';
import { Refusal, refuseFaults } from '../refusal.js';
import { hasStarted } from '../sheets/changes.js';
import { hasSubmissions, placeName, scoredOn, sheetsWith } from '../sheets/sheets.js';
import { removeTestcase, setRetired } from '../testcases/edit.js';
import type { Testcase } from '../testcases/testcases.js';
import { builtInSlugs } from './built-in.js';
import { changeProblem } from './problems.js';

function namesOf(problem: Problem, testcases: Testcase[]): string {
  return `${problem.slug}: ${testcases.map(({ name }) => name).join(', ')}`;
}

export function retireTestcases(
  store: Store,
  admin: Actor,
  problem: Problem,
  testcases: Testcase[],
  retired: boolean,
): void {
  changeProblem(
    store,
    admin,
    problem,
    `${retired ? 'Retired' : 'Brought back'} in ${namesOf(problem, testcases)}`,
    () => setRetired(store, testcases, retired),
  );
}

function hasOutputs(store: Store, { id }: Testcase): boolean {
  const found = store.db.get(
    `SELECT 1 FROM versions WHERE testcaseId = ? AND (
       EXISTS (SELECT 1 FROM outputs WHERE versionId = versions.id) OR
       EXISTS (SELECT 1 FROM outputs WHERE copiedFrom = versions.id)
     )`,
    id,
  );
  return found !== undefined;
}

export function checkDeletable(store: Store, problem: Problem, testcases: Testcase[]): void {
  const started = sheetsWith(store, problem).filter((sheet) => hasStarted(store, sheet));
  const places = new Map(started.flatMap((sheet) => scoredOn(sheet).map(({ id }) => [id, placeName(sheet)] as const)));
  const faults = testcases.flatMap((testcase) => {
    const place = places.get(testcase.id);
    if (hasOutputs(store, testcase)) return `"${testcase.name}" has submissions, so it can only be retired.`;
    return place ? `"${testcase.name}" is scored by ${place}, which has started, so it can only be retired.` : [];
  });
  refuseFaults(new Set(faults), 'testcases cannot be deleted', 409);
}

/** Deletes all or none. */
export function deleteTestcases(store: Store, admin: Actor, problem: Problem, testcases: Testcase[]): void {
  checkDeletable(store, problem, testcases);
  store.db.transaction(() => {
    changeProblem(store, admin, problem, `Deleted from ${namesOf(problem, testcases)}`, () =>
      setRetired(store, testcases, true),
    );
    for (const testcase of testcases) removeTestcase(store, testcase);
  });
}

/** Why the problem cannot be deleted, if it cannot. */
export function reasonToKeep(store: Store, problem: Problem): string | undefined {
  const sheets = sheetsWith(store, problem);
  const rounds = sheets.filter(({ round, isSet }) => round && isSet).map(placeName);
  if (builtInSlugs().includes(problem.slug)) return 'A built-in problem cannot be deleted.';
  if (sheets.some((sheet) => hasSubmissions(store, sheet))) return 'It has submissions, so it cannot be deleted.';
  return rounds.length > 0 ? `It cannot be deleted while it is set in ${rounds.join(' and ')}.` : undefined;
}

export function deleteProblem(store: Store, admin: Actor, problem: Problem): void {
  const reason = reasonToKeep(store, problem);
  if (reason) throw new Refusal(reason, { status: 409 });
  adminAction(store, admin, `Deleted the problem ${problem.slug}`, () => removeProblem(store, problem));
}

/** It leaves practice, and comes back hidden. Its rounds keep it. */
export function archiveProblem(store: Store, admin: Actor, problem: Problem, archived: boolean): void {
  changeProblem(store, admin, problem, `${archived ? 'Archived' : 'Brought back'} the problem ${problem.slug}`, () =>
    updateProblem(store, { ...problem, archived: archived ? 1 : 0, published: archived ? 0 : problem.published }),
  );
}

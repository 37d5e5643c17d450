// How an edit to a problem reaches its sheets. Two kinds of edit wait for a previewed rejudge: a change to what a round
// scores, once it has started, and a change to how outputs are checked or inputs generated, once one has been submitted.
// Every other edit is applied at once.
import { isDeepStrictEqual } from 'node:util';
import type { Program } from '../../solvers/programs/program.js';
import type { Store } from '../judge.js';
import { programsOf } from '../problems/programs.js';
import { closeOf } from '../rounds/rounds.js';
import { roundPoints, type Testcase, testcasesOf } from '../testcases/testcases.js';
import { dropUnsentVersions } from '../testcases/versions.js';
import { heldAnswers, releaseAnswers } from './answers.js';
import { chosenOn } from './choices.js';
import { recordKnownInputs } from './known.js';
import { type CheckerRules, hasSubmissions, opensAt, type Sheet, scoredOn, sheetById, type Terms } from './sheets.js';

export function termsOf(testcase: Testcase): Terms {
  const { id, name, use, points, groupName, groupRule, recipe, version, countsFrom, inputKeys } = testcase;
  const sample = use === 'sample';
  return { id, name, sample, points, groupName, groupRule, recipe, version, countsFrom, inputKeys, replacedAt: null };
}

function rulesOf({ solver, strict, flags }: CheckerRules): CheckerRules {
  return { solver, strict, flags };
}

function sameRules(first: CheckerRules, second: CheckerRules): boolean {
  return JSON.stringify(rulesOf(first)) === JSON.stringify(rulesOf(second));
}

function withInputOf(held: Terms, { points, groupName, groupRule }: Terms): Terms {
  return { ...held, points, groupName, groupRule };
}

/** The sheet as it would be with every edit applied. */
export function editedSheet(store: Store, sheet: Sheet): Sheet {
  const { round, problem } = sheet;
  const chosen = round && chosenOn(store, sheet);
  const closed = round !== undefined && closeOf(round) <= store.clock();
  const scored = new Map(scoredOn(sheet).map((terms) => [terms.id, terms]));
  const testcases = testcasesOf(store, problem).flatMap((testcase): Terms | [] => {
    if (testcase.retired) return [];
    const terms = termsOf(testcase);
    const wanted = chosen ? chosen.has(testcase.id) : testcase.use === 'practice';
    const held = scored.get(testcase.id);
    if (!closed || !wanted || !held) return wanted || terms.sample ? terms : [];
    // A closed round keeps the inputs that it handed out, even through an extension or if one has become a sample.
    return terms.sample ? held : withInputOf(held, terms);
  });
  return { ...sheet, ...rulesOf(problem), testcases };
}

/** A text that differs whenever a change to the sheet's testcases could change a score. */
function scoringOf(sheet: Sheet): string {
  const terms = scoredOn(sheet).toSorted((first, second) => first.id - second.id);
  return JSON.stringify(terms.map((one) => [one.id, one.points, one.groupName, one.groupRule, one.countsFrom]));
}

function storeTerms(store: Store, before: Sheet, testcases: Terms[]): void {
  const now = store.clock();
  const isOpen = (opensAt(before) ?? Infinity) <= now;
  const old = new Map(before.testcases.map((terms) => [terms.id, terms]));
  for (const terms of testcases) {
    const was = old.get(terms.id);
    old.delete(terms.id);
    const replacedAt = was && isOpen && was.version !== terms.version ? now : (was?.replacedAt ?? null);
    const row = { ...terms, replacedAt };
    if (was && Object.entries(row).every(([field, value]) => `${was[field as keyof Terms]}` === `${value}`)) continue;
    store.db.run(
      `REPLACE INTO terms
       VALUES (@sheetId, @id, @sample, @points, @groupName, @groupRule, @recipe, @version, @countsFrom, @replacedAt)`,
      { ...row, sheetId: before.id, sample: Number(terms.sample) },
    );
  }
  for (const id of old.keys()) store.db.run('DELETE FROM terms WHERE sheetId = ? AND testcaseId = ?', before.id, id);
}

/** Gives whether the sheet must be scored again. */
function storeSheet(store: Store, before: Sheet, after: Sheet): boolean {
  if (!sameRules(before, after))
    store.db.run('UPDATE sheets SET solver = @solver, strict = @strict, flags = @flags WHERE id = @id', after);
  if (before.solver !== after.solver && before.round && !hasStarted(store, before))
    dropUnsentVersions(store, before.id);
  storeTerms(store, before, after.testcases);
  recordKnownInputs(store, after);
  return scoringOf(before) !== scoringOf(after);
}

export function hasStarted(store: Store, { round }: Sheet): boolean {
  return round !== undefined && round.opensAt <= store.clock();
}

export function keepsOldGenerator(store: Store, sheet: Sheet): boolean {
  const generatorsOf = ({ solver }: CheckerRules): Program[] =>
    programsOf(store, solver).filter(({ role }) => role === 'generator');
  return generatorsOf(sheet).length > 0 && !isDeepStrictEqual(generatorsOf(sheet), generatorsOf(sheet.problem));
}

/** While a sheet keeps its old generator, a new or replaced generated testcase waits, so that the new one makes it. */
function withoutNewRecipes(sheet: Sheet, edited: Terms[]): Terms[] {
  const scored = new Map(scoredOn(sheet).map((terms) => [terms.id, terms]));
  return edited.flatMap((terms) => {
    const held = scored.get(terms.id);
    if (!terms.recipe) return terms;
    return held ? withInputOf(held, terms) : [];
  });
}

/**
 * Applies the problem's edits that need not wait for a rejudge, and gives whether the sheet must be scored again.
 * With `keepsScoring`, its graded testcases stay as they are.
 */
export function followProblem(store: Store, sheet: Sheet, keepsScoring = hasStarted(store, sheet)): boolean {
  const edited = editedSheet(store, sheet);
  const rules = rulesOf(hasSubmissions(store, sheet) ? sheet : edited);
  const wanted = scoredOn(keepsScoring ? sheet : edited);
  const scored = keepsOldGenerator(store, { ...sheet, ...rules }) ? withoutNewRecipes(sheet, wanted) : wanted;
  const scoredIds = new Set(scored.map(({ id }) => id));
  const samples = edited.testcases.filter(({ id, sample }) => sample && !scoredIds.has(id));
  return storeSheet(store, sheet, { ...sheet, ...rules, testcases: [...samples, ...scored] });
}

/** Applies the edits that were waiting. Only a rejudge may call it, in the transaction that changes the verdicts. */
export function applyEdits(store: Store, sheetId: number): void {
  const sheet = sheetById(store, sheetId);
  releaseAnswers(store, sheet);
  storeSheet(store, sheet, editedSheet(store, sheet));
}

function termsChanges(then: Terms | undefined, now: Terms): string[] {
  if (!then) return [`${now.name} is new`];
  return [
    then.version !== now.version && `${now.name} has a new input`,
    then.points !== now.points &&
      `${now.name} is worth ${roundPoints(now.points)} points instead of ${roundPoints(then.points)}`,
    (then.groupName !== now.groupName || then.groupRule !== now.groupRule) && `${now.name} is grouped otherwise`,
  ].filter((line) => line !== false);
}

/** The edits that would change verdicts, a line for each. */
export function pendingVerdictChanges(store: Store, sheet: Sheet): string[] {
  const corrected = heldAnswers(store, sheet).map(({ testcase }) => `${testcase} has a corrected answer`);
  return [...(sameRules(sheet, sheet.problem) ? [] : ['outputs are checked by other rules']), ...new Set(corrected)];
}

/** All the edits that wait for a rejudge, a line for each. */
export function pendingChanges(store: Store, sheet: Sheet): string[] {
  const scored = new Map(scoredOn(sheet).map((terms) => [terms.id, terms]));
  const edited = new Map(scoredOn(editedSheet(store, sheet)).map((terms) => [terms.id, terms]));
  return [
    ...pendingVerdictChanges(store, sheet),
    ...[...edited.values()].flatMap((terms) => termsChanges(scored.get(terms.id), terms)),
    ...[...scored.values()].flatMap(({ id, name }) => (edited.has(id) ? [] : `${name} is no longer graded`)),
  ];
}

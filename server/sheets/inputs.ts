// The input that one user gets for a testcase on a sheet.

import type { Prepared } from '../../solvers/tasks/prepare.js';
import type { User, Viewer } from '../accounts/users.js';
import { type Judge, perJudge, type Store } from '../judge.js';
import { ProgramRefusal } from '../pool.js';
import { allProblems, type Problem } from '../problems/problems.js';
import { abilitiesOf } from '../problems/programs.js';
import { Refusal } from '../refusal.js';
import { derivedSecret } from '../settings.js';
import { generateInput, hasOutdatedAnswer, solveAgain } from '../testcases/prepare.js';
import { isPersonal, testcaseById } from '../testcases/testcases.js';
import {
  dealVariant,
  findVersion,
  insertVersion,
  sharedVersion,
  type Version,
  type VersionKey,
  versionById,
} from '../testcases/versions.js';
import { asJudgedOn, correctAnswer, holdAsItsVariant } from './answers.js';
import { SHEET_TABLES, type Sheet, sheetById, type Terms } from './sheets.js';

/** The inputs that are being made now, so that two requests for one input share the work. */
const inTheMaking = perJudge(() => new Map<string, Promise<Version>>());

const SEEDS_TRIED = 5;

export interface InputFailure {
  problem: Problem;
  testcase: string;
  report: string;
}

/** By problem id, since the judge started. */
const latestFailures = perJudge(() => new Map<number, InputFailure>());

/** For each problem, the last time that its present programs failed to make a personal input. */
export function inputFailures(store: Store): InputFailure[] {
  return allProblems(store).flatMap(({ id, solver }) => {
    const failure = latestFailures(store).get(id);
    return failure?.problem.solver === solver ? failure : [];
  });
}

async function deal(judge: Judge, sheet: Sheet, terms: Terms, key: VersionKey): Promise<Version> {
  const dealt = await judge.db.commit(() => {
    const copy = versionById(judge, dealVariant(judge, key, terms.inputKeys.length, sheet.round?.courseId ?? null));
    holdAsItsVariant(judge, sheet, copy);
    return copy;
  });
  return hasOutdatedAnswer(judge, sheet, dealt) ? withNewAnswer(judge, sheet, dealt) : asJudgedOn(judge, sheet, dealt);
}

/**
 * The ways to generate a testcase, in the order to try them. The problem's latest programs and recipe make what the sheet
 * does not hand out, and step in where the sheet's own cannot, so that no student is left without an input.
 */
function waysToGenerate(store: Store, sheet: Sheet, terms: Terms): { solver: string; recipe: string | null }[] {
  const { problem, solver } = sheet;
  const latest = { solver: problem.solver, recipe: testcaseById(store, problem, terms.id).recipe ?? terms.recipe };
  const isHandedOut = sheet.testcases.some(({ id, version }) => id === terms.id && version === terms.version);
  return isHandedOut && abilitiesOf(store, solver).generate ? [{ solver, recipe: terms.recipe }, latest] : [latest];
}

/** A solution may crash on a rare input, so each way is tried with several seeds. */
async function generateFor(judge: Judge, sheet: Sheet, terms: Terms, key: VersionKey): Promise<Prepared> {
  const parts = [key.testcaseId, key.number, key.userId ?? 0, sheet.round?.id ?? 0];
  let failure: ProgramRefusal | undefined;
  for (const { solver, recipe } of waysToGenerate(judge, sheet, terms)) {
    for (let attempt = 1; attempt <= SEEDS_TRIED; attempt++) {
      const seed = derivedSecret(judge, 'personal', ...parts, ...(attempt > 1 ? [attempt] : []));
      try {
        return await generateInput(judge, { ...sheet, solver }, seed, JSON.parse(`${recipe}`));
      } catch (error) {
        if (!(error instanceof ProgramRefusal)) throw error;
        failure = error;
        latestFailures(judge).set(sheet.problem.id, {
          problem: sheet.problem,
          testcase: terms.name,
          report: error.report,
        });
      }
    }
  }
  throw failure;
}

async function makePersonal(judge: Judge, sheet: Sheet, terms: Terms, key: VersionKey): Promise<Version> {
  if (!terms.recipe) return deal(judge, sheet, terms, key);
  const prepared = await generateFor(judge, sheet, terms, key);
  // An admin may have given the problem other programs meanwhile.
  const present = (): Sheet => sheetById(judge, sheet.id);
  const stored = await judge.db.commit(
    () => present().solver === sheet.solver && versionById(judge, insertVersion(judge, key, prepared)),
  );
  return stored || makePersonal(judge, present(), terms, key);
}

/**
 * Gives an input the answer of the problem's new solution. A rejudge does that only for the inputs that have outputs,
 * so the others get it here, when they are next used.
 */
async function withNewAnswer(judge: Judge, sheet: Sheet, version: Version): Promise<Version> {
  const answer = await solveAgain(judge, sheet, version).catch((error) => {
    // The old answer stays where the new solution fails, so that the student can still submit.
    if (!(error instanceof ProgramRefusal)) throw error;
  });
  if (answer) await judge.db.commit(() => correctAnswer(judge, [version.id], answer));
  return asJudgedOn(judge, sheet, versionById(judge, version.id));
}

/** What a program prints when it fails may quote an answer, so only an admin sees it. */
function forUser(user: User, error: unknown): unknown {
  if (user.admin || !(error instanceof ProgramRefusal)) return error;
  console.error(`The personal input of ${user.name} could not be made. ${error.report}`);
  return new Refusal("The problem's own programs failed to make your input. Tell your teacher.", { status: 503 });
}

export function sharedVersionOn(store: Store, sheet: Sheet, terms: Terms): Version {
  return store.db.cached(SHEET_TABLES, `version ${sheet.id} ${terms.id} ${terms.version}`, () =>
    asJudgedOn(store, sheet, sharedVersion(store, terms)),
  );
}

/** A personal input is made when it is first wanted, and never changes once its round has started. */
export async function versionFor(judge: Judge, sheet: Sheet, terms: Terms, user: Viewer): Promise<Version> {
  if (!isPersonal(terms)) return sharedVersionOn(judge, sheet, terms);
  if (!user) throw new Error('A visitor has no personal input.');
  const key = { testcaseId: terms.id, number: terms.version, userId: user.id, sheetId: sheet.id };
  const stored = findVersion(judge, key);
  if (stored && !hasOutdatedAnswer(judge, sheet, stored)) return asJudgedOn(judge, sheet, stored);
  const pending = inTheMaking(judge);
  const name = JSON.stringify(key);
  const make = (): Promise<Version> =>
    stored ? withNewAnswer(judge, sheet, stored) : makePersonal(judge, sheet, terms, key);
  const making = pending.getOrInsertComputed(name, () => make().finally(() => pending.delete(name)));
  return making.catch((error) => Promise.reject(forUser(user, error)));
}

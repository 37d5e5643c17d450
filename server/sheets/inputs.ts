// The input that one user gets for a testcase on a sheet.
import type { Viewer } from '../accounts/users.js';
import { type Judge, perJudge, type Store } from '../judge.js';
import { derivedSecret } from '../settings.js';
import { generateInput } from '../testcases/prepare.js';
import {
  findVersion,
  insertVersion,
  sharedVersion,
  type Version,
  type VersionKey,
  versionById,
} from '../testcases/versions.js';
import { asJudgedOn } from './answers.js';
import { SHEET_TABLES, type Sheet, type Terms } from './sheets.js';

const inTheMaking = perJudge(() => new Map<string, Promise<Version>>());

async function makePersonal(judge: Judge, sheet: Sheet, recipe: string, key: VersionKey): Promise<Version> {
  const seed = derivedSecret(judge, 'personal', key.testcaseId, key.number, key.userId ?? 0, sheet.round?.id ?? 0);
  const prepared = await generateInput(judge, sheet, seed, JSON.parse(recipe));
  return judge.db.commit(() => versionById(judge, insertVersion(judge, key, prepared)));
}

export function sharedVersionOn(store: Store, sheet: Sheet, terms: Terms): Version {
  return store.db.cached(SHEET_TABLES, `version ${sheet.id} ${terms.id} ${terms.version}`, () =>
    asJudgedOn(store, sheet, sharedVersion(store, terms)),
  );
}

/** A personal input is made on first request and never changes after that. */
export async function versionFor(judge: Judge, sheet: Sheet, terms: Terms, user: Viewer): Promise<Version> {
  if (!terms.recipe) return sharedVersionOn(judge, sheet, terms);
  if (!user) throw new Error('A visitor has no personal input.');
  const key = { testcaseId: terms.id, number: terms.version, userId: user.id, sheetId: sheet.id };
  const stored = findVersion(judge, key);
  if (stored) return asJudgedOn(judge, sheet, stored);
  const pending = inTheMaking(judge);
  const name = JSON.stringify(key);
  const making = pending.get(name) ?? makePersonal(judge, sheet, terms.recipe, key).finally(() => pending.delete(name));
  pending.set(name, making);
  return making;
}

import type { Prepared, Solved } from '../../solvers/tasks/prepare.js';
import type { User } from '../accounts/users.js';
import { cached, type Judge, PRACTICE, perJudge, type Store } from '../judge.js';
import { derivedSecret } from '../settings.js';
import { storeBlob } from '../storage/blobs.js';
import { generateInput } from './prepare.js';
import type { Sheet, Terms } from './sheets.js';

export interface Version {
  id: number;
  testcaseId: number;
  number: number;
  userId: number;
  roundId: number;
  inputId: number;
  expectedId: number;
  cases: number;
  /** Of the input, in bytes. */
  size: number;
  expectedSize: number;
}

/** The `userId` of a version that everyone gets. */
export const EVERYONE = 0;

type VersionKey = [testcaseId: number, number: number, userId: number, roundId: number];

const VERSIONS = `
  SELECT versions.id, testcaseId, number, userId, roundId, inputId, expectedId, cases, input.size, expected.size AS expectedSize
  FROM versions JOIN blobs AS input ON input.id = inputId JOIN blobs AS expected ON expected.id = expectedId`;

function findVersion(store: Store, key: VersionKey): Version | undefined {
  return store.db.get(`${VERSIONS} WHERE testcaseId = ? AND number = ? AND userId = ? AND roundId = ?`, ...key);
}

function required(version: Version | undefined): Version {
  if (!version) throw new Error('A version is missing from the database.');
  return version;
}

export function versionById(store: Store, id: number): Version {
  return required(store.db.get(`${VERSIONS} WHERE versions.id = ?`, id));
}

export function sharedVersion(store: Store, testcase: { id: number; version: number }): Version {
  const key: VersionKey = [testcase.id, testcase.version, EVERYONE, PRACTICE];
  return cached(store, `version ${key}`, () => required(findVersion(store, key)));
}

/** The inputs that this output may be right for: those with its fingerprint, and the user's earlier ones of the testcase. */
export function lookalikeVersions(store: Store, version: Version, fingerprint: string | null): Version[] {
  return store.db.all(
    `${VERSIONS} WHERE versions.id != @id AND fingerprint = @fingerprint
       AND (SELECT problemId FROM testcases WHERE id = testcaseId) = (SELECT problemId FROM testcases WHERE id = @testcaseId)
     UNION ${VERSIONS} WHERE testcaseId = @testcaseId AND number < @number AND userId = ${EVERYONE} LIMIT 20`,
    { ...version, fingerprint },
  );
}

export function insertVersion(
  store: Store,
  key: VersionKey,
  { input, expected, cases, fingerprint }: Prepared,
): number {
  return store.db.run(
    'INSERT INTO versions (testcaseId, number, userId, roundId, inputId, expectedId, cases, fingerprint) VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
    ...key,
    storeBlob(store.db, input),
    storeBlob(store.db, expected),
    cases,
    fingerprint,
  );
}

export function correctExpected(store: Store, versionId: number, { expected, fingerprint }: Solved): void {
  store.db.run(
    'UPDATE versions SET expectedId = ?, fingerprint = ? WHERE id = ?',
    storeBlob(store.db, expected),
    fingerprint,
    versionId,
  );
}

const inTheMaking = perJudge(() => new Map<string, Promise<Version>>());

async function makePersonal(judge: Judge, sheet: Sheet, recipe: string, key: VersionKey): Promise<Version> {
  const prepared = await generateInput(
    judge,
    sheet.problem,
    derivedSecret(judge, 'personal', ...key),
    JSON.parse(recipe),
  );
  return judge.db.commit(() => versionById(judge, insertVersion(judge, key, prepared)));
}

/** The user's input for a testcase. A personal one is made on first request and never changes after that. */
export async function versionFor(judge: Judge, sheet: Sheet, terms: Terms, user: User | undefined): Promise<Version> {
  if (!terms.recipe) return sharedVersion(judge, terms);
  if (!user) throw new Error('A visitor has no personal input.');
  const key: VersionKey = [terms.id, terms.version, user.id, sheet.roundId];
  const stored = findVersion(judge, key);
  if (stored) return stored;
  const pending = inTheMaking(judge);
  const name = key.join();
  const making = pending.get(name) ?? makePersonal(judge, sheet, terms.recipe, key).finally(() => pending.delete(name));
  pending.set(name, making);
  return making;
}

import type { Prepared, Solved } from '../../solvers/tasks/prepare.js';
import type { Store } from '../judge.js';
import { notFound } from '../refusal.js';
import { storeBlob } from '../storage/blobs.js';

/** `userId` and `sheetId` are null for an input that everyone gets. */
export interface VersionKey {
  testcaseId: number;
  number: number;
  userId: number | null;
  sheetId: number | null;
}

export interface Version extends VersionKey {
  id: number;
  /** From 1. Where a version has several, each user is dealt a copy of one. */
  variant: number;
  inputId: number;
  expectedId: number;
  inputKey: string | null;
  cases: number;
  /** Of the input, in bytes. */
  size: number;
  expectedSize: number;
  /** The testcase's own checker flags, if it has any. */
  flags: string | null;
  /** Stands for the solution that made its answer. Null when that came from a file. */
  solvedBy: string | null;
}

/** For `db.cached`. Personal inputs are inserted all the time, but a version is updated only to correct its answer. */
export const CORRECTED_ANSWERS = 'UPDATE versions';

const VERSIONS = `
  SELECT versions.id, testcaseId, number, variant, userId, sheetId, inputId, expectedId, inputKey, cases, flags,
         solvedBy, input.size, expected.size AS expectedSize
  FROM versions JOIN testcases ON testcases.id = testcaseId
  JOIN blobs AS input ON input.id = inputId JOIN blobs AS expected ON expected.id = expectedId`;

export function findVersion(store: Store, key: VersionKey): Version | undefined {
  return store.db.get(
    `${VERSIONS} WHERE testcaseId = @testcaseId AND userId IS @userId AND number = @number AND sheetId IS @sheetId`,
    key,
  );
}

function required(version: Version | undefined): Version {
  if (!version) throw notFound('version');
  return version;
}

export function versionById(store: Store, id: number): Version {
  return required(store.db.get(`${VERSIONS} WHERE versions.id = ?`, id));
}

export function sharedKey(testcaseId: number, number: number): VersionKey {
  return { testcaseId, number, userId: null, sheetId: null };
}

export function sharedVersion(store: Store, { id, version }: { id: number; version: number }, variant = 1): Version {
  const shared = `${VERSIONS} WHERE testcaseId = ? AND userId IS NULL AND number = ? AND sheetId IS NULL AND variant = ?`;
  return required(store.db.get(shared, id, version, variant));
}

/** The ids of the version itself, and of the copies of it that have been dealt. */
export function copiesOf(store: Store, version: Version): number[] {
  const copies = 'SELECT id FROM versions WHERE testcaseId = @testcaseId AND number = @number AND inputId = @inputId';
  return store.db.all<{ id: number }>(copies, version).map(({ id }) => id);
}

/** Whether the user has been dealt this input too. */
export function wasDealt(store: Store, userId: number, { testcaseId, inputId }: Version): boolean {
  const dealt = 'SELECT 1 FROM versions WHERE testcaseId = ? AND userId = ? AND inputId = ?';
  return store.db.get(dealt, testcaseId, userId, inputId) !== undefined;
}

/**
 * Students are dealt the variants in the order in which they first ask, so two share one only when there are too few.
 * Each keeps that turn when the set is replaced. The staff of the course take no turn.
 */
export function dealVariant(store: Store, key: VersionKey, variants: number, courseId: number | null): number {
  return store.db.run(
    `WITH dealt AS (SELECT id, userId FROM versions WHERE testcaseId = @testcaseId AND sheetId = @sheetId)
     INSERT INTO versions (testcaseId, number, variant, userId, sheetId, inputId, expectedId, cases, fingerprint, solvedBy)
     SELECT testcaseId, number, variant, @userId, @sheetId, inputId, expectedId, cases, fingerprint, solvedBy FROM versions
     WHERE testcaseId = @testcaseId AND userId IS NULL AND number = @number AND variant = 1 + (
       SELECT count(DISTINCT userId) + @sheetId FROM dealt JOIN users ON users.id = userId
       WHERE dealt.id < coalesce((SELECT min(id) FROM dealt WHERE userId = @userId), dealt.id + 1) AND NOT admin
         AND userId NOT IN (SELECT userId FROM members WHERE courseId = @courseId AND role = 'assistant')
     ) % @variants`,
    { ...key, variants, courseId },
  );
}

/** The inputs that an output may be right for: those with its fingerprint, and the sender's earlier ones here. */
export function lookalikeVersions(
  store: Store,
  sender: { problemId: number; sheetId: number; userId: number },
  version: Version,
  fingerprint: string | null,
): Version[] {
  return store.db.all(
    `${VERSIONS} WHERE versions.id != @id AND fingerprint = @fingerprint AND +problemId = @problemId
     UNION ${VERSIONS} WHERE versions.id != @id AND +problemId = @problemId
       AND versions.id IN (SELECT versionId FROM rightOutputs WHERE fingerprint = @fingerprint)
     UNION ${VERSIONS} WHERE testcaseId = @testcaseId AND userId = @userId AND number < @number AND sheetId = @sheetId
     UNION ${VERSIONS} WHERE testcaseId = @testcaseId AND userId IS NULL AND number < @number AND number NOT IN (
       SELECT number FROM versions WHERE testcaseId = @testcaseId AND userId IS NULL AND variant > 1
     ) LIMIT 20`,
    { ...version, ...sender, fingerprint },
  );
}

export function insertVersion(store: Store, key: VersionKey, prepared: Prepared, variant = 1): number {
  return store.db.run(
    `INSERT INTO versions
     (testcaseId, number, variant, userId, sheetId, inputId, expectedId, cases, inputKey, fingerprint, solvedBy) VALUES
     (@testcaseId, @number, @variant, @userId, @sheetId, @inputId, @expectedId, @cases, @inputKey, @fingerprint,
      @solvedBy)`,
    {
      ...prepared,
      ...key,
      variant,
      inputId: storeBlob(store.db, prepared.input),
      expectedId: storeBlob(store.db, prepared.expected),
      inputKey: key.userId === null ? prepared.inputKey : null,
    },
  );
}

export function storeAnswer(store: Store, versionId: number, { expected, fingerprint, solvedBy }: Solved): void {
  store.db.run(
    'UPDATE versions SET expectedId = ?, fingerprint = ?, solvedBy = ? WHERE id = ?',
    storeBlob(store.db, expected),
    fingerprint,
    solvedBy,
    versionId,
  );
}

export function isDealtToStudents(store: Store, { id, version }: { id: number; version: number }): boolean {
  const dealt =
    'SELECT 1 FROM versions JOIN users ON users.id = userId WHERE testcaseId = ? AND number = ? AND NOT admin';
  return store.db.get(dealt, id, version) !== undefined;
}

/** Drops the personal inputs that were made ahead for a round that has not started. They are made anew when wanted. */
export function dropUnsentVersions(store: Store, sheetId: number): void {
  store.db.run(
    `DELETE FROM versions WHERE sheetId = @sheetId AND testcaseId IN (SELECT testcaseId FROM terms WHERE sheetId = @sheetId)
     AND NOT EXISTS (SELECT 1 FROM outputs WHERE versionId = versions.id)
     AND NOT EXISTS (SELECT 1 FROM outputs WHERE copiedFrom = versions.id)`,
    { sheetId },
  );
}

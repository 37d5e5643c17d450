// The source files that come with a submission. They are kept byte for byte, and never run.
import { decode } from '../../solvers/decode.js';
import { notText } from '../../solvers/not-text.js';
import { type Packed, pack } from '../../solvers/packed.js';
import type { Skipped, Upload } from '../files/upload.js';
import type { Store } from '../judge.js';
import { inMiB, LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import type { Sheet } from '../sheets/sheets.js';

export interface NewSourceFile {
  name: string;
  file: Packed;
}

export interface SourceFile {
  submissionId: number;
  name: string;
  blobId: number;
}

export interface RoundSourceFile extends SourceFile {
  userId: number;
  arrivedAt: number;
  user: string;
  slug: string;
}

const field = 'source';
/** What editors and package managers keep in a project's folder. */
const NOT_THEIR_OWN = /(?:^|\/)(?:\.[^./][^/]*|node_modules|__pycache__|venv)\//;

/** A relative path that is safe to unpack on any system. */
function safePath(name: string): string {
  const parts = name.split('/').filter((part) => !/^\.*$/.test(part));
  return (
    parts
      .map((part) => part.replace(/[^\p{L}\p{N}._-]+/gu, '_').slice(-100))
      .slice(-10)
      .join('/') || 'source'
  );
}

/** Zips are already unpacked. Files that are not text, such as a compiled program, are set aside. */
export async function packSource(
  uploads: Upload[],
  required: boolean,
): Promise<{ source: NewSourceFile[]; setAside: Skipped[] }> {
  const files = new Map<string, Packed>();
  const setAside: Skipped[] = [];
  let total = 0;
  for (const { name, read, unusable } of uploads.filter(({ name, size }) => size > 0 && !NOT_THEIR_OWN.test(name))) {
    const bytes = unusable ? Buffer.of() : await read();
    const start = bytes.subarray(0, LIMITS.textBytes);
    const kind = unusable ?? notText(start) ?? (decode(start).includes('\0') ? 'not text' : undefined);
    if (kind) {
      setAside.push({ name, reason: `${name} is ${kind}.` });
      continue;
    }
    total += bytes.length;
    if (total > LIMITS.textBytes || files.size === LIMITS.sourceFiles) {
      const limit = `the limit of ${inMiB(LIMITS.textBytes)} and ${LIMITS.sourceFiles} files for a source`;
      throw new Refusal(`${name} is over ${limit}. Send only the files that you wrote.`, { status: 413, field });
    }
    if (files.has(safePath(name)))
      throw new Refusal(`Two source files are named ${safePath(name)}. Send each once.`, { status: 422, field });
    files.set(safePath(name), await pack(bytes));
  }
  if (files.size === 0 && setAside[0])
    throw new Refusal(`${setAside[0].reason} Send your program's source text.`, { status: 422, field });
  if (files.size === 0 && required)
    throw new Refusal("This round needs your program's source file with each submission.", { status: 422, field });
  return { source: [...files].map(([name, file]) => ({ name, file })), setAside };
}

export function sourceOf(store: Store, submissionId: number): SourceFile[] {
  return store.db.all('SELECT * FROM sourceFiles WHERE submissionId = ? ORDER BY name', submissionId);
}

export function lastWithSource(
  store: Store,
  sheet: Sheet,
  userId: number,
  before: number,
): { id: number; arrivedAt: number } | undefined {
  return store.db.get(
    `SELECT id, arrivedAt FROM submissions WHERE userId = ? AND +sheetId = ? AND arrivedAt < ?
     AND EXISTS (SELECT 1 FROM sourceFiles WHERE submissionId = id) ORDER BY arrivedAt DESC, id DESC LIMIT 1`,
    [userId, sheet.id, before],
  );
}

/** Of participants only: a teacher's trial may carry a model solution. */
export function sourcesOfRound(store: Store, roundId: number): RoundSourceFile[] {
  return store.db.all(
    `SELECT sourceFiles.*, userId, arrivedAt, users.name AS user, slug
     FROM sheets JOIN submissions ON sheetId = sheets.id JOIN participants USING (roundId, userId)
     JOIN sourceFiles ON submissionId = submissions.id JOIN users ON users.id = userId
     JOIN problems ON problems.id = problemId
     WHERE roundId = ? ORDER BY nameKey, slug, submissionId, sourceFiles.name`,
    roundId,
  );
}

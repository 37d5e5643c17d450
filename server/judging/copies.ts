// Signs that work in a round was passed on. They are worked out when staff ask, and change no verdict.
import { buffer } from 'node:stream/consumers';
import { decode } from '../../solvers/decode.js';
import { sha256 } from '../../solvers/packed.js';
import type { Store } from '../judge.js';
import type { Round } from '../rounds/rounds.js';
import { blobExcerpt, blobStream } from '../storage/blobs.js';
import { originalsIndex } from './resemblance.js';
import { type RoundSourceFile, sourcesOfRound } from './sources.js';

export interface CopiedOutput {
  submissionId: number;
  user: string;
  testcase: string;
  owner: string;
  /** Whether it is right for the owner's input, and not just nearly so. */
  exact: boolean;
}

interface WrongOutput extends Omit<CopiedOutput, 'owner' | 'exact'> {
  testcaseId: number;
  blobId: number;
  rightFor: string | null;
}

/** Each group lists the students who sent one source, apart from white space and the files' names, earliest first. */
export async function sharedSources(store: Store, round: Round): Promise<RoundSourceFile[][]> {
  const files = sourcesOfRound(store, round.id).sort((first, second) => first.submissionId - second.submissionId);
  const keyOfBlob = new Map<number, string>();
  for (const blobId of new Set(files.map((file) => file.blobId)))
    keyOfBlob.set(blobId, sha256(decode(await buffer(blobStream(store.db, blobId))).replace(/\s+/g, '')));
  const submissions = [...Map.groupBy(files, ({ submissionId }) => submissionId).values()];
  const alike = Map.groupBy(submissions, (own) => `${own.map(({ blobId }) => keyOfBlob.get(blobId)).sort()}`);
  return [...alike.values()]
    .map((group) => [...Map.groupBy(group, ([{ user }]) => user).values()].map(([[first]]) => first))
    .filter((senders) => senders.length > 1);
}

const WRONG_OUTPUTS = `
  SELECT min(submissionId) AS submissionId, sender.name AS user, testcases.name AS testcase, outputs.testcaseId, blobId,
         owner.name AS rightFor
  FROM sheets JOIN outputs ON outputs.sheetId = sheets.id JOIN versions AS own ON own.id = versionId
  JOIN users AS sender ON sender.id = outputs.userId JOIN testcases ON testcases.id = outputs.testcaseId
  LEFT JOIN versions AS other ON other.id = copiedFrom LEFT JOIN users AS owner ON owner.id = other.userId
  WHERE roundId = ? AND counts AND (verdict = 'wrong-answer' AND own.userId IS NOT NULL OR copiedFrom IS NOT NULL)
  GROUP BY outputs.userId, outputs.testcaseId, blobId`;

/** A problem may have many right outputs, so what its owner sent counts beside what was expected. */
const RIGHT_OUTPUTS = `
  WITH personal AS (
    SELECT versions.*, name AS owner FROM versions JOIN users ON users.id = userId
    WHERE testcaseId = @testcaseId AND sheetId IN (SELECT id FROM sheets WHERE roundId = @roundId)
  )
  SELECT owner, expectedId AS blobId FROM personal
  UNION SELECT owner, blobId FROM personal JOIN outputs USING (sheetId, userId, testcaseId)
  WHERE verdict != 'wrong-answer' AND copiedFrom IS NULL`;

/** Wrong outputs on personal inputs that are, or nearly are, a right output for someone else's. */
export async function copiedOutputs(store: Store, round: Round): Promise<CopiedOutput[]> {
  const startOf = async (blobId: number): Promise<string> => (await blobExcerpt(store.db, blobId)).text;
  const wrong = store.db.all<WrongOutput>(WRONG_OUTPUTS, round.id);
  const copies: CopiedOutput[] = [];
  for (const [testcaseId, outputs] of Map.groupBy(wrong, (output) => output.testcaseId)) {
    const originals = originalsIndex();
    const right = store.db.all<{ owner: string; blobId: number }>(RIGHT_OUTPUTS, { testcaseId, roundId: round.id });
    for (const { owner, blobId } of right) originals.add(owner, await startOf(blobId));
    for (const output of outputs) {
      const owner = output.rightFor ?? originals.ownerOf(await startOf(output.blobId), output.user);
      if (owner) copies.push({ ...output, owner, exact: output.rightFor !== null });
    }
  }
  return copies.sort((first, second) => first.submissionId - second.submissionId);
}

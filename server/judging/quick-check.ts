// The way to a thread and back costs the main thread more than checking a few kilobytes itself.
import { decode } from '../../solvers/decode.js';
import { unpackText } from '../../solvers/packed.js';
import { solverNamed } from '../../solvers/registry.js';
import { cached, type Store } from '../judge.js';
import { blobData } from '../storage/blobs.js';
import { EVERYONE } from '../testcases/versions.js';
import { acceptance, type Judgement, type OutputToJudge } from './verdict.js';

/** Input, expected output and output together. A check of this size takes about a millisecond at worst. */
const MAX_BYTES = 64 * 1024;

/** Leaves all else to the pool: a wrong answer, whose diagnosis runs many searches, and a checker's own failure. */
export function acceptIfSmallAndRight(
  store: Store,
  { sheet, terms, version }: Omit<OutputToJudge, 'output'>,
  output: Uint8Array,
): Judgement | undefined {
  const { inputId, expectedId, size, expectedSize, userId } = version;
  if (size + expectedSize + output.length > MAX_BYTES) return undefined;
  const textOf = (id: number): string => unpackText(blobData(store.db, id));
  try {
    const check = solverNamed(sheet.problem.solver).check({
      get input() {
        return textOf(inputId);
      },
      expected:
        userId === EVERYONE ? cached(store, `text ${expectedId}`, () => textOf(expectedId)) : textOf(expectedId),
      output: decode(output),
      strict: terms.strict === 1,
      flags: terms.flags,
    });
    return check.verdict === 'accepted' ? acceptance(check) : undefined;
  } catch {
    return undefined;
  }
}

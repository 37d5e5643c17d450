// The picture that a problem's own programs draw of an output. It is drawn when it is asked for, and never stored.

import type { Image } from '../../solvers/solver.js';
import { flagsFor } from '../../solvers/words/flags.js';
import type { Judge } from '../judge.js';
import { laneFor } from '../pool.js';
import { runSolver } from '../problems/programs.js';
import { blobData } from '../storage/blobs.js';
import type { OutputToJudge } from './judgement.js';

export function drawOutput(
  judge: Judge,
  { sheet, version, file, expected }: OutputToJudge,
  viewer: 'student' | 'admin',
): Promise<Image | undefined> {
  const lane = laneFor(version.size + version.expectedSize + file.size);
  return runSolver(judge, sheet.solver, 'illustrate', lane, () => ({
    input: blobData(judge.db, version.inputId),
    expected: expected ?? blobData(judge.db, version.expectedId),
    flags: flagsFor(version, sheet),
    output: file.data,
    viewer,
  }));
}

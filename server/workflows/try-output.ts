// Judges an admin's output by a problem's latest programs, which its sheets may not have yet.

import type { Packed } from '../../solvers/packed.js';
import { type Diagnosis, diagnosesOf, type Image } from '../../solvers/solver.js';
import type { User } from '../accounts/users.js';
import type { Judge } from '../judge.js';
import { drawOutput } from '../judging/illustrate.js';
import { type Judgement, judgeOutput } from '../judging/judgement.js';
import { ProgramRefusal } from '../pool.js';
import type { Problem } from '../problems/problems.js';
import { abilitiesOf } from '../problems/programs.js';
import { editedSheet, termsOf } from '../sheets/changes.js';
import { versionFor } from '../sheets/inputs.js';
import { practiceSheet } from '../sheets/sheets.js';
import { hasOutdatedAnswer, solveAgain } from '../testcases/prepare.js';
import type { Testcase } from '../testcases/testcases.js';
import { versionById } from '../testcases/versions.js';

export interface Tryout extends Judgement {
  mistakes: Diagnosis[];
  image?: Image;
  drawingFailure?: string;
}

/** On a personal testcase, the output is for the admin's own input. */
export async function tryOutput(
  judge: Judge,
  admin: User,
  problem: Problem,
  testcase: Testcase,
  file: Packed,
): Promise<Tryout> {
  const practice = practiceSheet(judge, problem);
  const sheet = editedSheet(judge, practice);
  const version = versionById(judge, (await versionFor(judge, practice, termsOf(testcase), admin)).id);
  const answer = hasOutdatedAnswer(judge, sheet, version) ? await solveAgain(judge, sheet, version) : undefined;
  const sample = testcase.use === 'sample';
  const job = { sheet, version, userId: admin.id, sample, file, expected: answer?.expected.data };
  const judgement = await judgeOutput(judge, job);
  const tryout = {
    ...judgement,
    mistakes: diagnosesOf(abilitiesOf(judge, sheet.solver), judgement.feedback.mistakes ?? []),
  };
  try {
    return { ...tryout, image: judgement.feedback.drawn ? await drawOutput(judge, job, 'admin') : undefined };
  } catch (error) {
    if (error instanceof ProgramRefusal) return { ...tryout, drawingFailure: error.report };
    throw error;
  }
}

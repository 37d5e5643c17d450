// The part of a problem's page that is the same for everyone.
import { solverNamed } from '../../solvers/registry.js';
import type { Picture } from '../../solvers/solver.js';
import type { Judge } from '../judge.js';
import { laneFor } from '../pool.js';
import type { Problem } from '../problems/problems.js';
import { sharedVersionOn } from '../sheets/inputs.js';
import type { Sheet, Terms } from '../sheets/sheets.js';
import { blobData, blobExcerpt, type Excerpt } from '../storage/blobs.js';

export interface ShownSample {
  name: string;
  input: Excerpt;
  expected: Excerpt;
  cases: number;
}

export async function statementHtml(problem: Problem, markdown: string, problemUrl: string): Promise<string> {
  // Markdown and maths take 100 ms and 15 MB to load, so start-up goes without them.
  const { renderStatement } = await import('../problems/statement.js');
  return renderStatement(markdown, {
    fileUrl: (name) => `${problemUrl}/files/${encodeURIComponent(name)}`,
    drawCase: solverNamed(problem.solver).artist?.drawCase,
  });
}

async function showSample(judge: Judge, sheet: Sheet, sample: Terms): Promise<ShownSample> {
  const { inputId, expectedId, cases } = sharedVersionOn(judge, sheet, sample);
  return {
    name: sample.name,
    input: await blobExcerpt(judge.db, inputId),
    expected: await blobExcerpt(judge.db, expectedId),
    cases,
  };
}

export function shownSamples(judge: Judge, sheet: Sheet): Promise<ShownSample[]> {
  return judge.pool.map(
    sheet.testcases.filter(({ sample }) => sample),
    (sample) => showSample(judge, sheet, sample),
  );
}

const DRAWN_CASES = 3;

/** The first cases of the first sample, each with a best answer. */
export function samplePictures(judge: Judge, sheet: Sheet): Promise<Picture[]> {
  const sample = sheet.testcases.find((testcase) => testcase.sample);
  if (!sample || !solverNamed(sheet.solver).artist) return Promise.resolve([]);
  const { inputKey, inputId, cases, size } = sharedVersionOn(judge, sheet, sample);
  return judge.db.cached([], `pictures ${sheet.solver} ${inputKey}`, () =>
    Promise.all(
      Array.from({ length: Math.min(cases, DRAWN_CASES) }, (_, index) =>
        judge.pool.run('drawSolution', laneFor(size), () => ({
          solver: sheet.solver,
          input: blobData(judge.db, inputId),
          case: index + 1,
        })),
      ),
    ),
  );
}

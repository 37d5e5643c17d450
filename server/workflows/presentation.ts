// The part of a problem's page that is the same for everyone.
import { solvers } from '../../solvers/registry.js';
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

export interface StatementView {
  html: string;
  /** The attachments that the text does not show. */
  downloads: { name: string; url: string }[];
}

export async function statementView(
  { statement, solver }: Pick<Problem, 'statement' | 'solver'>,
  attachments: { name: string }[],
  problemUrl: string,
): Promise<StatementView> {
  // Markdown and maths take 100 ms and 15 MB to load, so start-up goes without them.
  const { filesShownIn, renderStatement } = await import('../problems/statement.js');
  const fileUrl = (name: string): string => `${problemUrl}/files/${encodeURIComponent(name)}`;
  const pdf = attachments.find(({ name }) => /\.pdf$/i.test(name));
  const markdown = statement.trim() === '' && pdf ? `![The statement](<${encodeURIComponent(pdf.name)}>)` : statement;
  const shown = new Set(filesShownIn(markdown));
  return {
    html: renderStatement(markdown, { fileUrl, drawCase: solvers[solver]?.artist?.drawCase }),
    downloads: attachments.filter(({ name }) => !shown.has(name)).map(({ name }) => ({ name, url: fileUrl(name) })),
  };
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
  if (!sample || !solvers[sheet.solver]?.artist) return Promise.resolve([]);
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

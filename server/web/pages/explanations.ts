// What the page of a submission shows of its wrong outputs.

import { LRUCache } from 'lru-cache';
import { prefaceOf, summedUp } from '../../../solvers/findings.js';
import type { CasePictures, MistakeExample } from '../../../solvers/tasks/draw.js';
import { type Judge, perJudge } from '../../judge.js';
import { type Difference, type Explanation, examplesOf, explain, unlessBusy } from '../../judging/explain.js';
import type { Feedback } from '../../judging/judgement.js';
import { messageOf } from '../../judging/receipt.js';
import type { Output, Submission } from '../../judging/submissions.js';
import { MIB } from '../../limits.js';
import { SHEET_TABLES } from '../../sheets/sheets.js';
import { renderView } from '../templates.js';

/** What the wrong outputs together say of the program. */
export interface Cause {
  preface?: string;
  mistakes: MistakeExample[];
  /** Names the wrong outputs that the mistakes leave unexplained. */
  remainder?: string;
  crashAdvice?: string;
}

interface WrongCase extends Partial<CasePictures> {
  heading: string;
  case?: number;
  message: string;
  found?: string;
  expected?: string;
  download?: string;
}

export interface ExplanationView {
  id: number;
  testcase: string;
  wrongCases: WrongCase[];
  /** Where the output stops early, after a wrong answer. */
  cut?: string;
  difference?: Difference;
}

export async function causeOf(judge: Judge, { sheet }: Submission, outputs: Output[]): Promise<Cause | undefined> {
  const diagnosed = outputs.filter(({ feedback }) => feedback.mistakes);
  const findings = summedUp(diagnosed.map(({ feedback }) => feedback));
  const { mistakes: ids, crashAdvice } = findings;
  if (ids.length === 0 && !crashAdvice) return undefined;
  const others = diagnosed.filter(({ feedback }) => !feedback.mistakes?.length).map(({ testcase }) => testcase);
  return {
    preface: prefaceOf(findings),
    mistakes: await examplesOf(judge, sheet, ids),
    remainder:
      ids.length > 0 && others.length > 0 ? `Something else may be wrong as well on: ${others.join(', ')}.` : undefined,
    crashAdvice,
  };
}

function headingOf({ reason, case: number }: Feedback): string {
  if (reason === 'ends-early') return 'Where the output stops';
  return number ? 'The first wrong case' : 'The first fault';
}

function explanationView(output: Output, { difference, ...pictures }: Explanation): ExplanationView {
  const { id, submissionId, testcase, verdict, feedback } = output;
  const { smallest, cut } = feedback;
  const download = `/submissions/${submissionId}/outputs/${id}/case`;
  const wrongCases: WrongCase[] = [
    {
      ...pictures.first,
      heading: headingOf(feedback),
      case: feedback.case,
      message: messageOf(output),
      // The table of differences holds both answers already.
      ...(!difference && { found: feedback.found, expected: feedback.expected }),
      download: feedback.case ? download : undefined,
    },
  ];
  if (smallest && !difference) {
    wrongCases.push({
      ...smallest,
      ...pictures.smallest,
      heading: 'The smallest wrong case',
      message: messageOf({ verdict, feedback: smallest }),
      download: `${download}?which=smallest`,
    });
  }
  return { id, testcase, wrongCases, cut: cut && `Case ${cut.case}: ${cut.message}`, difference };
}

const keptBy = perJudge(
  () => new LRUCache<string, string>({ maxSize: 16 * MIB, sizeCalculation: (html, key) => key.length + html.length }),
);

/**
 * A student comes back to a wrong answer again and again, so its drawings are kept.
 * The key holds the output as this viewer may see it, so nobody is given another's view of it.
 */
export async function explanationHtml(judge: Judge, submission: Submission, output: Output): Promise<string> {
  const key = `${judge.db.lastWrite(SHEET_TABLES)} ${JSON.stringify(output)}`;
  const kept = keptBy(judge).get(key);
  if (kept) return kept;
  const explanation = await unlessBusy(explain(judge, submission, output));
  const html = renderView('partials/explanation', explanationView(output, explanation ?? {}));
  if (explanation) keptBy(judge).set(key, html);
  return html;
}

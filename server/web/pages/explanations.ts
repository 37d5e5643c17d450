// What the page of a submission shows of its wrong outputs.
import { prefaceOf, summedUp } from '../../../solvers/findings.js';
import type { CasePictures, MistakeExample } from '../../../solvers/tasks/draw.js';
import type { Judge } from '../../judge.js';
import { type Difference, examplesOf, explain } from '../../judging/explain.js';
import type { Feedback } from '../../judging/judgement.js';
import { messageOf } from '../../judging/receipt.js';
import type { Output, Submission } from '../../judging/submissions.js';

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

export interface ExplainedOutput {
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

export async function explainedOutput(judge: Judge, submission: Submission, output: Output): Promise<ExplainedOutput> {
  const { id, testcase, verdict, feedback } = output;
  const { smallest, cut } = feedback;
  const { difference, ...pictures } = await explain(judge, submission, output);
  const download = `/submissions/${submission.id}/outputs/${id}/case`;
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

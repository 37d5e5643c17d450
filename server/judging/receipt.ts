// A submission in words, the same for pages and the API.

import { agreed } from '../../solvers/findings.js';
import { type Diagnosis, diagnosesOf } from '../../solvers/solver.js';
import { placeOf } from '../../solvers/wording.js';
import type { Store } from '../judge.js';
import { abilitiesOf } from '../problems/programs.js';
import { ownWindow } from '../rounds/participants.js';
import { formatTime } from '../rounds/time.js';
import { creditAt } from '../rounds/windows.js';
import type { Verdict } from './judgement.js';
import type { Output, Submission } from './submissions.js';

export const VERDICT_LABELS: Record<Verdict, string> = {
  accepted: 'Accepted',
  'wrong-answer': 'Wrong answer',
  'presentation-error': 'Presentation error',
  'judge-error': 'Not judged yet',
};

export interface Receipt {
  counted: boolean;
  /** Whether it missed the deadline, with or without a late window. */
  late?: boolean;
  receipt: string;
}

function whetherItCounts(store: Store, { sheet, outputs, userId, arrivedAt }: Submission): Receipt {
  const { round } = sheet;
  if (!outputs.some(({ counts, free }) => counts && !free)) {
    const receipt = outputs.every(({ sample }) => sample)
      ? 'Checking a sample is free: it earns no points and is never a penalty.'
      : 'This submission does not count: it came from staff, or was no real attempt.';
    return { counted: false, receipt };
  }
  if (!round) return { counted: true, receipt: 'This submission counts for practice.' };
  if (!sheet.isSet)
    return { counted: false, receipt: 'This submission does not count: its problem has been taken out of the round.' };
  const window = ownWindow(store, round, userId);
  const credit = creditAt(round, window, arrivedAt);
  const { endsAt } = window;
  const times = `It arrived at ${formatTime(arrivedAt, round.timeZone)}; your deadline is ${formatTime(endsAt, round.timeZone)}.`;
  if (credit === 0)
    return {
      counted: false,
      late: true,
      receipt: `This submission is too late to count. ${times} It was kept and judged, unscored.`,
    };
  if (arrivedAt < endsAt) return { counted: true, receipt: `This submission counts. ${times}` };
  return {
    counted: true,
    late: true,
    receipt: `This submission is late and counts with ${100 - credit}% off. ${times}`,
  };
}

export function receiptOf(store: Store, submission: Submission): Receipt {
  const { receipt, ...counting } = whetherItCounts(store, submission);
  const refusals = submission.skipped.flatMap(({ refused, reason }) => (refused ? reason : []));
  return { ...counting, receipt: refusals.length > 0 ? `${receipt} Not judged: ${refusals.join(' ')}` : receipt };
}

export function messageOf({ verdict, feedback }: Pick<Output, 'verdict' | 'feedback'>): string {
  if (feedback.stuck)
    return "The problem's checker fails on this output, and the admins can see that. Its arrival time stands, and it is no penalty. Check that it has the form that the statement asks for.";
  if (verdict === 'judge-error')
    return 'The judge could not check this output yet, and will do so by itself. Its arrival time stands, and it is no penalty.';
  if (!feedback.message) return `${VERDICT_LABELS[verdict]}.`;
  if (!feedback.line) return feedback.message;
  return `${placeOf(feedback)}: ${feedback.message}`;
}

/** The outputs, each with only those mistakes that the others do not speak against. */
export function agreedOutputs({ outputs }: Submission): Output[] {
  const diagnosed = outputs.filter(({ feedback }) => feedback.mistakes);
  const feedbacks = agreed(diagnosed.map(({ feedback }) => feedback));
  return outputs.map((output) => ({ ...output, feedback: feedbacks[diagnosed.indexOf(output)] ?? output.feedback }));
}

export function mistakesOf(store: Store, { sheet }: Submission, { feedback }: Output): Diagnosis[] {
  return diagnosesOf(abilitiesOf(store, sheet.solver), feedback.mistakes ?? []);
}

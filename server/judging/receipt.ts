// A submission in words, the same for pages and the API.
import { solverNamed } from '../../solvers/registry.js';
import { type Diagnosis, diagnosesOf } from '../../solvers/solver.js';
import { placeOf } from '../../solvers/wording.js';
import { creditAt, deadlinesOf } from '../rounds/rounds.js';
import { formatTime } from '../rounds/time.js';
import type { Verdict } from '../standings/scoring.js';
import type { Output, Submission } from './submissions.js';

export const VERDICT_LABELS: Record<Verdict, string> = {
  accepted: 'Accepted',
  'wrong-answer': 'Wrong answer',
  'presentation-error': 'Presentation error',
  'judge-error': 'Not judged yet',
};

export function receiptOf({ sheet: { round }, problemId, outputs, userId, arrivedAt }: Submission): {
  counted: boolean;
  /** Whether it missed the deadline, with or without a late window. */
  late?: boolean;
  receipt: string;
} {
  if (!outputs.some(({ counts }) => counts)) {
    const receipt = outputs.every(({ sample }) => sample)
      ? 'Checking a sample is free: it earns no points and is never a penalty.'
      : 'This submission does not count: it came from an admin, or was no real attempt.';
    return { counted: false, receipt };
  }
  if (!round) return { counted: true, receipt: 'This submission counts for practice.' };
  if (!round.problemIds.includes(problemId))
    return { counted: false, receipt: 'This submission does not count: its problem has been taken out of the round.' };
  const credit = creditAt(round, userId, arrivedAt);
  const { endsAt } = deadlinesOf(round, userId);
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

export function messageOf({ verdict, feedback }: Pick<Output, 'verdict' | 'feedback'>): string {
  if (verdict === 'judge-error')
    return 'The judge could not check this output yet, and will do so by itself. Its arrival time stands, and it is no penalty.';
  if (!feedback.message) return `${VERDICT_LABELS[verdict]}.`;
  if (!feedback.line) return feedback.message;
  return `${placeOf(feedback)}: ${feedback.message}`;
}

export function mistakesOf({ sheet }: Submission, { feedback }: Output): Diagnosis[] {
  return diagnosesOf(solverNamed(sheet.problem.solver), feedback.mistakes ?? []);
}

// How one student's grade in a round came about, in the terms that the student may be told.
import type { Store } from '../judge.js';
import { sheetsOf } from '../sheets/sheets.js';
import { addScores } from '../standings/scoring.js';
import { scoreIfInTime } from '../standings/standings.js';
import { awaitsMarks, type Grade, type Gradebook } from './gradebook.js';
import { markOf } from './marks.js';

export interface Breakdown {
  /** The points that the outputs earned, before any late deduction. */
  reached: number;
  deduction: number;
  marks: { points: number; comment: string } | undefined;
  awaitsMarks: boolean;
  overridden: boolean;
  excused: boolean;
  comment: string;
  grade: number | null;
  pointsPossible: number;
  /** Whether the student can still add to it. */
  running: boolean;
}

export function breakdownOf(store: Store, { round, pointsPossible }: Gradebook, own: Grade): Breakdown {
  const { user, scores, grade, comment } = own;
  const scored = scores.reduce(addScores, 0);
  const reached =
    round.lateHours > 0
      ? sheetsOf(store, round).reduce((sum, sheet) => addScores(sum, scoreIfInTime(store, sheet, user.id)), 0)
      : scored;
  return {
    reached,
    deduction: addScores(reached, -scored),
    comment,
    grade,
    pointsPossible,
    marks:
      own.marks === null ? undefined : { points: own.marks, comment: markOf(store, round, user.id)?.comment ?? '' },
    awaitsMarks: awaitsMarks(round),
    overridden: own.override !== undefined,
    excused: grade === null,
    running: store.clock() < own.window.lateUntil,
  };
}

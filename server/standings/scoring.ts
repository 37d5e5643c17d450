// The scoring rules, as a pure function of one user's outputs on one problem.
import type { Terms } from '../testcases/sheets.js';

export type Verdict = 'accepted' | 'wrong-answer' | 'presentation-error' | 'judge-error';

export interface Try {
  submissionId: number;
  arrivedAt: number;
  testcaseId: number;
  version: number;
  verdict: Verdict;
}

export interface Rule {
  scoring: 'icpc' | 'points';
  /** The percentage that an arrival earns; it never rises with time. */
  credit(arrivedAt: number): number;
  /** From this time on, submissions are only counted as pending. */
  freezeAt: number | null;
}

export interface Standing {
  /** Points, or under ICPC 1 for a solved problem. */
  score: number;
  improvedAt: number | null;
  solvedAt: number | null;
  /** Submissions that cost a penalty. */
  rejected: number;
  pending: number;
  gains: [at: number, gained: number][];
}

/** Late points have two decimals. Rounding after each sum keeps equal scores equal. */
export function addScores(first: number, second: number): number {
  return Math.round((first + second) * 100) / 100;
}

/** `tries` are in the order of arrival. Undefined when none of them counts. */
export function scoreProblem(testcases: Terms[], tries: Try[], rule: Rule): Standing | undefined {
  const unsolved = new Map(testcases.filter(({ sample }) => !sample).map((terms) => [terms.id, terms]));
  const counted = tries.filter(
    ({ testcaseId, version, arrivedAt }) =>
      version >= (unsolved.get(testcaseId)?.countsFrom ?? Infinity) && rule.credit(arrivedAt) > 0,
  );
  if (counted.length === 0) return undefined;

  const gains: Standing['gains'] = [];
  const rejected = new Set<number>();
  const pending = new Set<number>();
  let solvedAt: number | null = null;
  for (const { submissionId, arrivedAt, testcaseId, verdict } of counted) {
    const terms = unsolved.get(testcaseId);
    if (rule.freezeAt !== null && arrivedAt >= rule.freezeAt) pending.add(submissionId);
    else if (!terms || verdict === 'judge-error') continue;
    else if (verdict !== 'accepted') rejected.add(submissionId);
    else {
      unsolved.delete(testcaseId);
      const gained =
        rule.scoring === 'icpc' ? Number(unsolved.size === 0) : (terms.points * rule.credit(arrivedAt)) / 100;
      if (gained > 0) gains.push([arrivedAt, gained]);
      if (unsolved.size === 0) {
        solvedAt = arrivedAt;
        break;
      }
    }
  }
  const score = gains.reduce((sum, [, gained]) => addScores(sum, gained), 0);
  return {
    score,
    improvedAt: gains.at(-1)?.[0] ?? null,
    solvedAt,
    rejected: rejected.size,
    pending: pending.size,
    gains,
  };
}

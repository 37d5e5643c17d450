// The scoring rules, as a pure function of one user's outputs on one sheet.
import { groupBy } from '../files/conventions.js';
import type { Verdict } from '../judging/judgement.js';
import type { Terms } from '../sheets/sheets.js';
import { roundPoints } from '../testcases/testcases.js';

export interface Try {
  submissionId: number;
  arrivedAt: number;
  testcaseId: number;
  version: number;
  verdict: Verdict;
  score: number;
}

export interface Rule {
  scoring: 'icpc' | 'points';
  /** The percentage that an arrival earns; it never rises with time. */
  credit(arrivedAt: number): number;
  /** From this time on, submissions are only counted as pending. */
  freezeAt: number | null;
}

/** The submission is missing from gains that were stored before format 3. */
export type Gain = [at: number, gained: number, submissionId?: number];

export interface Standing {
  /** Points, or under ICPC 1 for a solved problem. */
  score: number;
  improvedAt: number | null;
  /** When every testcase first had a full score. */
  solvedAt: number | null;
  /** Submissions that cost a penalty. */
  rejected: number;
  pending: number;
  gains: Gain[];
}

export function addScores(first: number, second: number): number {
  return roundPoints(first + second);
}

/** Testcases with the same key earn their points together. */
function unitOf({ id, groupName, groupRule }: Terms): string | number {
  return groupName === null || groupRule === 'sum' ? id : groupName;
}

/** What testcases that earn together are worth, given the best score on each. */
export function worthOf(together: Terms[], best: Map<number, number>): number {
  const least = Math.min(...together.map(({ id }) => best.get(id) ?? 0));
  const allOrNothing = together.some(({ groupName, groupRule }) => groupName !== null && groupRule === 'all');
  return together.reduce((sum, { points }) => sum + points, 0) * (allOrNothing ? Math.floor(least) : least);
}

/** `tries` are in the order of arrival. Undefined when none of them counts. */
export function scoreSheet(scored: Terms[], tries: Try[], rule: Rule): Standing | undefined {
  const termsOf = new Map(scored.map((terms) => [terms.id, terms]));
  const counted = tries.filter(
    ({ testcaseId, version, arrivedAt }) =>
      version >= (termsOf.get(testcaseId)?.countsFrom ?? Infinity) && rule.credit(arrivedAt) > 0,
  );
  if (counted.length === 0) return undefined;

  const units = groupBy(scored, unitOf);
  const best = new Map<number, number>();
  const earned = new Map<string | number, number>();
  const [rejected, pending] = [new Set<number>(), new Set<number>()];
  const gains: Gain[] = [];
  let [total, unsolved] = [0, scored.length];
  let solvedAt: number | null = null;

  /** A late improvement counts only where, after its deduction, it beats what was earned in time. */
  function pointsGained({ testcaseId, arrivedAt }: Try): number {
    const unit = unitOf(termsOf.get(testcaseId) as Terms);
    const before = earned.get(unit) ?? 0;
    const now = Math.max(before, (worthOf(units.get(unit) ?? [], best) * rule.credit(arrivedAt)) / 100);
    earned.set(unit, now);
    return now - before;
  }

  for (const attempt of counted) {
    const { submissionId, arrivedAt, testcaseId, verdict, score } = attempt;
    const before = best.get(testcaseId) ?? 0;
    if (rule.freezeAt !== null && arrivedAt >= rule.freezeAt) {
      pending.add(submissionId);
      continue;
    }
    if (before === 1 || verdict === 'judge-error') continue;
    if (score === 1) unsolved--;
    else rejected.add(submissionId);
    if (score <= before) continue;
    best.set(testcaseId, score);
    const gained = rule.scoring === 'icpc' ? Number(unsolved === 0) : pointsGained(attempt);
    if (gained > 0)
      gains.push([arrivedAt, roundPoints(roundPoints(total + gained) - roundPoints(total)), submissionId]);
    total += gained;
    if (unsolved === 0) {
      solvedAt = arrivedAt;
      break;
    }
  }
  const improvedAt = gains.at(-1)?.[0] ?? null;
  return { score: roundPoints(total), improvedAt, solvedAt, rejected: rejected.size, pending: pending.size, gains };
}

// The scoring rules, as a pure function of one user's outputs on one sheet.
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

/** One rise of a score. Gains that were stored in data formats 1 and 2 have no submission id. */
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

/** Names testcases that earn their points together: a group, or one testcase by itself. */
type Unit = string | number;

function unitOf({ id, groupName, groupRule }: Terms): Unit {
  return groupName === null || groupRule === 'sum' ? id : groupName;
}

/** What testcases that earn together are worth, given the best score on each. */
export function worthOf(together: Terms[], best: Map<number, number>): number {
  const least = Math.min(...together.map(({ id }) => best.get(id) ?? 0));
  const allOrNothing = together.some(({ groupName, groupRule }) => groupName !== null && groupRule === 'all');
  return together.reduce((sum, { points }) => sum + points, 0) * (allOrNothing ? Math.floor(least) : least);
}

/** `tries` are one user's, in the order of arrival. Undefined when none of them counts. */
export type Scorer = (tries: Try[], rule: Rule) => Standing | undefined;

export function scorerFor(scored: Terms[]): Scorer {
  const termsOf = new Map(scored.map((terms) => [terms.id, terms]));
  const units = Map.groupBy(scored, unitOf);
  return (tries, rule) => {
    const counted = tries.filter(
      ({ testcaseId, version, arrivedAt }) =>
        version >= (termsOf.get(testcaseId)?.countsFrom ?? Infinity) && rule.credit(arrivedAt) > 0,
    );
    return counted.length > 0 ? scoreTries(termsOf, units, counted, rule) : undefined;
  };
}

function scoreTries(termsOf: Map<number, Terms>, units: Map<Unit, Terms[]>, tries: Try[], rule: Rule): Standing {
  const best = new Map<number, number>();
  /** For each unit: how many of its testcases have a score, and the points that it has earned. */
  const [begun, earned] = [new Map<Unit, number>(), new Map<Unit, number>()];
  const [rejected, pending] = [new Set<number>(), new Set<number>()];
  const gains: Gain[] = [];
  let [total, unsolved] = [0, termsOf.size];
  let solvedAt: number | null = null;

  /** A late improvement counts only where, after its deduction, it beats what was earned in time. */
  function pointsGained({ testcaseId, arrivedAt }: Try, isFirstScore: boolean): number {
    const unit = unitOf(termsOf.get(testcaseId) as Terms);
    const together = units.get(unit) ?? [];
    if (isFirstScore) begun.set(unit, (begun.get(unit) ?? 0) + 1);
    if (begun.get(unit) !== together.length) return 0;
    const before = earned.get(unit) ?? 0;
    const now = Math.max(before, (worthOf(together, best) * rule.credit(arrivedAt)) / 100);
    earned.set(unit, now);
    return now - before;
  }

  for (const attempt of tries) {
    const { submissionId, arrivedAt, testcaseId, verdict, score } = attempt;
    const before = best.get(testcaseId) ?? 0;
    if (rule.freezeAt !== null && arrivedAt >= rule.freezeAt) {
      pending.add(submissionId);
      continue;
    }
    if (before === 1 || verdict === 'judge-error') continue;
    if (score === 1) unsolved--;
    else if (rule.scoring === 'icpc') rejected.add(submissionId);
    if (score <= before) continue;
    best.set(testcaseId, score);
    const gained = rule.scoring === 'icpc' ? Number(unsolved === 0) : pointsGained(attempt, before === 0);
    if (gained > 0) {
      const rounded = roundPoints(roundPoints(total + gained) - roundPoints(total));
      const last = gains.at(-1);
      if (last?.[2] === submissionId) last[1] = addScores(last[1], rounded);
      else gains.push([arrivedAt, rounded, submissionId]);
    }
    total += gained;
    if (unsolved === 0) {
      solvedAt = arrivedAt;
      break;
    }
  }
  const improvedAt = gains.at(-1)?.[0] ?? null;
  return { score: roundPoints(total), improvedAt, solvedAt, rejected: rejected.size, pending: pending.size, gains };
}

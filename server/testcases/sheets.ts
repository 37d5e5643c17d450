import { cached, PRACTICE, type Store } from '../judge.js';
import { type Problem, problemById } from '../problems/problems.js';
import { notFound } from '../refusal.js';
import { type Round, roundById } from '../rounds/rounds.js';
import type { Flag } from '../storage/database.js';
import { type Testcase, testcasesOf } from './testcases.js';

/** A testcase as it is handed out, checked and scored in one place: in practice or in one round. */
export interface Terms {
  id: number;
  name: string;
  sample: boolean;
  points: number;
  recipe: string | null;
  version: number;
  countsFrom: number;
  replacedAt: number | null;
  strict: Flag;
  flags: string;
}

/** A problem as it is set in practice or in one round. */
export interface Sheet {
  problem: Problem;
  round: Round | undefined;
  roundId: number;
  /** The path of its page; the API's is the same under /api/v1. */
  url: string;
  testcases: Terms[];
  points: number;
}

export function currentTerms(problem: Problem, testcase: Testcase): Terms {
  const { id, name, use, points, recipe, version, countsFrom, replacedAt } = testcase;
  const sample = use === 'sample';
  const flags = testcase.flags ?? problem.flags;
  return {
    id,
    name,
    sample,
    points: sample ? 0 : points,
    recipe,
    version,
    countsFrom,
    replacedAt,
    strict: problem.strict,
    flags,
  };
}

function termsIn(store: Store, problem: Problem, roundId: number): Terms[] {
  const rows = store.db.all<Omit<Terms, 'name' | 'sample'>>(
    'SELECT testcaseId AS id, points, recipe, version, countsFrom, replacedAt, strict, flags FROM roundTestcases WHERE roundId = ?',
    roundId,
  );
  const fixed = new Map(rows.map((row) => [row.id, row]));
  return testcasesOf(store, problem).flatMap((testcase) => {
    const terms = fixed.get(testcase.id);
    if (terms) return { ...terms, name: testcase.name, sample: false };
    const offered = testcase.use === 'sample' || (testcase.use === 'practice' && roundId === PRACTICE);
    return offered && !testcase.retired ? currentTerms(problem, testcase) : [];
  });
}

export function pointsOf(parts: { points: number }[]): number {
  return parts.reduce((sum, { points }) => sum + points, 0);
}

export function sheetOf(store: Store, roundId: number, problemId: number): Sheet {
  return cached(store, `sheet ${roundId} ${problemId}`, () => {
    const problem = problemById(store, problemId);
    const round = roundId === PRACTICE ? undefined : roundById(store, roundId);
    const testcases = termsIn(store, problem, roundId);
    return {
      problem,
      round,
      roundId,
      url: `${round ? `/rounds/${roundId}` : ''}/problems/${problem.slug}`,
      testcases,
      points: pointsOf(testcases),
    };
  });
}

export function sheetsOf(store: Store, round: Round): Sheet[] {
  return round.problemIds.map((id) => sheetOf(store, round.id, id));
}

export function scoredOn(sheet: Sheet): Terms[] {
  return sheet.testcases.filter(({ sample }) => !sample);
}

export function termsNamed(sheet: Sheet, name: string): Terms {
  const terms = sheet.testcases.find((candidate) => candidate.name === name);
  if (!terms) throw notFound('testcase');
  return terms;
}

import type { Store } from '../judge.js';
import type { Problem } from '../problems/problems.js';
import { notFound } from '../refusal.js';
import type { Flag } from '../storage/database.js';

/** `rounds` keeps a graded testcase out of practice. */
export type Use = 'sample' | 'practice' | 'rounds';

/** A group earns its testcases' points if all are fully right, by its least score, or for each testcase by itself. */
export const GROUP_RULES = ['all', 'least', 'sum'] as const;
export type GroupRule = (typeof GROUP_RULES)[number];

export interface Testcase {
  id: number;
  problemId: number;
  name: string;
  position: number;
  use: Use;
  /** In a group, its share of the group's points. */
  points: number;
  groupName: string | null;
  groupRule: GroupRule;
  /** JSON. Set where each user's input is generated. */
  recipe: string | null;
  flags: string | null;
  version: number;
  /** Outputs for earlier versions earn nothing. */
  countsFrom: number;
  retired: Flag;
  /** Stands for the content of its present input, or of each variant. Empty where inputs are generated. */
  inputKeys: string[];
}

/** SQL for `inputKeys` as JSON, given the columns that hold a testcase's id and version. */
export function inputKeysSql(id: string, version: string): string {
  return `(SELECT json_group_array(inputKey) FROM versions WHERE testcaseId = ${id} AND userId IS NULL AND number = ${version})`;
}

/** Whether users get different inputs: generated ones, or variants. */
export function isPersonal({ recipe, inputKeys }: Pick<Testcase, 'recipe' | 'inputKeys'>): boolean {
  return recipe !== null || inputKeys.length > 1;
}

export type Variant = Testcase & { variant: number };

/** A testcase with several variants as one testcase for each, sharing its points. Any other stays as it is. */
export function byVariant(testcase: Testcase): Variant[] {
  const count = testcase.inputKeys.length;
  if (count < 2) return [{ ...testcase, variant: 1 }];
  const { name, points } = testcase;
  return testcase.inputKeys.map((_, at) => ({
    ...testcase,
    variant: at + 1,
    name: `${name}-${at + 1}`,
    points: points / count,
  }));
}

/** Retired ones too, in the admin's order. */
export function testcasesOf(store: Store, problem: Pick<Problem, 'id'>): Testcase[] {
  // A shared version is only ever added together with a write to its testcase.
  return store.db.cached(['testcases'], `testcases ${problem.id}`, () =>
    store.db
      .all<Omit<Testcase, 'inputKeys'> & { inputKeys: string }>(
        `SELECT *, ${inputKeysSql('testcases.id', 'version')} AS inputKeys FROM testcases WHERE problemId = ? ORDER BY position`,
        problem.id,
      )
      .map((row) => ({ ...row, inputKeys: JSON.parse(row.inputKeys) })),
  );
}

export function testcaseNamed(store: Store, problem: Problem, name: string): Testcase {
  const testcase = testcasesOf(store, problem).find((candidate) => candidate.name === name);
  if (!testcase) throw notFound('testcase');
  return testcase;
}

export function testcaseById(store: Store, problem: Problem, id: number): Testcase {
  const testcase = testcasesOf(store, problem).find((candidate) => candidate.id === id);
  if (!testcase) throw notFound('testcase');
  return testcase;
}

export function isGraded({ use, retired }: Testcase): boolean {
  return use !== 'sample' && !retired;
}

/** Whether it is graded and practice does not hand it out. */
export function isWithheld({ published }: Problem, { use }: Pick<Testcase, 'use'>): boolean {
  return use === 'rounds' || (use === 'practice' && !published);
}

/** Shares such as a third of 100 are not exact. Rounding each result to millionths keeps equal totals equal. */
export function roundPoints(points: number): number {
  return Math.round(points * 1e6) / 1e6;
}

export function pointsOf(parts: { points: number }[]): number {
  return roundPoints(parts.reduce((sum, { points }) => sum + points, 0));
}

// The table of a problem's testcases, with a user's result on each. A group is one row with its testcases under it.
import { groupBy } from '../../group-by.js';
import type { Progress } from '../../judging/progress.js';
import { worthOf } from '../../standings/scoring.js';
import { pointsOf } from '../../testcases/testcases.js';

const RULES = {
  all: 'All or nothing',
  least: 'Earns by its least score',
  sum: 'Each testcase earns its share',
};

interface GroupRow {
  name: string;
  rule: string;
  points: number;
  /** Before any late deduction. */
  reached: number;
  solved: number;
  members: Progress[];
}

export type TestcaseRow = Progress | { group: GroupRow };

function groupRow(name: string, members: [Progress, ...Progress[]]): GroupRow {
  const { groupRule } = members[0].terms;
  const terms = members.map((member) => member.terms);
  const best = new Map(members.map((member) => [member.terms.id, member.best?.score ?? 0]));
  const units = groupRule === 'sum' ? terms.map((one) => [one]) : [terms];
  const reached = units.reduce((sum, unit) => sum + worthOf(unit, best), 0);
  const solved = [...best.values()].filter((score) => score === 1).length;
  return { name, rule: RULES[groupRule], points: pointsOf(terms), reached, solved, members };
}

export function testcaseRows(progress: Progress[]): TestcaseRow[] {
  return [...groupBy(progress, ({ terms }) => terms.groupName ?? terms.id)].map(([key, members]) =>
    typeof key === 'string' ? { group: groupRow(key, members) } : members[0],
  );
}

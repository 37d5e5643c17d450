// The table of a problem's testcases, with a user's result on each. A group is one row with its testcases under it.
import type { Viewer } from '../../accounts/users.js';
import type { Progress } from '../../judging/progress.js';
import type { Sheet } from '../../sheets/sheets.js';
import { worthOf } from '../../standings/scoring.js';
import { pointsOf } from '../../testcases/testcases.js';
import { fragment } from '../fragments.js';
import { renderView } from '../templates.js';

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

interface Table {
  sheet: Sheet;
  viewer: Viewer;
  showPoints: boolean;
}

const untriedRow = fragment('testcase-row');

function groupRow(name: string, members: [Progress, ...Progress[]]): GroupRow {
  const { groupRule } = members[0].terms;
  const terms = members.map((member) => member.terms);
  const best = new Map(members.map((member) => [member.terms.id, member.best?.score ?? 0]));
  const units = groupRule === 'sum' ? terms.map((one) => [one]) : [terms];
  const reached = units.reduce((sum, unit) => sum + worthOf(unit, best), 0);
  const solved = [...best.values()].filter((score) => score === 1).length;
  return { name, rule: RULES[groupRule], points: pointsOf(terms), reached, solved, members };
}

export function testcaseRows(table: Table, progress: Progress[]): string {
  const rows = [...Map.groupBy(progress, ({ terms }) => terms.groupName ?? terms.id)].map(([key, members]) => {
    if (typeof key === 'string')
      return renderView('partials/testcase-row', { group: groupRow(key, members), ...table });
    const view = (): object => ({ ...members[0], ...table });
    if (members[0].best) return renderView('partials/testcase-row', view());
    return untriedRow(members[0].terms, table.viewer ? 'user' : 'visitor', view);
  });
  return rows.join('');
}

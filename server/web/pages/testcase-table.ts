// The table of a problem's testcases, with a user's result on each. A group is one row with its testcases under it.

import type { Request } from 'express';
import type { Viewer } from '../../accounts/users.js';
import type { Store } from '../../judge.js';
import { type Progress, progressOn } from '../../judging/progress.js';
import type { Sheet, Terms } from '../../sheets/sheets.js';
import { worthOf } from '../../standings/scoring.js';
import { type OwnStanding, standingOf } from '../../standings/standings.js';
import { isPersonal, pointsOf } from '../../testcases/testcases.js';
import { parse } from '../fields.js';
import { PAGE_QUERY, type Pager } from '../request.js';
import { renderView } from '../templates.js';

const ROWS_AT_ONCE = 50;

const RULES = {
  all: 'All or nothing',
  least: 'Earns by its least score',
  sum: 'Each testcase earns its share',
};

interface TestcaseRow extends Progress {
  personal: boolean;
  group?: undefined;
}

interface GroupRow {
  name: string;
  rule: string;
  points: number;
  /** Before any late deduction. */
  reached: number;
  solved: number;
  /** Whether some of that came too late to earn anything. */
  unscored: boolean;
  members: TestcaseRow[];
}

export interface TestcaseTableView {
  sheet: Sheet;
  viewer: Viewer;
  showPoints: boolean;
  rows: (TestcaseRow | { group: GroupRow })[];
  standing: OwnStanding | false | undefined;
  pager: Pager;
}

function groupRow(name: string, members: [TestcaseRow, ...TestcaseRow[]]): GroupRow {
  const { groupRule } = members[0].terms;
  const terms = members.map((member) => member.terms);
  const best = new Map(members.map((member) => [member.terms.id, member.best?.score ?? 0]));
  const units = groupRule === 'sum' ? terms.map((one) => [one]) : [terms];
  const reached = units.reduce((sum, unit) => sum + worthOf(unit, best), 0);
  const solved = [...best.values()].filter((score) => score === 1).length;
  const unscored = members.some((member) => member.unscored);
  return { name, rule: RULES[groupRule], points: pointsOf(terms), reached, solved, unscored, members };
}

function rowKey({ groupName, id }: Terms): string | number {
  return groupName ?? id;
}

export function testcaseTable(store: Store, req: Request, sheet: Sheet): string {
  const { viewer } = req;
  const rows = [...Map.groupBy(sheet.testcases, rowKey).values()];
  const pages = Math.ceil(rows.length / ROWS_AT_ONCE);
  const page = Math.min(parse(PAGE_QUERY, req.query).page, pages);
  const testcases = rows.slice((page - 1) * ROWS_AT_ONCE, page * ROWS_AT_ONCE).flat();
  const progress: Progress[] = viewer
    ? progressOn(store, { ...sheet, testcases }, viewer)
    : testcases.map((terms) => ({ terms }));
  const shown = progress.map((one) => ({ personal: isPersonal(one.terms), ...one }));
  const linkTo = (number: number, label: string): Pager['next'] => ({
    url: `${sheet.url}?page=${number}#testcases`,
    label,
  });
  return renderView('partials/testcase-table', {
    sheet,
    viewer,
    showPoints: sheet.round?.scoring !== 'icpc',
    rows: [...Map.groupBy(shown, ({ terms }) => rowKey(terms))].map(([key, members]) =>
      typeof key === 'string' ? { group: groupRow(key, members) } : members[0],
    ),
    standing: viewer && !viewer.admin && standingOf(store, sheet, viewer.id),
    pager: {
      back: page > 1 ? linkTo(page - 1, 'Earlier testcases') : undefined,
      next: page < pages ? linkTo(page + 1, 'More testcases') : undefined,
    },
  });
}

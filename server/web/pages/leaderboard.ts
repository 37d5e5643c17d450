import { Router } from 'express';
import type { Judge } from '../../judge.js';
import { isFrozen } from '../../rounds/rounds.js';
import { formatTime } from '../../rounds/time.js';
import { boardPage, type RankedRow } from '../../standings/board.js';
import type { Ranking, Row } from '../../standings/ranking.js';
import { openBoard, seesBoard, willSeeBoard } from '../../workflows/access.js';
import { parse } from '../fields.js';
import { IN_ANY_ROUND, numberedPager, PAGE_QUERY, visitFor } from '../request.js';
import { renderView } from '../templates.js';
import { render } from '../views.js';
import { LEADERS, plotOf } from './plot.js';
import { roundBar } from './round-bar.js';

/** A row is replaced, never changed, so its cells are rendered once: again only when a first solve changes hands. */
const renderedCells = new WeakMap<Row, { firsts: string; html: string }>();

function cellsHtml({ round, sheets, firstSolvedAt }: Ranking, row: Row, firsts: string): string {
  const known = renderedCells.get(row);
  if (known?.firsts === firsts) return known.html;
  const icpc = round?.scoring === 'icpc';
  const cells = sheets.map((_, column) => {
    const cell = row.cells[column];
    if (!cell || cell.solvedAt === null) return { ...cell };
    return {
      ...cell,
      solved: true,
      first: round && cell.solvedAt === firstSolvedAt[column],
    };
  });
  const improved = row.improvedAt === null ? '' : formatTime(row.improvedAt, round?.timeZone);
  const html = renderView('partials/board-cells', { row, cells, icpc, improved });
  renderedCells.set(row, { firsts, html });
  return html;
}

function rowsHtml(ranking: Ranking, rows: RankedRow[], own: Row | undefined): string {
  const firsts = ranking.round ? `${ranking.firstSolvedAt} ${ranking.round.timeZone}` : '';
  return rows
    .map(
      ({ rank, row }) =>
        `<tr${row === own ? ' class="own" aria-current="true"' : ''}><td>${rank}</td>${cellsHtml(ranking, row, firsts)}</tr>`,
    )
    .join('');
}

export function leaderboardPages(judge: Judge): Router {
  return Router().get(`${IN_ANY_ROUND}/leaderboard`, (req, res) => {
    const { viewer, query } = req;
    const visit = visitFor(judge, req);
    if (visit && willSeeBoard(visit) && !seesBoard(judge, visit)) {
      const { round } = visit;
      const page = { title: `Board of ${round.title}`, round, roundBar: roundBar(judge, viewer, round), waiting: true };
      return render(req, res, 'leaderboard', page);
    }
    const ranking = openBoard(judge, visit, query.view === 'public');
    const { round } = ranking;
    const { page } = parse(PAGE_QUERY, query);
    const { rows, pages, own } = boardPage(ranking, page, viewer);
    const ownElsewhere = own && !rows.some(({ row }) => row === own.row);
    const now = judge.clock();
    const plot =
      round &&
      plotOf(
        round,
        ranking.rows.slice(0, LEADERS),
        Math.min(now, (ranking.frozen && round.freezeAt) || round.closesAt),
      );
    render(req, res, 'leaderboard', {
      title: round ? `Board of ${round.title}` : 'Leaderboard',
      menu: round ? undefined : 'leaderboard',
      roundBar: roundBar(judge, viewer, round),
      round,
      icpc: round?.scoring === 'icpc',
      frozen: ranking.frozen,
      seenThroughFreeze: round && !ranking.frozen && isFrozen(round, now),
      problems: ranking.sheets.map(({ problem }) => problem.title),
      rows: rowsHtml(ranking, rows, own?.row),
      ownRow: ownElsewhere && rowsHtml(ranking, [own], own.row),
      unranked: viewer && !own && !ranking.unranked.has(viewer.id) && (!visit || visit.member),
      ranked: ranking.rows.length,
      page,
      pages,
      pager: numberedPager(req, page, page < pages),
      plot: plot && renderView('partials/plot', plot),
    });
  });
}

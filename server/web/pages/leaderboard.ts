import { Router } from 'express';
import { isInRound, openBoard } from '../../access.js';
import { type Judge, PRACTICE } from '../../judge.js';
import { problemById } from '../../problems/problems.js';
import { isFrozen } from '../../rounds/rounds.js';
import { formatTime } from '../../rounds/time.js';
import { boardPage, type RankedRow } from '../../standings/board.js';
import { minuteOf, type Ranking, type Row } from '../../standings/ranking.js';
import { parse } from '../fields.js';
import { IN_ANY_ROUND, numberedPager, PAGE_QUERY, roundIdOf } from '../request.js';
import { renderView } from '../templates.js';
import { render } from '../views.js';
import { LEADERS, plotOf } from './plot.js';
import { roundBar } from './round-bar.js';

/** A row is replaced, never changed, so its cells are rendered once: again only when a first solve changes hands. */
const renderedCells = new WeakMap<Row, { firsts: string; html: string }>();

function cellsHtml({ round, problemIds, firstSolvedAt }: Ranking, row: Row, firsts: string): string {
  const known = renderedCells.get(row);
  if (known?.firsts === firsts) return known.html;
  const icpc = round?.scoring === 'icpc';
  const cells = problemIds.map((_, column) => {
    const cell = row.cells[column];
    if (!cell || cell.solvedAt === null) return { ...cell };
    return {
      ...cell,
      solved: true,
      first: round && cell.solvedAt === firstSolvedAt[column],
      minute: round && minuteOf(round, cell.solvedAt),
    };
  });
  const improved = row.improvedAt === null ? '' : formatTime(row.improvedAt, round?.timeZone);
  const html = renderView('partials/board-cells', { row, cells, icpc, improved });
  renderedCells.set(row, { firsts, html });
  return html;
}

function rowsHtml(ranking: Ranking, rows: RankedRow[], own: Row | undefined): string {
  const firsts = ranking.round ? ranking.firstSolvedAt.join() : '';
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
    const roundId = roundIdOf(req);
    const ranking = openBoard(judge, viewer, roundId, query.view === 'public');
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
      menu: roundId === PRACTICE ? 'leaderboard' : undefined,
      roundBar: roundBar(judge, viewer, round),
      round,
      icpc: round?.scoring === 'icpc',
      frozen: ranking.frozen,
      seenThroughFreeze: round && !ranking.frozen && isFrozen(round, now),
      problems: ranking.problemIds.map((id) => problemById(judge, id).title),
      rows: rowsHtml(ranking, rows, own?.row),
      ownRow: ownElsewhere && rowsHtml(ranking, [own], own.row),
      unranked: viewer && !own && !viewer.admin && (!round || isInRound(viewer, round)),
      ranked: ranking.rows.length,
      page,
      pages,
      pager: numberedPager(req, page, page < pages),
      plot: plot && renderView('partials/plot', plot),
    });
  });
}

import { Router } from 'express';
import { type Judge, SECOND, type Store } from '../../judge.js';
import { isFrozen, type Round } from '../../rounds/rounds.js';
import { formatTime } from '../../rounds/time.js';
import { boardPage, type RankedRow } from '../../standings/board.js';
import { type Cell, cellsOf, type Ranking, type Row } from '../../standings/ranking.js';
import { openBoard, seesBoard, willSeeBoard } from '../../workflows/access.js';
import { parse } from '../fields.js';
import { fragment } from '../fragments.js';
import { IN_ANY_ROUND, numberedPager, PAGE_QUERY, type Pager, visitFor } from '../request.js';
import { type Page, render } from '../views.js';
import { LEADERS, type Leader, plotOf } from './plot.js';
import { roundBar } from './round-bar.js';

/** With more problems than this, practice shows how many each user has solved in place of a column for each. */
const PRACTICE_COLUMNS = 12;

function hasColumns({ round, sheets }: Ranking): boolean {
  return round !== undefined || sheets.length <= PRACTICE_COLUMNS;
}

export interface BoardRowView extends RankedRow {
  own: boolean;
  cells: { cell?: Cell; solved?: boolean; first?: boolean }[];
  countsSolved: boolean;
  icpc: boolean;
  improved: string;
}

function rowView(store: Store, ranking: Ranking, { rank, row }: RankedRow, own: boolean): BoardRowView {
  const { round, firstSolvedAt } = ranking;
  const cells = (hasColumns(ranking) ? cellsOf(store, ranking, row) : []).map((cell) => ({
    solved: cell && cell.solvedAt !== null,
    first: cell && cell.solvedAt === firstSolvedAt.get(cell.sheetId),
    cell,
  }));
  const improved = row.improvedAt === null ? '' : formatTime(row.improvedAt, round?.timeZone);
  return { rank, row, own, cells, countsSolved: !hasColumns(ranking), icpc: round?.scoring === 'icpc', improved };
}

const boardRow = fragment('partials/board-row', 2);

function rowsHtml(store: Store, ranking: Ranking, rows: RankedRow[], own: Row | undefined): string {
  const html = rows.map((ranked) => {
    const isOwn = ranked.row === own;
    const variant = `${ranked.rank} ${+isOwn} ${ranking.firstSolves}`;
    return boardRow(ranked.row, variant, () => rowView(store, ranking, ranked, isOwn));
  });
  return html.join('');
}

const plot = fragment('partials/plot', 1);

function plotHtml(store: Store, ranking: Ranking, round: Round): string {
  const leaders = ranking.rows.slice(0, LEADERS);
  if (!leaders[0]?.score) return '';
  const end = Math.min(store.clock(), (ranking.frozen && round.freezeAt) || round.closesAt);
  // A row that has been revealed may have gained after the freeze.
  const until = Math.max(end, ...leaders.map(({ improvedAt }) => improvedAt ?? 0));
  const variant = `${Math.floor(until / SECOND)} ${leaders.map(({ userId, score }) => [userId, score])}`;
  const withCells = (row: Row): Leader => ({ row, cells: cellsOf(store, ranking, row) });
  return plot(ranking, variant, () => plotOf(round, leaders.map(withCells), until));
}

export interface LeaderboardView extends Page {
  round: Round | undefined;
  /** Missing while the viewer waits for the start. */
  board?: {
    icpc: boolean;
    frozenAt: number | null | undefined;
    seenThroughFreeze: boolean;
    problems: string[];
    rows: string;
    ownRow: string;
    /** The viewer's name, while they have no row. */
    unranked: string | undefined;
    ranked: number;
    page: number;
    pages: number;
    pager: Pager;
    plot: string | undefined;
  };
}

export function leaderboardPages(judge: Judge): Router {
  return Router().get(`${IN_ANY_ROUND}/leaderboard`, (req, res) => {
    const { viewer, query } = req;
    const visit = visitFor(judge, req);
    if (visit && willSeeBoard(visit) && !seesBoard(judge, visit)) {
      const { round } = visit;
      const page = { title: `Board of ${round.title}`, round, roundBar: roundBar(judge, viewer, round) };
      return render(req, res, 'leaderboard', page);
    }
    const ranking = openBoard(judge, visit, query.view === 'public');
    const { round } = ranking;
    const { page } = parse(PAGE_QUERY, query);
    const { rows, pages, own } = boardPage(ranking, page, viewer);
    const ownElsewhere = own && !rows.some(({ row }) => row === own.row);
    render(req, res, 'leaderboard', {
      title: round ? `Board of ${round.title}` : 'Leaderboard',
      menu: round ? undefined : 'leaderboard',
      roundBar: roundBar(judge, viewer, round),
      round,
      board: {
        icpc: round?.scoring === 'icpc',
        frozenAt: ranking.frozen ? round?.freezeAt : undefined,
        seenThroughFreeze: round !== undefined && !ranking.frozen && isFrozen(round, judge.clock()),
        problems: hasColumns(ranking) ? ranking.sheets.map(({ problem }) => problem.title) : ['Solved'],
        rows: rowsHtml(judge, ranking, rows, own?.row),
        ownRow: ownElsewhere ? rowsHtml(judge, ranking, [own], own.row) : '',
        unranked:
          viewer && !own && !ranking.unranked.has(viewer.id) && (!visit || visit.member) ? viewer.name : undefined,
        ranked: ranking.rows.length,
        page,
        pages,
        pager: numberedPager(req, page, page < pages),
        plot: round && plotHtml(judge, ranking, round),
      },
    });
  });
}

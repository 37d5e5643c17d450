import type { Viewer } from '../accounts/users.js';
import { type Cell, type Ranking, type Row, rankOf } from './ranking.js';
import { addScores } from './scoring.js';

const BOARD_PAGE_ROWS = 50;

export interface RankedRow {
  rank: number;
  row: Row;
}

export interface BoardPage {
  rows: RankedRow[];
  pages: number;
  /** The viewer's row, on whatever page it is. */
  own: RankedRow | undefined;
}

export function boardPage(ranking: Ranking, page: number, viewer: Viewer): BoardPage {
  const ranked = (row: Row): RankedRow => ({ rank: rankOf(ranking, row), row });
  const own = viewer && ranking.rowOf.get(viewer.id);
  return {
    rows: ranking.rows.slice((page - 1) * BOARD_PAGE_ROWS, page * BOARD_PAGE_ROWS).map(ranked),
    pages: Math.max(1, Math.ceil(ranking.rows.length / BOARD_PAGE_ROWS)),
    own: own && ranked(own),
  };
}

/** A row's total after each of its improvements. */
export function historyOf(cells: (Cell | undefined)[]): [at: number, score: number][] {
  const gains = cells.flatMap((cell): [number, number][] => (cell ? JSON.parse(cell.gains) : []));
  let score = 0;
  return gains
    .sort(([first], [second]) => first - second)
    .map(([at, gained]) => {
      score = addScores(score, gained);
      return [at, score];
    });
}

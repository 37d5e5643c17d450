// The leaders' scores over time, as the lines of a step chart.
import type { Round } from '../../rounds/rounds.js';
import { formatTime } from '../../rounds/time.js';
import { historyOf } from '../../standings/board.js';
import type { Cell, Row } from '../../standings/ranking.js';

export const LEADERS = 5;
/** The drawing area inside the viewBox of partials/plot.hbs. */
const [WIDTH, HEIGHT] = [720, 200];

export interface Plot {
  lines: { user: string; score: number; path: string }[];
  top: number;
  from: string;
  until: string;
}

export interface Leader {
  row: Row;
  cells: (Cell | undefined)[];
}

/** The first of the leaders has a score. */
export function plotOf(round: Round, leaders: Leader[], until: number): Plot {
  const top = leaders[0]?.row.score ?? 1;
  const x = (at: number): string => (((at - round.opensAt) / Math.max(until - round.opensAt, 1)) * WIDTH).toFixed(1);
  const y = (score: number): string => (HEIGHT - (score / top) * HEIGHT).toFixed(1);
  const lines = leaders
    .filter(({ row }) => row.score > 0)
    .map(({ row, cells }) => {
      const steps = historyOf(cells).map(([at, score]) => `H${x(at)}V${y(score)}`);
      return { user: row.user, score: row.score, path: `M0 ${HEIGHT}${steps.join('')}H${WIDTH}` };
    });
  return { lines, top, from: formatTime(round.opensAt, round.timeZone), until: formatTime(until, round.timeZone) };
}

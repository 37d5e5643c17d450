// A board's rows, kept sorted in memory. A submission moves one row, so no request sorts or scans the users.
import { USER_COLUMNS, type User } from '../accounts/users.js';
import { cached, MINUTE, PRACTICE, type Store } from '../judge.js';
import { allProblems } from '../problems/problems.js';
import { type Round, roundById, takesPart } from '../rounds/rounds.js';
import { addScores, type Standing } from './scoring.js';

const PENALTY_MINUTES = 20;

export interface Cell extends Omit<Standing, 'gains'> {
  problemId: number;
  gains: string;
}

export interface Row {
  userId: number;
  user: string;
  score: number;
  /** Minutes; 0 unless the scoring is ICPC. */
  penalty: number;
  improvedAt: number | null;
  /** Among equal scores and penalties, the lower comes first. */
  tieBreak: number;
  /** In the order of the ranking's `problemIds`. */
  cells: (Cell | undefined)[];
}

export interface Ranking {
  round: Round | undefined;
  frozen: boolean;
  problemIds: number[];
  rows: Row[];
  rowOf: Map<number, Row>;
  firstSolvedAt: number[];
  stale: Set<number>;
}

const CELLS = `
  SELECT ${USER_COLUMNS}, problemId, score, improvedAt, solvedAt, rejected, pending, gains
  FROM standings JOIN users ON users.id = userId WHERE roundId = ? AND frozen = ? AND NOT admin AND NOT disabled`;

export function minuteOf(round: Round, at: number): number {
  return Math.floor((at - round.startsAt) / MINUTE);
}

function compare(first: Row, second: Row): number {
  return second.score - first.score || first.penalty - second.penalty || first.tieBreak - second.tieBreak;
}

function compareWithinTies(first: Row, second: Row): number {
  return compare(first, second) || first.userId - second.userId;
}

function rowsBefore(rows: Row[], row: Row, order: typeof compare): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (order(rows[middle] as Row, row) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Ties share a rank, and the next ranks are skipped. */
export function rankOf(ranking: Ranking, row: Row): number {
  return rowsBefore(ranking.rows, row, compare) + 1;
}

function addCell(ranking: Ranking, cell: Cell & User): void {
  const { round, rowOf, firstSolvedAt } = ranking;
  const column = ranking.problemIds.indexOf(cell.problemId);
  if (column < 0 || (round && !takesPart(round, cell))) return;
  const row = rowOf.get(cell.id) ?? {
    userId: cell.id,
    user: cell.name,
    score: 0,
    penalty: 0,
    improvedAt: null,
    tieBreak: 0,
    cells: [],
  };
  rowOf.set(cell.id, row);
  row.cells[column] = cell;
  row.score = addScores(row.score, cell.score);
  if (cell.solvedAt !== null) firstSolvedAt[column] = Math.min(firstSolvedAt[column] ?? Infinity, cell.solvedAt);
  if (cell.improvedAt === null) return;
  row.improvedAt = Math.max(row.improvedAt ?? 0, cell.improvedAt);
  row.tieBreak = row.improvedAt;
  if (round?.scoring === 'icpc') {
    row.penalty += minuteOf(round, cell.improvedAt) + PENALTY_MINUTES * cell.rejected;
    row.tieBreak = minuteOf(round, row.improvedAt);
  }
}

function loadRanking(store: Store, roundId: number, frozen: boolean): Ranking {
  const round = roundId === PRACTICE ? undefined : roundById(store, roundId);
  const problemIds = round?.problemIds ?? allProblems(store).flatMap(({ id, published }) => (published ? id : []));
  const ranking: Ranking = {
    round,
    frozen,
    problemIds,
    rows: [],
    rowOf: new Map(),
    firstSolvedAt: [],
    stale: new Set(),
  };
  for (const cell of store.db.all<Cell & User>(CELLS, roundId, Number(frozen))) addCell(ranking, cell);
  ranking.rows = [...ranking.rowOf.values()].sort(compareWithinTies);
  return ranking;
}

function reloadRow(store: Store, ranking: Ranking, userId: number): void {
  const { rows, rowOf, round, frozen } = ranking;
  const old = rowOf.get(userId);
  if (old) rows.splice(rowsBefore(rows, old, compareWithinTies), 1);
  rowOf.delete(userId);
  for (const cell of store.db.all<Cell & User>(
    `${CELLS} AND userId = ?`,
    round?.id ?? PRACTICE,
    Number(frozen),
    userId,
  ))
    addCell(ranking, cell);
  const row = rowOf.get(userId);
  if (row) rows.splice(rowsBefore(rows, row, compareWithinTies), 0, row);
}

function cacheKey(roundId: number, frozen: boolean): string {
  return `ranking ${roundId} ${frozen}`;
}

export function rankingOf(store: Store, roundId: number, frozen: boolean): Ranking {
  const ranking = cached(store, cacheKey(roundId, frozen), () => loadRanking(store, roundId, frozen));
  for (const userId of ranking.stale) reloadRow(store, ranking, userId);
  ranking.stale.clear();
  return ranking;
}

/** The row is read again when it is next needed, so a transaction that is undone leaves no trace here. */
export function markStale(store: Store, roundId: number, userId: number): void {
  for (const frozen of [false, true])
    (store.cache.get(cacheKey(roundId, frozen)) as Ranking | undefined)?.stale.add(userId);
}

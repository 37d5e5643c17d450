// A board's rows, kept sorted in memory. A submission moves one row, so no request sorts or scans the users.
import { perJudge, type Store } from '../judge.js';
import { allProblems } from '../problems/problems.js';
import type { Round } from '../rounds/rounds.js';
import { practiceSheet, SHEET_TABLES, type Sheet, sheetsOf } from '../sheets/sheets.js';
import { addScores, type Standing } from './scoring.js';

const PENALTY_MINUTES = 20;

export interface Cell extends Omit<Standing, 'gains'> {
  sheetId: number;
  userId: number;
  user: string;
  minute: number | null;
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
  /** In the order of the ranking's `sheets`. */
  cells: (Cell | undefined)[];
}

/** Who and what a board is for. */
interface Scope {
  round: Round | undefined;
  sheets: Sheet[];
  unranked: Set<number>;
  /** Differs whenever a change to the scope would change the rows. */
  basis: string;
}

export interface Ranking extends Scope {
  frozen: boolean;
  rows: Row[];
  rowOf: Map<number, Row>;
  columnOf: Map<number, number>;
  firstSolvedAt: number[];
  stale: Set<number>;
}

const CELLS = `
  SELECT sheetId, userId, name AS user, score, improvedAt, solvedAt, minute, rejected, pending, gains
  FROM standings JOIN users ON users.id = userId
  WHERE sheetId IN (SELECT value FROM json_each(?)) AND frozen = ?`;

/** Staff and disabled users are not ranked. */
function scopeOf(store: Store, round: Round | undefined): Scope {
  return store.db.cached([...SHEET_TABLES, 'users', 'members', 'participants'], `board ${round?.id}`, () => {
    const sheets = round
      ? sheetsOf(store, round)
      : allProblems(store).flatMap((problem) => (problem.published ? practiceSheet(store, problem) : []));
    const unranked = store.db
      .all<{ id: number }>(
        `SELECT id FROM users WHERE admin OR disabled
         UNION SELECT userId FROM members WHERE courseId = ? AND role = 'assistant'
         UNION SELECT userId FROM participants WHERE roundId = ? AND NOT ranked`,
        [round?.courseId ?? null, round?.id ?? null],
      )
      .map(({ id }) => id);
    return { round, sheets, unranked: new Set(unranked), basis: `${sheets.map(({ id }) => id)} ${unranked}` };
  });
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

function addCell(ranking: Ranking, cell: Cell): void {
  const { rowOf, firstSolvedAt } = ranking;
  const { userId, user } = cell;
  const column = ranking.columnOf.get(cell.sheetId) as number;
  if (ranking.unranked.has(userId)) return;
  const row = rowOf.get(userId) ?? { userId, user, score: 0, penalty: 0, improvedAt: null, tieBreak: 0, cells: [] };
  rowOf.set(userId, row);
  row.cells[column] = cell;
  row.score = addScores(row.score, cell.score);
  if (cell.solvedAt !== null) firstSolvedAt[column] = Math.min(firstSolvedAt[column] ?? Infinity, cell.solvedAt);
  if (cell.improvedAt === null) return;
  row.improvedAt = Math.max(row.improvedAt ?? 0, cell.improvedAt);
  row.tieBreak = Math.max(row.tieBreak, cell.minute ?? cell.improvedAt);
  if (cell.minute !== null) row.penalty += cell.minute + PENALTY_MINUTES * cell.rejected;
}

function cellsOf(store: Store, { sheets, frozen }: Ranking, userId?: number): Cell[] {
  const key = [JSON.stringify(sheets.map(({ id }) => id)), Number(frozen)];
  return userId ? store.db.all(`${CELLS} AND userId = ?`, key, userId) : store.db.all(CELLS, key);
}

/** Reads a board afresh. `round` is undefined for practice. */
export function loadRanking(store: Store, round: Round | undefined, frozen: boolean): Ranking {
  const scope = scopeOf(store, round);
  const columnOf = new Map(scope.sheets.map(({ id }, column) => [id, column]));
  const ranking: Ranking = {
    ...scope,
    frozen,
    columnOf,
    rows: [],
    rowOf: new Map(),
    firstSolvedAt: [],
    stale: new Set(),
  };
  for (const cell of cellsOf(store, ranking)) addCell(ranking, cell);
  ranking.rows = [...ranking.rowOf.values()].sort(compareWithinTies);
  return ranking;
}

function reloadRow(store: Store, ranking: Ranking, userId: number): void {
  const { rows, rowOf } = ranking;
  const old = rowOf.get(userId);
  if (old) rows.splice(rowsBefore(rows, old, compareWithinTies), 1);
  rowOf.delete(userId);
  for (const cell of cellsOf(store, ranking, userId)) addCell(ranking, cell);
  const row = rowOf.get(userId);
  if (row) rows.splice(rowsBefore(rows, row, compareWithinTies), 0, row);
}

const rankingsOf = perJudge(() => new Map<string, Ranking>());

function keysOf(round: Round | undefined): [live: string, frozen: string] {
  return [`${round?.id}`, `${round?.id} frozen`];
}

/** Never call it inside a transaction, which may yet be undone. */
export function rankingOf(store: Store, round: Round | undefined, frozen: boolean): Ranking {
  const key = keysOf(round)[frozen ? 1 : 0];
  const scope = scopeOf(store, round);
  const kept = rankingsOf(store).get(key);
  const ranking = kept?.basis === scope.basis ? Object.assign(kept, scope) : loadRanking(store, round, frozen);
  rankingsOf(store).set(key, ranking);
  for (const userId of ranking.stale) reloadRow(store, ranking, userId);
  ranking.stale.clear();
  return ranking;
}

/** For a user whose standing can only have improved. The row is read again when it is next needed. */
export function markStale(store: Store, round: Round | undefined, userId: number): void {
  for (const key of keysOf(round)) rankingsOf(store).get(key)?.stale.add(userId);
}

export function dropRankings(store: Store, round: Round | undefined): void {
  for (const key of keysOf(round)) rankingsOf(store).delete(key);
}

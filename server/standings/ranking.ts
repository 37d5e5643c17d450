// A board's totals, kept sorted in memory. A submission moves one row, so no request sorts or scans the users.
import { formerMembers } from '../courses/courses.js';
import { perJudge, type Store } from '../judge.js';
import { allProblems } from '../problems/problems.js';
import type { Round } from '../rounds/rounds.js';
import { practiceSheet, SHEET_TABLES, type Sheet, sheetsOf } from '../sheets/sheets.js';
import { roundPoints } from '../testcases/testcases.js';
import type { Standing } from './scoring.js';

const PENALTY_MINUTES = 20;

export interface Cell extends Omit<Standing, 'gains'> {
  sheetId: number;
  minute: number | null;
  gains: string;
}

/** One user's totals. A row is replaced and never changed, so what is derived from it can be kept with it. */
export interface Row {
  userId: number;
  user: string;
  score: number;
  /** Minutes; 0 unless the scoring is ICPC. */
  penalty: number;
  improvedAt: number | null;
  /** Among equal scores and penalties, the lower comes first. */
  tieBreak: number;
  /** The number of problems solved. */
  solved: number;
}

/** Who and what a board is for. */
interface Scope {
  round: Round | undefined;
  sheets: Sheet[];
  unranked: Set<number>;
  /** Differs whenever a change to the scope would change the rows, or how they are shown. */
  basis: string;
}

export interface Ranking extends Scope {
  frozen: boolean;
  rows: Row[];
  rowOf: Map<number, Row>;
  /** By sheet id. Practice has no first solves. */
  firstSolvedAt: Map<number, number>;
  /** Counts the changes to `firstSolvedAt`, so that a page can tell when a rendered row is out of date. */
  firstSolves: number;
  /** The users whose rows must be read again before the ranking is next used. */
  stale: Set<number>;
}

const ON_BOARD = `standings WHERE sheetId IN (SELECT value FROM json_each(@sheets)) AND frozen = @frozen`;
const RANKED = 'AND userId NOT IN (SELECT value FROM json_each(@unranked))';

/** Staff and disabled users are not ranked, nor in practice are the students of archived courses. */
function scopeOf(store: Store, round: Round | undefined): Scope {
  return store.db.cached([...SHEET_TABLES, 'users', 'courses', 'members', 'participants'], `board ${round?.id}`, () => {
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
      .map(({ id }) => id)
      .concat(round ? [] : [...formerMembers(store)]);
    return {
      round,
      sheets,
      unranked: new Set(unranked),
      basis: `${sheets.map(({ id }) => id)} ${unranked} ${round?.timeZone}`,
    };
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

type Board = Pick<Ranking, 'round' | 'sheets' | 'unranked' | 'frozen'>;

function select<Result>(store: Store, { sheets, unranked, frozen }: Board, sql: string, userId?: number): Result[] {
  const lists = { sheets: JSON.stringify(sheets.map(({ id }) => id)), unranked: JSON.stringify([...unranked]) };
  return store.db.all(sql, { ...lists, frozen: Number(frozen), userId });
}

/** The row of one user or, without `userId`, of all. */
function readRows(store: Store, board: Board, userId?: number): Row[] {
  const sql = `
    SELECT totals.*, name AS user FROM (
      SELECT userId, total(score) AS score, total(minute + ${PENALTY_MINUTES} * rejected) AS penalty,
        max(improvedAt) AS improvedAt, coalesce(max(minute), max(improvedAt), 0) AS tieBreak, count(solvedAt) AS solved
      FROM ${ON_BOARD} ${userId ? 'AND userId = @userId' : ''} GROUP BY userId
    ) AS totals CROSS JOIN users ON id = userId ${RANKED}`;
  const rows = select<Row>(store, board, sql, userId);
  for (const row of rows) row.score = roundPoints(row.score);
  return rows;
}

/** Updates `firstSolvedAt` with the solves of one user or, without `userId`, of all. */
function noteFirstSolves(store: Store, ranking: Ranking, userId?: number): void {
  if (!ranking.round) return;
  const sql = `SELECT sheetId, min(solvedAt) AS at FROM ${ON_BOARD} AND solvedAt IS NOT NULL
    ${userId ? 'AND userId = @userId' : ''} ${RANKED} GROUP BY sheetId`;
  for (const { sheetId, at } of select<{ sheetId: number; at: number }>(store, ranking, sql, userId)) {
    if (at >= (ranking.firstSolvedAt.get(sheetId) ?? Infinity)) continue;
    ranking.firstSolvedAt.set(sheetId, at);
    ranking.firstSolves++;
  }
}

const cellsByRow = new WeakMap<Row, (Cell | undefined)[]>();

/** In the order of the ranking's `sheets`. They are read only for the rows that someone looks at. */
export function cellsOf(store: Store, ranking: Ranking, row: Row): (Cell | undefined)[] {
  function read(): (Cell | undefined)[] {
    const cells = select<Cell>(store, ranking, `SELECT * FROM ${ON_BOARD} AND userId = @userId`, row.userId);
    return ranking.sheets.map(({ id }) => cells.find(({ sheetId }) => sheetId === id));
  }
  return cellsByRow.getOrInsertComputed(row, read);
}

/** Reads a board afresh. `round` is undefined for practice. */
export function loadRanking(store: Store, round: Round | undefined, frozen: boolean): Ranking {
  const board = { ...scopeOf(store, round), frozen };
  const rows = readRows(store, board).sort(compareWithinTies);
  const rowOf = new Map(rows.map((row) => [row.userId, row]));
  const ranking: Ranking = { ...board, rows, rowOf, firstSolvedAt: new Map(), firstSolves: 0, stale: new Set() };
  noteFirstSolves(store, ranking);
  return ranking;
}

function reloadRow(store: Store, ranking: Ranking, userId: number): void {
  const { rows, rowOf } = ranking;
  const old = rowOf.get(userId);
  if (old) rows.splice(rowsBefore(rows, old, compareWithinTies), 1);
  rowOf.delete(userId);
  for (const row of readRows(store, ranking, userId)) {
    rowOf.set(userId, row);
    rows.splice(rowsBefore(rows, row, compareWithinTies), 0, row);
  }
  noteFirstSolves(store, ranking, userId);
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

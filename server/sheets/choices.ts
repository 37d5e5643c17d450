// Which problems a round sets, and which of their testcases the teacher has ticked.
import type { Store } from '../judge.js';
import type { Problem } from '../problems/problems.js';
import type { Round } from '../rounds/rounds.js';
import type { Sheet } from './sheets.js';

export interface ProblemChoice {
  problem: Problem;
  testcaseIds: number[];
}

/** A new sheet has no testcases until `followProblem` is called on it. One that exists only gets the new position. */
export function insertSheet(store: Store, problem: Problem, round?: Round, position?: number): number {
  const { id } = store.db.get(
    `INSERT INTO sheets (problemId, roundId, position, solver, strict, flags) VALUES (?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET position = excluded.position RETURNING id`,
    [problem.id, round?.id ?? null, position ?? null, problem.solver, problem.strict, problem.flags],
  ) as { id: number };
  return id;
}

export function chosenOn(store: Store, sheet: Pick<Sheet, 'id'>): Set<number> {
  const rows = store.db.all<{ testcaseId: number }>('SELECT testcaseId FROM choices WHERE sheetId = ?', sheet.id);
  return new Set(rows.map(({ testcaseId }) => testcaseId));
}

export function choose(store: Store, sheetId: number, testcaseIds: number[]): void {
  for (const id of testcaseIds) store.db.run('INSERT OR IGNORE INTO choices VALUES (?, ?)', sheetId, id);
}

/** A problem that is taken out keeps its sheet, so that putting it back restores its grades. */
export function setProblems(store: Store, round: Round, choices: ProblemChoice[]): void {
  store.db.run('UPDATE sheets SET position = NULL WHERE roundId = ?', round.id);
  for (const [position, { problem, testcaseIds }] of choices.entries()) {
    const sheetId = insertSheet(store, problem, round, position);
    store.db.run('DELETE FROM choices WHERE sheetId = ?', sheetId);
    choose(store, sheetId, testcaseIds);
  }
}

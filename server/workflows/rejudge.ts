// A rejudge works in memory, and changes nothing until it is applied. Then a sheet's pending edits and the verdicts
// that they give are stored in one transaction, so equal outputs always have equal verdicts.
import type { Solved } from '../../solvers/tasks/prepare.js';
import { type Actor, adminAction } from '../audit.js';
import type { Judge, Store } from '../judge.js';
import { judgeOutput } from '../judging/judgement.js';
import { changesResult, type Revision, reviseJudgements } from '../judging/record.js';
import { outputById, outputIdsOn, toJudgeAgain } from '../judging/submissions.js';
import { previews } from '../previews.js';
import { Refusal } from '../refusal.js';
import { correctAnswer } from '../sheets/answers.js';
import { applyEdits, editedSheet, pendingChanges } from '../sheets/changes.js';
import { keepingSecrets } from '../sheets/secrecy.js';
import { placeName, type Sheet, sheetById } from '../sheets/sheets.js';
import { loadRanking, rankOf } from '../standings/ranking.js';
import { rebuildStandings } from '../standings/standings.js';
import { findBlob } from '../storage/blobs.js';
import { solveAgain } from '../testcases/prepare.js';
import { type Version, versionById } from '../testcases/versions.js';

export interface Position {
  rank: number;
  score: number;
  penalty: number;
}

export interface Rejudge {
  /** The sheet as it will be once the rejudge is applied. */
  sheet: Sheet;
  edits: string[];
  state: 'running' | 'ready' | 'failed' | 'closed';
  failure?: string;
  done: number;
  total: number;
  lastOutputId: number;
  revisions: Revision[];
  /** By version id: the answer that was stored when the rejudge read it, and the solver's answer if that differs. */
  answers: Map<number, { expectedId: number; corrected: Promise<Solved | undefined> }>;
  corrections: Map<number, Solved>;
  moves: { user: string; before?: Position; after?: Position }[];
  finished?: Promise<void>;
}

export const rejudges = previews<Rejudge>('This rejudge has been applied or dropped, or a restart has ended it.');

async function correctedAnswer(judge: Judge, rejudge: Rejudge, version: Version): Promise<Solved | undefined> {
  const solved = await solveAgain(judge, rejudge.sheet, version);
  if (findBlob(judge.db, solved.expected.hash) === version.expectedId) return undefined;
  rejudge.corrections.set(version.id, solved);
  return solved;
}

async function judgeAgain(judge: Judge, rejudge: Rejudge, outputId: number): Promise<void> {
  if (rejudge.state === 'closed') return;
  const output = outputById(judge, outputId);
  const job = toJudgeAgain(judge, rejudge.sheet, output);
  const { id, expectedId } = job.version;
  const answer = rejudge.answers.getOrInsertComputed(id, () => ({
    expectedId,
    corrected: correctedAnswer(judge, rejudge, job.version),
  }));
  const judgement = await judgeOutput(judge, {
    ...job,
    expected: (await answer.corrected)?.expected.data,
    lane: 'bulk',
  });
  const reworded = JSON.stringify(judgement.feedback) !== JSON.stringify(output.feedback);
  if (changesResult({ output, judgement }) || reworded) rejudge.revisions.push({ output, judgement });
  rejudge.done++;
}

/** Judges the outputs that have come in since the last call. Gives false if there are none. */
function judgeUnseen(judge: Judge, rejudge: Rejudge): Promise<unknown> | false {
  const ids = outputIdsOn(judge, rejudge.sheet, rejudge.lastOutputId);
  rejudge.lastOutputId = ids.at(-1) ?? rejudge.lastOutputId;
  rejudge.total += ids.length;
  return ids.length > 0 && judge.pool.map(ids, (id) => judgeAgain(judge, rejudge, id));
}

function apply(store: Store, { sheet, corrections, revisions }: Rejudge): void {
  for (const [id, answer] of corrections) correctAnswer(store, [id], answer);
  keepingSecrets(store, [sheet.problem], () => applyEdits(store, sheet.id));
  reviseJudgements(store, sheet, revisions);
  rebuildStandings(store, sheet.id);
}

function positions(store: Store, { id }: Sheet): Map<string, Position> {
  const ranking = loadRanking(store, sheetById(store, id).round, false);
  return new Map(
    ranking.rows.map((row) => [row.user, { rank: rankOf(ranking, row), score: row.score, penalty: row.penalty }]),
  );
}

/** The preview runs the very code that applying would, and undoes it. */
function previewMoves(store: Store, rejudge: Rejudge): Rejudge['moves'] {
  if (rejudge.revisions.length === 0 && rejudge.edits.length === 0) return [];
  const before = positions(store, rejudge.sheet);
  const after = store.db.rehearse(() => {
    apply(store, rejudge);
    return positions(store, rejudge.sheet);
  });
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((user) => ({ user, before: before.get(user), after: after.get(user) }))
    .filter((move) => JSON.stringify(move.before) !== JSON.stringify(move.after));
}

function fail(rejudge: Rejudge, error: unknown): void {
  if (!(error instanceof Refusal)) console.error('A rejudge failed:', error);
  Object.assign(rejudge, { state: 'failed', failure: (error as Error).message });
}

async function preview(judge: Judge, rejudge: Rejudge): Promise<void> {
  await judgeUnseen(judge, rejudge);
  if (rejudge.state === 'closed') return;
  rejudge.revisions.sort((first, second) => first.output.id - second.output.id);
  rejudge.moves = previewMoves(judge, rejudge);
  rejudge.state = 'ready';
}

export function dropRejudge(store: Store, id: string): void {
  rejudges.get(store, id).state = 'closed';
  rejudges.drop(store, id);
}

/** It takes the place of an open one for the same sheet. Gives its id. */
export function startRejudge(judge: Judge, sheet: Sheet): string {
  for (const [id, open] of rejudges.all(judge)) if (open.sheet.id === sheet.id) dropRejudge(judge, id);
  const rejudge: Rejudge = {
    sheet: editedSheet(judge, sheet),
    edits: pendingChanges(judge, sheet),
    state: 'running',
    done: 0,
    total: 0,
    lastOutputId: 0,
    revisions: [],
    answers: new Map(),
    corrections: new Map(),
    moves: [],
  };
  rejudge.finished = preview(judge, rejudge).catch((error) => fail(rejudge, error));
  return rejudges.hold(judge, rejudge);
}

/** Whether the rules, terms and answers are still those that the preview was worked out from. */
function previewHolds(store: Store, { sheet, answers }: Rejudge): boolean {
  const basis = ({ solver, strict, flags, testcases }: Sheet): string =>
    JSON.stringify([solver, strict, flags, testcases]);
  const sameAnswers = [...answers].every(([id, { expectedId }]) => versionById(store, id).expectedId === expectedId);
  return sameAnswers && basis(editedSheet(store, sheetById(store, sheet.id))) === basis(sheet);
}

export async function applyRejudge(judge: Judge, admin: Actor, id: string): Promise<void> {
  const rejudge = rejudges.get(judge, id);
  if (rejudge.state !== 'ready') throw new Refusal('This rejudge has no finished preview to apply.', { status: 409 });
  rejudge.state = 'running';
  try {
    // What came in since the preview was judged by the rules that are about to be replaced.
    for (let more = judgeUnseen(judge, rejudge); more; more = judgeUnseen(judge, rejudge)) await more;
    if (rejudge.state !== 'running' || !previewHolds(judge, rejudge))
      throw new Refusal('The problem has been edited since this preview was made. Start a new rejudge.', {
        status: 409,
      });
    const { sheet, revisions, edits } = rejudge;
    const summary = `Rejudged ${sheet.problem.slug} in ${placeName(sheet)}: ${revisions.filter(changesResult).length} verdicts changed`;
    adminAction(judge, admin, [summary, ...edits].join('; '), () => apply(judge, rejudge));
    dropRejudge(judge, id);
  } catch (error) {
    fail(rejudge, error);
    throw error;
  }
}

// A rejudge works in memory beside the live data. Nothing changes until it is applied, in one transaction.
import { randomUUID } from 'node:crypto';
import type { Solved } from '../../solvers/tasks/prepare.js';
import { type Actor, adminAction } from '../audit.js';
import { type Judge, perJudge, type Store } from '../judge.js';
import { laneFor } from '../pool.js';
import { Refusal } from '../refusal.js';
import { editsSinceStart, freshTerms, storeTerms } from '../rounds/terms.js';
import { rankingOf, rankOf } from '../standings/ranking.js';
import { rebuildStandings } from '../standings/standings.js';
import { blobData, findBlob } from '../storage/blobs.js';
import { type Sheet, sheetOf } from '../testcases/sheets.js';
import { type Testcase, testcasesOf } from '../testcases/testcases.js';
import { correctExpected, type Version, versionById } from '../testcases/versions.js';
import { reviseVerdicts, STORED_OUTPUTS, type StoredOutput } from './record.js';
import { type Judgement, judgeOutput, termsOn } from './verdict.js';

export interface Place {
  rank: number;
  score: number;
}

export interface Rejudge {
  id: string;
  /** In a round, with the terms that applying it would fix. */
  sheet: Sheet;
  testcase: Testcase | undefined;
  edits: string[];
  state: 'running' | 'ready' | 'failed' | 'closed';
  failure?: string;
  done: number;
  total: number;
  lastOutputId: number;
  revisions: { output: StoredOutput; judgement: Judgement }[];
  /** By version: expected outputs that today's solver computes differently. */
  corrections: Map<number, Solved>;
  moves: { user: string; before?: Place; after?: Place }[];
  /** What it was worked out from. If that changes, its preview no longer holds. */
  basis: string;
  finished?: Promise<void>;
}

const BATCH = 500;
const rejudgesOf = perJudge(() => new Map<string, Rejudge>());

function sheetToApply(store: Store, roundId: number, problemId: number): Sheet {
  const sheet = sheetOf(store, roundId, problemId);
  return sheet.round ? { ...sheet, testcases: freshTerms(store, sheet.round, problemId) } : sheet;
}

function basisOf(store: Store, sheet: Sheet): string {
  const answers = store.db.all(
    'SELECT expectedId FROM testcases CROSS JOIN versions ON testcaseId = testcases.id WHERE problemId = ? AND recipe IS NULL',
    sheet.problem.id,
  );
  return JSON.stringify([sheet.testcases, answers]);
}

/** The ids of the outputs that it has not seen yet. */
function unseenOutputs(store: Store, { sheet, testcase, lastOutputId }: Rejudge): number[] {
  return (testcase ? [testcase] : testcasesOf(store, sheet.problem)).flatMap(({ id }) =>
    store.db
      .all<{ id: number }>(
        'SELECT id FROM outputs WHERE testcaseId = ? AND roundId = ? AND id > ?',
        id,
        sheet.roundId,
        lastOutputId,
      )
      .map((output) => output.id),
  );
}

async function solveAgain(judge: Judge, rejudge: Rejudge, version: Version): Promise<void> {
  const solved = await judge.pool.run('solveAgain', laneFor(version.size, 'bulk'), () => ({
    solver: rejudge.sheet.problem.solver,
    input: blobData(judge.db, version.inputId),
    expected: blobData(judge.db, version.expectedId),
  }));
  if (findBlob(judge.db, solved.expected.hash) !== version.expectedId) rejudge.corrections.set(version.id, solved);
}

async function judgeAgain(
  judge: Judge,
  rejudge: Rejudge,
  outputId: number,
  solving: Map<number, Promise<void>>,
): Promise<void> {
  const output = judge.db.get(`${STORED_OUTPUTS} WHERE outputs.id = ?`, outputId) as StoredOutput;
  const version = versionById(judge, output.versionId);
  if (!solving.has(version.id)) solving.set(version.id, solveAgain(judge, rejudge, version));
  await solving.get(version.id);
  const judgement = await judgeOutput(judge, {
    sheet: rejudge.sheet,
    terms: termsOn(judge, rejudge.sheet, output.testcaseId),
    version,
    userId: output.userId,
    output: { size: output.size, data: blobData(judge.db, output.blobId) },
    expected: rejudge.corrections.get(version.id)?.expected.data,
    lane: 'bulk',
  });
  const reworded = !judgement.refusal && JSON.stringify(judgement.feedback) !== output.feedback;
  if (judgement.verdict !== output.verdict || reworded) rejudge.revisions.push({ output, judgement });
  rejudge.done++;
}

async function judgeUnseen(judge: Judge, rejudge: Rejudge): Promise<void> {
  const ids = unseenOutputs(judge, rejudge);
  rejudge.lastOutputId = ids.reduce((last, id) => Math.max(last, id), rejudge.lastOutputId);
  rejudge.total += ids.length;
  const solving = new Map<number, Promise<void>>();
  for (let start = 0; start < ids.length && rejudge.state !== 'closed'; start += BATCH) {
    await judge.pool.map(ids.slice(start, start + BATCH), (id) => judgeAgain(judge, rejudge, id, solving));
  }
}

function change(store: Store, { sheet, corrections, revisions, edits }: Rejudge): void {
  for (const [versionId, solved] of corrections) correctExpected(store, versionId, solved);
  if (edits.length > 0) storeTerms(store, sheet.roundId, sheet.problem.id, sheet.testcases);
  reviseVerdicts(store, revisions);
  if (edits.length > 0) rebuildStandings(store, sheet.roundId, sheet.problem.id);
}

function places(store: Store, roundId: number): Map<string, Place> {
  const ranking = rankingOf(store, roundId, false);
  return new Map(ranking.rows.map((row) => [row.user, { rank: rankOf(ranking, row), score: row.score }]));
}

/** The preview runs the very code that applying would, and undoes it. */
function previewMoves(store: Store, rejudge: Rejudge): Rejudge['moves'] {
  if (rejudge.revisions.length === 0 && rejudge.edits.length === 0) return [];
  const before = places(store, rejudge.sheet.roundId);
  const rehearsal = { ...store, cache: new Map() };
  const after = store.db.rehearse(() => {
    change(rehearsal, rejudge);
    return places(rehearsal, rejudge.sheet.roundId);
  });
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((user) => ({ user, before: before.get(user), after: after.get(user) }))
    .filter((move) => move.before?.rank !== move.after?.rank || move.before?.score !== move.after?.score);
}

function fail(rejudge: Rejudge, error: unknown): void {
  if (!(error instanceof Refusal)) console.error('A rejudge failed:', error);
  Object.assign(rejudge, { state: 'failed', failure: (error as Error).message });
}

async function run(judge: Judge, rejudge: Rejudge): Promise<void> {
  await judgeUnseen(judge, rejudge);
  if (rejudge.state === 'closed') return;
  rejudge.revisions.sort((first, second) => first.output.id - second.output.id);
  rejudge.moves = previewMoves(judge, rejudge);
  rejudge.state = 'ready';
}

/** In a round it also brings in the edits made since the start. It takes the place of an open one for the same sheet. */
export function startRejudge(judge: Judge, { round, roundId, problem, url }: Sheet, testcase?: Testcase): Rejudge {
  for (const open of openRejudges(judge)) if (open.sheet.url === url) dropRejudge(judge, open);
  const sheet = sheetToApply(judge, roundId, problem.id);
  const rejudge: Rejudge = {
    id: randomUUID(),
    sheet,
    testcase,
    edits: round ? editsSinceStart(judge, round, problem.id) : [],
    state: 'running',
    done: 0,
    total: 0,
    lastOutputId: 0,
    revisions: [],
    corrections: new Map(),
    moves: [],
    basis: basisOf(judge, sheet),
  };
  rejudgesOf(judge).set(rejudge.id, rejudge);
  rejudge.finished = run(judge, rejudge).catch((error) => fail(rejudge, error));
  return rejudge;
}

export function openRejudges(store: Store): Rejudge[] {
  return [...rejudgesOf(store).values()];
}

export function rejudgeById(store: Store, id: string): Rejudge {
  const rejudge = rejudgesOf(store).get(id);
  if (!rejudge)
    throw new Refusal('This rejudge has been applied or dropped, or a restart has ended it.', { status: 404 });
  return rejudge;
}

export function dropRejudge(store: Store, rejudge: Rejudge): void {
  rejudge.state = 'closed';
  rejudgesOf(store).delete(rejudge.id);
}

export async function applyRejudge(judge: Judge, admin: Actor, rejudge: Rejudge): Promise<void> {
  if (rejudge.state !== 'ready') throw new Refusal('This rejudge has no finished preview to apply.', { status: 409 });
  const { sheet, testcase } = rejudge;
  rejudge.state = 'running';
  try {
    // What came in since the preview was judged by the terms and expected outputs that are about to be replaced.
    const changesRules = rejudge.edits.length > 0 || rejudge.corrections.size > 0;
    while (changesRules && rejudge.state === 'running' && unseenOutputs(judge, rejudge).length > 0)
      await judgeUnseen(judge, rejudge);
    if (
      rejudge.state !== 'running' ||
      rejudge.basis !== basisOf(judge, sheetToApply(judge, sheet.roundId, sheet.problem.id))
    ) {
      throw new Refusal('The problem has been edited since this preview was made. Start a new rejudge.', {
        status: 409,
      });
    }
    const changed = rejudge.revisions.filter(({ output, judgement }) => output.verdict !== judgement.verdict).length;
    const what = [
      sheet.problem.slug,
      testcase && `testcase ${testcase.name}`,
      sheet.round && `in "${sheet.round.title}"`,
    ]
      .filter(Boolean)
      .join(' ');
    adminAction(judge, admin, [`Rejudged ${what}: ${changed} verdicts changed`, ...rejudge.edits].join('; '), () =>
      change(judge, rejudge),
    );
    dropRejudge(judge, rejudge);
  } catch (error) {
    fail(rejudge, error);
    throw error;
  }
}

// Reading sheets. A sheet is a problem as it is set in practice or in one round.
import type { Store } from '../judge.js';
import { allProblems, type Problem, problemById } from '../problems/problems.js';
import { notFound } from '../refusal.js';
import { ROUND_TABLES, type Round, roundById } from '../rounds/rounds.js';
import type { Flag } from '../storage/database.js';
import { inputKeysSql, pointsOf, type Testcase } from '../testcases/testcases.js';
import { CORRECTED_ANSWERS } from '../testcases/versions.js';

/** A testcase as one sheet hands it out and scores it. */
export interface Terms
  extends Pick<
    Testcase,
    'id' | 'name' | 'points' | 'groupName' | 'groupRule' | 'recipe' | 'version' | 'countsFrom' | 'inputKeys'
  > {
  sample: boolean;
  /** When its input was last replaced while students could download it here. */
  replacedAt: number | null;
}

/** What decides a verdict, apart from the answer. */
export type CheckerRules = Pick<Problem, 'solver' | 'strict' | 'flags'>;

export interface Sheet extends CheckerRules {
  id: number;
  problem: Problem;
  /** Undefined in practice. */
  round: Round | undefined;
  /** In practice, whether the problem is published. In a round, whether the round still has the problem. */
  isSet: boolean;
  /** The path of its page; the API's is the same under /api/v1. */
  url: string;
  testcases: Terms[];
  points: number;
}

/** The tables that a `Sheet` and its shared answers are read from. */
export const SHEET_TABLES = [
  'sheets',
  'terms',
  'heldAnswers',
  'testcases',
  'problems',
  CORRECTED_ANSWERS,
  ...ROUND_TABLES,
];

type SheetRow = CheckerRules & { problemId: number; roundId: number | null; position: number | null };

function loadSheet(store: Store, id: number): Sheet {
  const row = store.db.get<SheetRow>('SELECT * FROM sheets WHERE id = ?', id);
  if (!row) throw notFound('problem');
  const { problemId, roundId, position, solver, strict, flags } = row;
  const problem = problemById(store, problemId);
  const round = roundId === null ? undefined : roundById(store, roundId);
  const testcases = store.db
    .all<Omit<Terms, 'sample' | 'inputKeys'> & { sample: Flag; inputKeys: string }>(
      `SELECT terms.testcaseId AS id, name, sample, terms.points, terms.groupName, terms.groupRule, terms.recipe,
              terms.version, terms.countsFrom, replacedAt, ${inputKeysSql('terms.testcaseId', 'terms.version')} AS inputKeys
       FROM terms JOIN testcases ON testcases.id = terms.testcaseId
       WHERE terms.sheetId = ? ORDER BY position`,
      id,
    )
    .map((terms) => ({ ...terms, sample: terms.sample === 1, inputKeys: JSON.parse(terms.inputKeys) }));
  const isSet = round ? position !== null : problem.published === 1;
  const url = `${round ? `/rounds/${round.id}` : ''}/problems/${problem.slug}`;
  return { id, problem, round, isSet, url, solver, strict, flags, testcases, points: pointsOf(testcases) };
}

export function sheetById(store: Store, id: number): Sheet {
  return store.db.cached(SHEET_TABLES, `sheet ${id}`, () => loadSheet(store, id));
}

function sheetsWhere(store: Store, condition: string, id: number): Sheet[] {
  return store.db.cached(SHEET_TABLES, `sheets ${condition} ${id}`, () =>
    store.db.all<{ id: number }>(`SELECT id FROM sheets WHERE ${condition}`, id).map((row) => sheetById(store, row.id)),
  );
}

export function practiceSheet(store: Store, problem: Pick<Problem, 'id'>): Sheet {
  return sheetsWhere(store, 'problemId = ? AND roundId IS NULL', problem.id)[0] as Sheet;
}

/** Of every problem, published or not. */
export function practiceSheets(store: Store): Sheet[] {
  return store.db.cached(SHEET_TABLES, 'practice', () =>
    allProblems(store).map((problem) => practiceSheet(store, problem)),
  );
}

/** The problems that a round sets, in their order. */
export function sheetsOf(store: Store, round: Round): Sheet[] {
  return sheetsWhere(store, 'roundId = ? AND position IS NOT NULL ORDER BY position', round.id);
}

/** Practice, and each round that has or has had the problem. */
export function sheetsWith(store: Store, problem: Pick<Problem, 'id'>): Sheet[] {
  return sheetsWhere(store, 'problemId = ? ORDER BY id', problem.id);
}

/** The sheets of the rounds that have the problem and have not closed. */
export function unclosedSheets(store: Store, problem: Pick<Problem, 'id'>): (Sheet & { round: Round })[] {
  return sheetsWith(store, problem).filter(
    (sheet): sheet is Sheet & { round: Round } => sheet.isSet && store.clock() < (sheet.round?.closesAt ?? -Infinity),
  );
}

/** From when students can download its inputs. Undefined while it is not set. */
export function opensAt({ isSet, round }: Sheet): number | undefined {
  return isSet ? (round?.opensAt ?? 0) : undefined;
}

export function scoredOn(sheet: Pick<Sheet, 'testcases'>): Terms[] {
  return sheet.testcases.filter(({ sample }) => !sample);
}

export function termsNamed(sheet: Sheet, name: string): Terms {
  const terms = sheet.testcases.find((candidate) => candidate.name === name);
  if (!terms) throw notFound('testcase');
  return terms;
}

export function hasSubmissions(store: Store, sheet: Sheet): boolean {
  return store.db.get('SELECT 1 FROM submissions WHERE sheetId = ?', sheet.id) !== undefined;
}

/** "practice", or the round's title in quotation marks. */
export function placeName({ round }: Pick<Sheet, 'round'>): string {
  return round ? `"${round.title}"` : 'practice';
}

// What the report of copied outputs can and cannot see.
import type { Store } from '../judge.js';
import { allProblems } from '../problems/problems.js';
import { type Sheet, scoredOn, sheetsWith } from '../sheets/sheets.js';
import { isPersonal } from '../testcases/testcases.js';

export interface CopyCoverage {
  anyPersonal: boolean;
  /** The graded testcases on which a copy looks like honest work, by problem. */
  blind: { problem: string; testcases: string }[];
}

const NAMES_SHOWN = 12;

/** A short answer, such as one number, is right for many inputs by chance. */
function hasShortAnswers(store: Store, testcaseId: number): boolean {
  const dealt = 'SELECT 1 FROM versions WHERE testcaseId = ?';
  const traceable = `${dealt} AND (fingerprint IS NOT NULL OR id IN (SELECT versionId FROM rightOutputs))`;
  return store.db.get(dealt, testcaseId) !== undefined && store.db.get(traceable, testcaseId) === undefined;
}

function setSheets(store: Store): Sheet[] {
  return allProblems(store).flatMap((problem) => sheetsWith(store, problem).filter(({ isSet }) => isSet));
}

/** Without `sheets`, of the whole judge. */
export function copyCoverage(store: Store, sheets = setSheets(store)): CopyCoverage {
  let anyPersonal = false;
  const blind = [...Map.groupBy(sheets, ({ problem }) => problem.id).values()].flatMap((own) => {
    const [{ problem }] = own;
    const scored = own.flatMap(scoredOn);
    const unseen = scored.filter((terms) => !isPersonal(terms) || hasShortAnswers(store, terms.id));
    anyPersonal ||= unseen.length < scored.length;
    const names = [...new Set(unseen.map(({ name }) => name))];
    const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
    return names.length > 0 ? { problem: problem.title, testcases: names.slice(0, NAMES_SHOWN).join(', ') + more } : [];
  });
  return { anyPersonal, blind };
}

// No change may give away an input that a round still scores, or let an input with a public answer earn points.

import type { Store } from '../judge.js';
import { type Problem, problemById } from '../problems/problems.js';
import { refuseFaults } from '../refusal.js';
import { formatTime } from '../rounds/time.js';
import { isGraded, testcasesOf } from '../testcases/testcases.js';
import { twinsOf } from '../testcases/twins.js';
import { chosenOn } from './choices.js';
import { hasPublicAnswer, sightingsOf } from './known.js';
import { placeName, practiceSheet, type Sheet, scoredOn, sheetsWith, unclosedSheets } from './sheets.js';

interface Leak {
  /** The same for the same leak, whatever has been renamed. */
  key: string;
  message: string;
  /** Set when the leak is that students can get this input. */
  inputKey?: string;
  /** Set when it gives nothing away if the input was known already. */
  harmlessIfKnown?: boolean;
}

/** A place where students get inputs, or will. */
interface Outlet {
  id: number | string;
  inputs: Map<string, string>;
  where: string;
  /** What the teacher can do, besides waiting for the round to close. */
  remedy?: string;
  handsOut?: true;
}

type Input = { name: string; inputKeys: string[] };

/** Names by input key. */
function namesOf(inputs: Input[]): Map<string, string> {
  return new Map(inputs.flatMap(({ inputKeys, name }) => inputKeys.map((key) => [key, name] as const)));
}

/** The inputs that a round scores now, or will once its edits are applied. */
export function reservedBy(store: Store, sheet: Sheet): Map<string, string> {
  const chosen = chosenOn(store, sheet);
  const ticked = testcasesOf(store, sheet.problem).filter(({ id, retired }) => chosen.has(id) && !retired);
  return namesOf([...scoredOn(sheet), ...ticked]);
}

function samplesOf(store: Store, problem: Problem): Map<string, string> {
  return namesOf(testcasesOf(store, problem).filter(({ use, retired }) => use === 'sample' && !retired));
}

function publicAnswers(store: Store, problem: Problem): Leak[] {
  const seen = sightingsOf(store, problem);
  const samples = samplesOf(store, problem);
  const graded = testcasesOf(store, problem).filter(isGraded);
  return graded.flatMap(({ id, name, inputKeys }): Leak | [] => {
    const sample = inputKeys.map((key) => samples.get(key)).find(Boolean);
    if (!sample && !hasPublicAnswer(seen(inputKeys))) return [];
    const cause = sample ? `has the input of the sample "${sample}", whose answer is` : 'has an input whose answer was';
    return { key: `${id} ${inputKeys}`, message: `"${name}" ${cause} public, so it can never be graded.` };
  });
}

function outletsOf(store: Store, problem: Problem): Outlet[] {
  const practice = practiceSheet(store, problem);
  const inRound = (sheet: Sheet, inputs: Outlet['inputs']): Outlet => ({
    id: sheet.id,
    inputs,
    where: `in ${placeName(sheet)} (starting ${formatTime(sheet.round?.opensAt ?? 0, sheet.round?.timeZone)})`,
  });
  const set = sheetsWith(store, problem).filter(({ round, isSet }) => round && isSet);
  return [
    { id: `samples of ${problem.id}`, inputs: samplesOf(store, problem), where: 'as a sample' },
    {
      id: practice.id,
      inputs: namesOf(practice.isSet ? scoredOn(practice) : []),
      where: 'in practice',
      remedy: 'To keep it out of practice, set its Use to "Graded, kept for rounds" first.',
    },
    ...unclosedSheets(store, problem).map((sheet) => inRound(sheet, reservedBy(store, sheet))),
    // What a round hands out counts by itself: a closed one still does, and a later end can open it to pending edits.
    ...set.map((sheet): Outlet => ({ ...inRound(sheet, namesOf(scoredOn(sheet))), handsOut: true })),
  ];
}

/** The inputs of one problem's unclosed rounds that `source` gives out: the same problem, or a twin with `shared` inputs. */
function givenAway(store: Store, problem: Problem, source: Problem, shared?: Set<string>): Leak[] {
  const rounds = unclosedSheets(store, problem);
  const outlets = rounds.length > 0 ? outletsOf(store, source) : [];
  const through = shared ? ` through the problem ${source.slug}, which has the same title or answer` : '';
  return rounds.flatMap((sheet) =>
    [...reservedBy(store, sheet)].flatMap(([inputKey, name]) => {
      if (shared && !shared.has(inputKey)) return [];
      const others = outlets.filter(({ id, inputs }) => id !== sheet.id && inputs.has(inputKey));
      return others.map(({ id, where, remedy, handsOut }): Leak => {
        const message = `"${sheet.round.title}" scores "${name}" and has not closed. This would give it away ${where}${through}.${remedy ? ` ${remedy}` : ''}`;
        return { key: `${sheet.id} ${id} ${handsOut} ${inputKey}`, message, inputKey, harmlessIfKnown: handsOut };
      });
    }),
  );
}

function leaksOf(store: Store, problem: Problem): Leak[] {
  const withTwins = [...twinsOf(store, problem)].flatMap(([id, shared]) => {
    const twin = problemById(store, id);
    return [...givenAway(store, problem, twin, shared), ...givenAway(store, twin, problem, shared)];
  });
  return [...givenAway(store, problem, problem), ...withTwins, ...publicAnswers(store, problem)];
}

/**
 * Makes a change inside the caller's transaction, and refuses it if it opens a leak.
 * With `allowKnown`, the teacher is choosing a round's testcases, and may take inputs that are known anyway.
 */
export function keepingSecrets<Result>(
  store: Store,
  problems: Problem[],
  change: () => Result,
  { allowKnown = false } = {},
): Result {
  const before = problems.map((problem) => ({
    id: problem.id,
    seen: sightingsOf(store, problem),
    keys: new Set(leaksOf(store, problem).map(({ key }) => key)),
  }));
  const result = change();
  const opened = before.flatMap(({ id, seen, keys }) =>
    leaksOf(store, problemById(store, id)).filter(
      ({ key, inputKey = '', harmlessIfKnown }) =>
        !keys.has(key) && !((allowKnown || harmlessIfKnown) && seen([inputKey]).length > 0),
    ),
  );
  refuseFaults(new Set(opened.map(({ message }) => message)), 'inputs would not stay secret', 409);
  return result;
}

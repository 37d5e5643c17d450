// Between a round's settings and the form that shows them.
import { z } from 'zod';
import { DAY, HOUR, type Store } from '../../judge.js';
import { allProblems, type Problem, problemById, problemBySlug } from '../../problems/problems.js';
import { allSections } from '../../roster/sections.js';
import { isUnused, roundsWith } from '../../rounds/choices.js';
import { allRounds, type Round, type RoundSettings } from '../../rounds/rounds.js';
import { parseWallTime, wallTime } from '../../rounds/time.js';
import { pointsOf, scoredOn, sheetOf } from '../../testcases/sheets.js';
import { suitsRounds, type Testcase, testcasesOf } from '../../testcases/testcases.js';
import { checkbox, choice, optionalText, parse, text, ticked, whole } from '../fields.js';

interface TestcaseChoice extends Testcase {
  proposed: boolean;
  /** The other rounds that have the same input. */
  rounds: Round[];
  known: boolean;
}

export const KIND = z.object({ kind: choice('The kind', ['contest', 'homework']).default('homework') });

const ROUND = KIND.extend({
  title: text('The title', 120),
  problems: ticked,
  testcases: ticked,
  timeZone: text('The time zone', 100),
  starts: text('The start', 30),
  ends: text('The end', 30),
  freezes: optionalText('The freeze', 30),
  who: choice('Who takes part', ['everyone', 'sections']).default('everyone'),
  sections: ticked,
  scoring: choice('Scoring', ['icpc', 'points']),
  lateHours: whole('The late window', 0, 24 * 365).default(0),
  latePercent: whole('The percentage off', 0, 99).default(0),
  feedback: choice('Feedback', ['full', 'verdict']),
  board: choice('The board', ['public', 'participants', 'admins']),
  requireSource: checkbox,
  closePractice: checkbox,
});

export function parseRound(store: Store, body: object): RoundSettings {
  const { problems, testcases, starts, ends, freezes, who, sections, ...fields } = parse(ROUND, body);
  const problemIds = [...new Set(problems)].map((slug) => problemBySlug(store, slug).id);
  const ticks = new Set(testcases.map(Number));
  return {
    ...fields,
    problemIds,
    testcaseIds: problemIds.flatMap((id) => testcasesOf(store, { id })).flatMap(({ id }) => (ticks.has(id) ? id : [])),
    sections: who === 'everyone' ? null : sections,
    startsAt: parseWallTime(starts, fields.timeZone, 'starts'),
    endsAt: parseWallTime(ends, fields.timeZone, 'ends'),
    freezeAt: freezes ? parseWallTime(freezes, fields.timeZone, 'freezes') : null,
  };
}

export function defaultRound(store: Store, kind: RoundSettings['kind']): RoundSettings {
  const homework = kind === 'homework';
  const sections = allSections(store).map(({ name }) => name);
  const startsAt = Math.ceil(store.clock() / HOUR) * HOUR;
  return {
    title: '',
    kind,
    timeZone: allRounds(store)[0]?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
    startsAt,
    endsAt: startsAt + (homework ? 7 * DAY : 3 * HOUR),
    sections: sections.length > 0 ? sections : null,
    problemIds: [],
    testcaseIds: [],
    scoring: homework ? 'points' : 'icpc',
    lateHours: 0,
    latePercent: 20,
    feedback: 'full',
    board: homework ? 'admins' : 'participants',
    freezeAt: null,
    requireSource: homework ? 1 : 0,
    closePractice: 1,
  };
}

/** With a new round's times, since those of the original may be past and would open the copy at once. */
export function copyOf(store: Store, round: Round): RoundSettings {
  const { title, startsAt, freezeAt } = defaultRound(store, round.kind);
  return { ...round, title, startsAt, endsAt: startsAt + round.endsAt - round.startsAt, freezeAt };
}

/** For a problem that is not in the round, the form proposes what the round once scored, or else what is unused. */
function testcaseChoices(
  store: Store,
  settings: RoundSettings,
  roundId: number | undefined,
  problem: Problem,
): TestcaseChoice[] {
  const isIn = settings.problemIds.includes(problem.id);
  const scored = roundId ? scoredOn(sheetOf(store, roundId, problem.id)).map(({ id }) => id) : [];
  const chosen = new Set(isIn ? settings.testcaseIds : scored);
  return testcasesOf(store, problem)
    .filter((testcase) => chosen.has(testcase.id) || suitsRounds(testcase))
    .map((testcase) => {
      const isChosen = chosen.has(testcase.id);
      return {
        ...testcase,
        proposed: chosen.size > 0 || isIn ? isChosen : isUnused(store, testcase),
        rounds: testcase.recipe ? [] : roundsWith(store, testcase).filter(({ id }) => id !== roundId),
        known: !isChosen && !isUnused(store, testcase),
      };
    });
}

/** `roundId` is that of the round being edited. */
export function roundForm(store: Store, settings: RoundSettings, roundId?: number): object {
  const problemChoices = allProblems(store).map((problem) => {
    const testcases = testcaseChoices(store, settings, roundId, problem);
    return { problem, testcases, points: pointsOf(testcases) };
  });
  const { timeZone, startsAt, endsAt, freezeAt, sections, problemIds } = settings;
  return {
    zones: Intl.supportedValuesOf('timeZone'),
    sectionChoices: [...new Set([...allSections(store).map(({ name }) => name), ...(sections ?? [])])],
    problemChoices,
    values: {
      ...settings,
      problems: problemIds.map((id) => problemById(store, id).slug),
      testcases: problemChoices
        .flatMap(({ testcases }) => testcases)
        .flatMap(({ id, proposed }) => (proposed ? id : [])),
      who: sections ? 'sections' : 'everyone',
      starts: wallTime(startsAt, timeZone),
      ends: wallTime(endsAt, timeZone),
      freezes: freezeAt === null ? '' : wallTime(freezeAt, timeZone),
    },
  };
}

// Between a round's settings and the form that shows them.
import { z } from 'zod';
import { DAY, HOUR, PRACTICE, type Store } from '../../judge.js';
import { allProblems, problemById, problemBySlug } from '../../problems/problems.js';
import { allSections } from '../../roster/sections.js';
import { allRounds, type RoundSettings } from '../../rounds/rounds.js';
import { scoredElsewhere } from '../../rounds/terms.js';
import { parseWallTime, wallTime } from '../../rounds/time.js';
import { pointsOf } from '../../testcases/sheets.js';
import { suitsRounds, testcasesOf } from '../../testcases/testcases.js';
import { checkbox, choice, optionalText, parse, text, ticked, whole } from '../fields.js';

export const KIND = z.object({ kind: choice('The kind', ['contest', 'homework']).default('homework') });

const ROUND = KIND.extend({
  title: text('The title', 120),
  problems: ticked,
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
  reuse: checkbox,
});

export function parseRound(store: Store, body: object): RoundSettings {
  const { problems, starts, ends, freezes, who, sections, ...fields } = parse(ROUND, body);
  return {
    ...fields,
    problemIds: [...new Set(problems)].map((slug) => problemBySlug(store, slug).id),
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
    scoring: homework ? 'points' : 'icpc',
    lateHours: 0,
    latePercent: 20,
    feedback: 'full',
    board: homework ? 'admins' : 'participants',
    freezeAt: null,
    requireSource: homework ? 1 : 0,
    closePractice: 1,
    reuse: 0,
  };
}

export function roundForm(store: Store, settings: RoundSettings, roundId = PRACTICE): object {
  const elsewhere = scoredElsewhere(store, roundId);
  const { timeZone, startsAt, endsAt, freezeAt, sections, problemIds } = settings;
  return {
    zones: Intl.supportedValuesOf('timeZone'),
    sectionChoices: [...new Set([...allSections(store).map(({ name }) => name), ...(sections ?? [])])],
    problemChoices: allProblems(store).map((problem) => {
      const scored = testcasesOf(store, problem).filter(suitsRounds);
      return {
        problem,
        scored: scored.length,
        taken: scored.filter(({ id, recipe }) => !recipe && elsewhere.has(id)).length,
        points: pointsOf(scored),
      };
    }),
    values: {
      ...settings,
      problems: problemIds.map((id) => problemById(store, id).slug),
      who: sections ? 'sections' : 'everyone',
      starts: wallTime(startsAt, timeZone),
      ends: wallTime(endsAt, timeZone),
      freezes: freezeAt === null ? '' : wallTime(freezeAt, timeZone),
    },
  };
}

// Turns a round's plan into the form that shows it, and the form back into a plan.
import { z } from 'zod';
import { type Course, courseById, currentCourses } from '../../courses/courses.js';
import { sectionsOf } from '../../courses/sections.js';
import { mapInTurns } from '../../in-turns.js';
import type { Store } from '../../judge.js';
import { allProblems, type Problem, problemBySlug } from '../../problems/problems.js';
import type { Round, SectionWindow } from '../../rounds/rounds.js';
import { checkZone, parseWallTime, wallTime, zoneNames } from '../../rounds/time.js';
import { describeSightings } from '../../sheets/known.js';
import { pointsOf, type Testcase, testcasesOf } from '../../testcases/testcases.js';
import { type RoundPlan, type TestcaseOffer, testcaseOffers } from '../../workflows/round-plans.js';
import { checkbox, choice, id, optionalText, parse, text, ticked, typedPoints, whole } from '../fields.js';
import { PROBLEMS_AT_ONCE } from '../problem-search.js';

export const KIND = choice('The kind', ['contest', 'homework']).default('homework');

/** The settings that the form and the API send alike. */
export const ROUND_RULES = z.object({
  title: text('The title', 120),
  timeZone: text('The time zone', 100),
  scoring: choice('Scoring', ['icpc', 'points']),
  lateHours: whole('The late window', 0, 24 * 365),
  latePercent: whole('The percentage off', 0, 99),
  feedback: choice('Feedback', ['full', 'verdict']),
  board: choice('The board', ['public', 'participants', 'admins']),
});

const ROUND = ROUND_RULES.extend({
  kind: KIND,
  problems: ticked,
  testcases: ticked,
  starts: text('The start', 30),
  ends: text('The end', 30),
  freezes: optionalText('The freeze', 30),
  course: id('The course').optional(),
  sections: ticked,
  lateHours: ROUND_RULES.shape.lateHours.default(0),
  latePercent: ROUND_RULES.shape.latePercent.default(0),
  markPoints: typedPoints('The number of points for marking').transform((points) => points ?? 0),
  requireSource: checkbox,
  closePractice: checkbox,
});

/** The names of the two fields that hold a section's own start and end. */
function windowFields(section: string): { starts: string; ends: string } {
  const key = Buffer.from(section).toString('hex');
  return { starts: `starts-${key}`, ends: `ends-${key}` };
}

/** The sections of the course, and any that the round still names. */
function sectionChoices(store: Store, courseId: number | null, plan: Partial<RoundPlan> | undefined): string[] {
  const named = [...(plan?.sections ?? []), ...(plan?.windows ?? []).map(({ section }) => section)];
  return [...new Set([...(courseId ? sectionsOf(store, courseId) : []), ...named])];
}

/** `before` is the round being edited. A time whose field was left alone keeps its seconds. */
export function parseRound(store: Store, body: Record<string, unknown>, before?: Round): RoundPlan {
  const { problems, testcases, starts, ends, freezes, course, sections, ...fields } = parse(ROUND, body);
  const zone = fields.timeZone;
  checkZone(zone);
  const time = (typed: string, field: string, stored?: number | null): number =>
    stored && wallTime(stored, zone) === typed ? stored : parseWallTime(typed, zone, field);
  const [startsAt, endsAt] = [time(starts, 'starts', before?.startsAt), time(ends, 'ends', before?.endsAt)];
  const courseId = course ? courseById(store, course).id : null;

  const windows = sectionChoices(store, courseId, before).flatMap((section): SectionWindow | [] => {
    const names = windowFields(section);
    const [from, until] = [String(body[names.starts] ?? ''), String(body[names.ends] ?? '')];
    const stored = before?.windows.find((window) => window.section === section);
    if (!from && !until) return [];
    return {
      section,
      startsAt: from ? time(from, names.starts, stored?.startsAt) : startsAt,
      endsAt: until ? time(until, names.ends, stored?.endsAt) : endsAt,
    };
  });
  const ticks = new Set(testcases.flatMap((ids) => ids.split(',')).map(Number));
  const chosen = [...new Set(problems)].map((slug) => problemBySlug(store, slug));
  return {
    ...fields,
    startsAt,
    endsAt,
    courseId,
    windows,
    sections: sections.length > 0 ? sections : null,
    freezeAt: freezes ? time(freezes, 'freezes', before?.freezeAt) : null,
    problems: chosen.map((problem) => ({
      problem,
      testcaseIds: testcasesOf(store, problem).flatMap((testcase) => (ticks.has(testcase.id) ? testcase.id : [])),
    })),
  };
}

function warningOn({ seen, rounds }: TestcaseOffer): string | undefined {
  if (seen.length > 0) return `Known: students have had it in ${describeSightings(seen).join(' and ')}.`;
  return rounds.length > 0
    ? `It is kept secret for ${rounds.map(({ title }) => `“${title}”`).join(' and ')}.`
    : undefined;
}

type Tickable = Testcase & { warning?: string; ticked: boolean };
type Box = Tickable & { ids: string };

/** Testcases that earn their points together share a box, whose value lists their ids. */
function boxesFor(testcases: Tickable[]): Box[] {
  const boxes = Map.groupBy(testcases, ({ id, groupName, groupRule, use, warning, ticked }) =>
    groupName && groupRule !== 'sum' ? JSON.stringify([groupName, use, warning, ticked]) : id,
  );
  return [...boxes.values()].map((members) => ({
    ids: members.map((member) => member.id).join(),
    ...members[0],
    name: members.length > 1 ? `${members[0].groupName}, ${members.length} testcases` : members[0].name,
    points: pointsOf(members),
  }));
}

/** One problem on the form, with the testcases that can be ticked. */
export interface ProblemBoxes {
  problem: Problem;
  testcases: number;
  boxes: Box[];
  points: number;
}

export interface RoundForm {
  zones: string[];
  courses: Course[];
  /** The courses for which a new round's form can be started again. */
  otherCourses: Course[];
  /** Each section, with the names of the fields for its own start and end. */
  sectionChoices: { name: string; starts: string; ends: string }[];
  hasWindows: boolean;
  problems: ProblemBoxes[];
  manyProblems: boolean;
  /** The value of each field, by its name. */
  stored: Record<string, unknown>;
}

/** `round` is the one being edited. */
export async function roundForm(store: Store, plan: RoundPlan, round?: Round): Promise<RoundForm> {
  const { timeZone, freezeAt, courseId } = plan;
  const planned = new Map(plan.problems.map(({ problem, testcaseIds }) => [problem.id, new Set(testcaseIds)]));
  // The form sends its problems in the order in which it shows them, so the round's own come first, in their order.
  const others = allProblems(store).filter(({ id, archived }) => !archived && !planned.has(id));
  const offered = [...plan.problems.map(({ problem }) => problem), ...others];
  const problems = await mapInTurns(offered, (problem): ProblemBoxes => {
    const testcases = testcaseOffers(store, problem, round).map((offer) => ({
      warning: warningOn(offer),
      ticked: planned.get(problem.id)?.has(offer.testcase.id) ?? offer.proposed,
      ...offer.testcase,
    }));
    const points = pointsOf(testcases.filter((testcase) => testcase.ticked));
    return { problem, testcases: testcases.length, boxes: boxesFor(testcases), points };
  });
  // A time that is the round's own is left empty, so that it follows when the round's time is changed.
  const times = plan.windows.flatMap(({ section, startsAt, endsAt }) => {
    const { starts, ends } = windowFields(section);
    return [
      [starts, startsAt === plan.startsAt ? '' : wallTime(startsAt, timeZone)],
      [ends, endsAt === plan.endsAt ? '' : wallTime(endsAt, timeZone)],
    ];
  });
  const { title, kind, scoring, lateHours, latePercent, feedback, board, requireSource, closePractice } = plan;
  return {
    zones: [...new Set([timeZone, ...zoneNames()])].sort(),
    courses: courseId ? [courseById(store, courseId)] : currentCourses(store),
    otherCourses: round || !courseId ? [] : currentCourses(store).filter((course) => course.id !== courseId),
    sectionChoices: sectionChoices(store, courseId, plan).map((name) => ({ name, ...windowFields(name) })),
    hasWindows: times.length > 0,
    problems,
    manyProblems: problems.length > PROBLEMS_AT_ONCE,
    stored: {
      title,
      kind,
      timeZone,
      scoring,
      lateHours,
      latePercent,
      feedback,
      board,
      requireSource,
      closePractice,
      ...Object.fromEntries(times),
      markPoints: plan.markPoints,
      course: courseId ?? '',
      sections: plan.sections ?? [],
      problems: plan.problems.map(({ problem }) => problem.slug),
      testcases: problems.flatMap(({ boxes }) => boxes.flatMap((box) => (box.ticked ? box.ids : []))),
      starts: wallTime(plan.startsAt, timeZone),
      ends: wallTime(plan.endsAt, timeZone),
      freezes: freezeAt === null ? '' : wallTime(freezeAt, timeZone),
    },
  };
}

// The calls for courses, rosters, rounds and grades. They call what the forms call.

import { z } from 'zod';
import { nameKey, userById } from '../../accounts/users.js';
import { isStaff } from '../../courses/assistants.js';
import { allCourses, courseById, createCourse } from '../../courses/courses.js';
import { defaultChoices } from '../../courses/plan-import.js';
import { columnsOf } from '../../courses/roster-columns.js';
import { sectionsOf } from '../../courses/sections.js';
import { gradebooksInTurns, gradedIn, gradeSoFar, roundsOf } from '../../grades/course-grades.js';
import { mapInTurns, nextTurn } from '../../in-turns.js';
import type { Store } from '../../judge.js';
import { type Problem, problemBySlug } from '../../problems/problems.js';
import { Refusal } from '../../refusal.js';
import { testcaseNamed } from '../../testcases/testcases.js';
import { openCourse, visitOf } from '../../workflows/access.js';
import { requireSoundPlan } from '../../workflows/program-check.js';
import { countOutcomes, importRoster, readRosterFile, roundsAffected, soundPlan } from '../../workflows/roster.js';
import { defaultPlan, type RoundPlan, testcaseOffers } from '../../workflows/round-plans.js';
import { createRound } from '../../workflows/rounds.js';
import { KIND, ROUND_RULES } from '../admin/round-form.js';
import { id, parse, text } from '../fields.js';
import { adminOf, idParam, userOf } from '../request.js';
import { withUploads } from '../uploads.js';
import * as answers from './answers.js';
import { DRY_RUN, isDryRun } from './dry-run.js';
import { type Endpoint, endpoint } from './endpoint.js';

const time = (label: string): z.ZodType<number, string> =>
  z.iso
    .datetime({ offset: true, error: `${label} must be an ISO 8601 time with its zone, such as 2030-01-31T23:59:00Z.` })
    .transform(Date.parse);
const flag = (label: string): z.ZodType<0 | 1, boolean> =>
  z.boolean(`${label} must be true or false.`).transform((on) => (on ? 1 : 0));
const names = (label: string): z.ZodArray<z.ZodString> =>
  z.array(z.string(`${label} must be a list of names.`), `${label} must be a list of names.`);

const NEW_COURSE = z.object({ title: text('The title', 120) });
const WINDOW = { startsAt: time('"startsAt"'), endsAt: time('"endsAt"') };
const NEW_ROUND = z.object({
  ...ROUND_RULES.partial().shape,
  title: ROUND_RULES.shape.title,
  kind: KIND,
  problems: names('"problems"'),
  testcases: z.record(z.string(), names('"testcases"')).optional().describe('By problem. Default: those not yet known'),
  startsAt: WINDOW.startsAt.optional(),
  endsAt: WINDOW.endsAt.optional(),
  freezeAt: time('"freezeAt"').nullish(),
  course: id('"course"').nullish().describe('Without one, the round is open to every account'),
  sections: names('"sections"').nullish().describe('Default: the whole course'),
  windows: z
    .array(z.object({ section: z.string(), ...WINDOW }))
    .default([])
    .describe("Sections' own times"),
  markPoints: z.number('"markPoints" must be a number.').min(0, '"markPoints" must be 0 or more.').optional(),
  requireSource: flag('"requireSource"').optional(),
  closePractice: flag('"closePractice"').optional(),
});

/** A misspelt section would leave its students out in silence. */
function sectionNamed(store: Store, courseId: number | null, name: string): string {
  const known = courseId === null ? [] : sectionsOf(store, courseId);
  const section = known.find((candidate) => nameKey(candidate) === nameKey(name));
  if (section) return section;
  throw new Refusal(courseId === null ? 'Sections need a "course".' : `The course has no section "${name}".`);
}

function planIn(store: Store, body: object): RoundPlan {
  const { problems, testcases, course, sections, windows, freezeAt, ...given } = parse(NEW_ROUND, body);
  const courseId = course ? courseById(store, course).id : null;
  const plan = defaultPlan(store, given.kind, courseId);
  const testcaseIds = (problem: Problem): number[] =>
    testcases?.[problem.slug]?.map((name) => testcaseNamed(store, problem, name).id) ??
    testcaseOffers(store, problem).flatMap(({ testcase, proposed }) => (proposed ? testcase.id : []));
  return {
    ...plan,
    endsAt: (given.startsAt ?? plan.startsAt) + plan.endsAt - plan.startsAt,
    ...given,
    freezeAt: freezeAt ?? null,
    sections: sections?.map((name) => sectionNamed(store, courseId, name)) ?? null,
    windows: windows.map((window) => ({ ...window, section: sectionNamed(store, courseId, window.section) })),
    problems: [...new Set(problems)]
      .map((slug) => problemBySlug(store, slug))
      .map((problem) => ({ problem, testcaseIds: testcaseIds(problem) })),
  };
}

export const CLASS_ENDPOINTS: Endpoint[] = [
  endpoint({
    method: 'get',
    path: '/courses',
    summary: 'The courses',
    token: 'admin',
    answer: answers.COURSES,
    handle: ({ judge }) => ({
      courses: allCourses(judge)
        .toReversed()
        .map(({ id, title }) => ({ id, title })),
    }),
  }),
  endpoint({
    method: 'post',
    path: '/courses',
    summary: 'Make a course',
    token: 'admin',
    body: NEW_COURSE,
    answer: answers.CREATED,
    statuses: { 201: 'Made' },
    handle({ judge, req, res }) {
      const course = createCourse(judge, adminOf(req), parse(NEW_COURSE, req.body).title);
      res.status(201);
      return { id: course.id };
    },
  }),
  endpoint({
    method: 'post',
    path: '/courses/:id/roster',
    summary: "Import a roster, with the preview's default choices",
    token: 'admin',
    query: DRY_RUN,
    form: { fields: z.object({}), files: { roster: 'A class list' } },
    answer: answers.ROSTER,
    statuses: { 200: 'What would be imported', 201: 'Imported' },
    async handle({ judge, req, res }) {
      const course = courseById(judge, idParam(req, 'id'));
      const tables = await withUploads(judge, req, { files: ['roster'] }, (sent) =>
        readRosterFile(sent.files('roster')[0]),
      );
      const job = { course, title: course.title, tables };
      const choices = defaultChoices(tables[0]);
      const { table, layout } = choices;
      const plan = soundPlan(judge, course, choices);
      const rounds = roundsAffected(judge, course, plan);
      await nextTurn();
      if (!isDryRun(req, res)) await importRoster(judge, adminOf(req), job, choices, true);
      return {
        ...countOutcomes(plan),
        students: plan.rows.map(({ row, username, option, sections, outcome, question }) => ({
          row,
          user: option.account?.name ?? username,
          sections,
          outcome,
          question: question?.reason,
        })),
        columns: columnsOf(table, layout.titleRow).map(({ index, title }) => ({
          title,
          readAs: layout.fields[index] ?? [],
        })),
        sheetsNotRead: tables.slice(1).map(({ name }) => name),
        skipped: plan.roster.skipped.map(({ row, reason }) => ({ row, reason })),
        missing: plan.missing.map(({ name }) => name),
        roundsAffected: rounds.map(({ round, ...counts }) => ({ id: round.id, title: round.title, ...counts })),
      };
    },
  }),
  endpoint({
    method: 'get',
    path: '/courses/:id/grades',
    summary: "A course's grades. A student gets their own row only",
    token: 'user',
    answer: answers.GRADES,
    async handle({ judge, req }) {
      const viewer = userOf(req);
      const course = openCourse(judge, viewer, idParam(req, 'id'));
      const users = isStaff(judge, viewer, course.id) ? gradedIn(judge, course) : [userById(judge, viewer.id)];
      const rounds = roundsOf(judge, course).filter((round) => visitOf(judge, viewer, round).member);
      const books = await gradebooksInTurns(judge, rounds, users);
      const now = judge.clock();
      return {
        rounds: books.map(({ round, pointsPossible }) => ({ id: round.id, title: round.title, pointsPossible })),
        students: await mapInTurns(users, ({ id, name }) => ({
          user: name,
          grades: Object.fromEntries(books.map((book) => [book.round.id, gradeSoFar(book, id, now)?.grade ?? null])),
        })),
      };
    },
  }),
  endpoint({
    method: 'post',
    path: '/rounds',
    summary: "Set a round. What is left out takes the form's default",
    token: 'admin',
    body: NEW_ROUND,
    answer: answers.CREATED,
    statuses: { 201: 'Set' },
    async handle({ judge, req, res }) {
      await requireSoundPlan(judge, planIn(judge, req.body));
      const round = createRound(judge, adminOf(req), planIn(judge, req.body));
      res.status(201);
      return { id: round.id };
    },
  }),
];

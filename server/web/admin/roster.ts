import { Router } from 'express';
import { z } from 'zod';
import { allCourses, type Course, courseById, renameCourse, studentsOf } from '../../courses/courses.js';
import { type ImportChoices, NO_CHOICES, type PlannedRow, type RowOption } from '../../courses/plan-import.js';
import { sectionsOf } from '../../courses/sections.js';
import type { Judge, Store } from '../../judge.js';
import { previews } from '../../previews.js';
import { Refusal } from '../../refusal.js';
import { formatTime } from '../../rounds/time.js';
import {
  countOutcomes,
  importRoster,
  planOf,
  type RosterImport,
  readRosterFile,
  roundsLeft,
} from '../../workflows/roster.js';
import { checkbox, choice, id, optionalText, parse, text, ticked } from '../fields.js';
import { adminOf, idParam, param } from '../request.js';
import { withUploads } from '../uploads.js';
import { form, type Handler, redirectDone, render } from '../views.js';

const FIRST_TITLE = 'My class';
const TARGET = z.object({
  course: z.union([choice('The course', ['new']), id('The course')]).optional(),
  newTitle: optionalText('The title', 120),
});
const TITLE = z.object({ title: text('The title', 120) });
const answers = (pattern: RegExp): z.ZodType<string[]> =>
  ticked.pipe(z.array(z.string().regex(pattern, 'Answer each question about the roster.')));
const IMPORT = z.object({
  closeRegistration: checkbox,
  /** "ROW OPTION" for each row that the teacher is asked about. */
  rows: answers(/^\d+ [\w-]+$/),
  /** "split CELL" or "whole CELL" for each cell that may name several sections. */
  cells: answers(/^(split|whole) ./),
});

const imports = previews<RosterImport>('This preview has been imported or has run out. Send the roster again.');

const OUTCOMES = {
  created: 'created',
  updated: 'updated',
  unchanged: 'unchanged',
  skipped: 'skipped',
  admin: 'skipped: an admin',
};
const REASONS = {
  registered: 'Someone has already registered this name. Check that it was the student before you join the two.',
  several: 'Its IDs, email and user name point at more than one account.',
  doubtful: 'Its ID is that of an account with another name.',
};

function labelOf({ kind, account }: RowOption): string {
  if (!account) return kind === 'skip' ? 'Skip this row' : 'It is another student: make a new account';
  if (kind === 'reclaim') return 'Take the account over: end its password, sessions and tokens';
  if (account.selfRegistered)
    return `It is ${account.name}, registered ${formatTime(account.createdAt)}: keep their password`;
  return `It is ${[account.name, account.fullName, account.email, account.studentId].filter(Boolean).join(', ')}`;
}

function questionView({ row, username, fullName, question }: PlannedRow): object | [] {
  if (!question) return [];
  const options = question.options.map((option) => ({ value: `${row} ${option.value}`, label: labelOf(option) }));
  return { row, username, fullName, reason: REASONS[question.reason], options };
}

function rowView(row: PlannedRow): object {
  const { account } = row.option;
  const before = row.before?.section;
  return {
    ...row,
    name: account?.name ?? row.username,
    disabled: account?.disabled,
    renamed: account && account.name.toLowerCase() !== row.username.toLowerCase(),
    was: before !== row.section && before,
    outcome: row.question ? 'as you choose above' : OUTCOMES[row.outcome],
  };
}

function courseView(store: Store, course: Course): object {
  const students = studentsOf(store, course.id).filter(({ disabled }) => !disabled);
  const sections = sectionsOf(store, course.id).map((name) => {
    const members = students.filter((student) => student.sections.includes(name));
    return { name, students: members.length, waiting: members.filter(({ hasPassword }) => !hasPassword).length };
  });
  return { ...course, sections, waiting: students.filter(({ hasPassword }) => !hasPassword).length };
}

function choicesIn({ rows, cells }: z.output<typeof IMPORT>): ImportChoices {
  return {
    rows: new Map(rows.map((answer) => [Number.parseInt(answer, 10), answer.replace(/^\d+ /, '')])),
    splits: new Map(cells.map((answer) => [answer.replace(/^\w+ /, ''), answer.startsWith('split')])),
  };
}

/** With no course chosen, a roster goes to the newest, and the first roster makes one. */
function targetIn(store: Store, body: object): Omit<RosterImport, 'roster'> {
  const { course, newTitle } = parse(TARGET, body);
  const title = newTitle.trim();
  if (course === 'new' && !title) throw new Refusal('Give the new course a title.', { field: 'newTitle' });
  if (typeof course === 'number' && title)
    throw new Refusal('Choose "A new course", or leave its title empty.', { field: 'newTitle' });
  if (title) return { course: undefined, title };
  return { course: typeof course === 'number' ? courseById(store, course) : allCourses(store)[0], title: FIRST_TITLE };
}

export function rosterPage(store: Store): Handler {
  return (req, res) => {
    const courses = allCourses(store).map((course) => courseView(store, course));
    render(req, res, 'admin/roster', { title: 'Roster', menu: 'admin', courses });
  };
}

export function rosterAdmin(judge: Judge): Router {
  const router = Router();
  const page = rosterPage(judge);

  router.get('/admin/roster', page);
  router.post(
    '/admin/roster',
    form(page, async (req, res) => {
      const roster = await withUploads(judge, req, { files: ['roster'] }, (sent) =>
        readRosterFile(sent.files('roster')[0]),
      );
      const job = { ...targetIn(judge, req.body), roster };
      planOf(judge, job, NO_CHOICES);
      res.redirect(303, `/admin/roster/${imports.hold(judge, job)}`);
    }),
  );
  router.post(
    '/admin/courses/:courseId/title',
    form(page, (req, res) => {
      renameCourse(judge, adminOf(req), courseById(judge, idParam(req, 'courseId')), parse(TITLE, req.body).title);
      redirectDone(res, '/admin/roster');
    }),
  );

  const previewPage: Handler = (req, res) => {
    const job = imports.get(judge, param(req, 'id'));
    const plan = planOf(judge, job, NO_CHOICES);
    render(req, res, 'admin/roster-preview', {
      title: 'Roster preview',
      menu: 'admin',
      roster: job.roster,
      course: job.course?.title ?? job.title,
      counts: countOutcomes(plan),
      roundsLeft: roundsLeft(judge, job.course, plan),
      questions: plan.rows.flatMap(questionView),
      cells: plan.cells.map(({ cell, parts }) => ({ cell, parts: parts.map((part) => `“${part}”`).join(', ') })),
      rows: plan.rows.map(rowView),
      values: {
        closeRegistration: 1,
        cells: plan.cells.map(({ cell, split }) => `${split ? 'split' : 'whole'} ${cell}`),
      },
    });
  };
  router.get('/admin/roster/:id', previewPage);
  router.post(
    '/admin/roster/:id',
    form(previewPage, async (req, res) => {
      const sent = parse(IMPORT, req.body);
      const job = imports.get(judge, param(req, 'id'));
      await importRoster(judge, adminOf(req), job, choicesIn(sent), sent.closeRegistration === 1);
      imports.drop(judge, param(req, 'id'));
      redirectDone(res, '/admin/roster', 'imported');
    }),
  );

  return router;
}

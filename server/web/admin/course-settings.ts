// What only an admin does to a course: choose its assistants, copy it and archive it.
import { type Request, Router } from 'express';
import { z } from 'zod';
import { findUser, type Profile, userById } from '../../accounts/users.js';
import { assistantsOf } from '../../courses/assistants.js';
import { type Course, courseById, enrolmentsOf } from '../../courses/courses.js';
import type { Judge, Store } from '../../judge.js';
import { formatTime } from '../../rounds/time.js';
import {
  addAssistant,
  archiveCourse,
  type CopiedRound,
  copyCourse,
  planCopy,
  removeAssistant,
} from '../../workflows/courses.js';
import { askFirst } from '../ask-first.js';
import { checkbox, id, parse, text } from '../fields.js';
import { adminOf, idParam } from '../request.js';
import { form, type Handler, type Page, redirectDone, render } from '../views.js';
import { COURSE } from './gradebook.js';

const ADD = z.object({ username: text('The user name', 200) });
const REMOVE = z.object({ user: id('The assistant') });
const ARCHIVE = z.object({ restore: checkbox });
const COPY = z.object({ title: text('The title', 120), firstDay: text('The first day', 30) });

/** What a teacher should know before this name is given the class's grades. */
function doubtsAbout(store: Store, course: Course, name: string): string[] {
  const user = findUser(store, name);
  if (!user) return ['There is no account of this name, so one will be made.'];
  if (enrolmentsOf(store, course.id).has(user.id))
    return ['They are a student of this course, and will leave its roster.'];
  return user.selfRegistered ? ['Someone registered this name by themselves. Check that it was your assistant.'] : [];
}

function describeCopy({ plan, known, leftOut }: CopiedRound): string {
  const { title, startsAt, endsAt, timeZone, sections, windows } = plan;
  const named = [...new Set([...(sections ?? []), ...windows.map(({ section }) => section)])];
  return [
    `${title}: from ${formatTime(startsAt, timeZone)} to ${formatTime(endsAt, timeZone)}.`,
    known > 0 ? ` Earlier students have had ${known} of its inputs.` : '',
    leftOut.length > 0 ? ` It leaves out ${leftOut.join(', ')}, which can no longer be graded.` : '',
    named.length > 0 ? ` It names sections (${named.join(', ')}), so check it against the new roster.` : '',
  ].join('');
}

export interface CourseSettingsView extends Page {
  course: Course;
  assistants: Profile[];
}

export function courseAdmin(judge: Judge): Router {
  const router = Router();
  const courseFor = (req: Request): Course => courseById(judge, idParam(req, 'courseId'));

  const page: Handler = (req, res) => {
    const course = courseFor(req);
    render(req, res, 'admin/course-settings', {
      title: `${course.title} · Admin`,
      menu: 'admin',
      course,
      assistants: assistantsOf(judge, course),
    });
  };
  router.get(`${COURSE}/settings`, page);

  function post(path: string, change: (req: Request, course: Course) => void): void {
    const action: Handler = (req, res) => {
      const course = courseFor(req);
      change(req, course);
      redirectDone(res, `/admin/courses/${course.id}/settings`);
    };
    router.post(`${COURSE}/${path}`, form(page, action));
  }

  post('assistants', (req, course) => {
    const { username } = parse(ADD, req.body);
    const consequences = doubtsAbout(judge, course, username);
    if (consequences.length > 0)
      askFirst(req, { question: `Make ${username} an assistant?`, consequences, button: 'Add the assistant' });
    addAssistant(judge, adminOf(req), course, username);
  });
  post('assistants/remove', (req, course) =>
    removeAssistant(judge, adminOf(req), course, userById(judge, parse(REMOVE, req.body).user)),
  );
  post('archive', (req, course) => archiveCourse(judge, adminOf(req), course, !parse(ARCHIVE, req.body).restore));

  router.post(
    `${COURSE}/copy`,
    form(page, (req, res) => {
      const { title, firstDay } = parse(COPY, req.body);
      const rounds = planCopy(judge, courseFor(req), firstDay);
      const consequences = rounds.map(describeCopy);
      askFirst(req, {
        question: `Make the course "${title}" with these rounds?`,
        consequences,
        button: 'Make the course',
      });
      redirectDone(res, `/admin/courses/${copyCourse(judge, adminOf(req), title, rounds).id}`);
    }),
  );

  return router;
}

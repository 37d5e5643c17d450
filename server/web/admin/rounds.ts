import { Router } from 'express';
import { z } from 'zod';
import { userById, userNamed } from '../../accounts/users.js';
import { allCourses, courseById } from '../../courses/courses.js';
import { writeZip } from '../../files/zip.js';
import type { Judge } from '../../judge.js';
import { sourcesOfRound } from '../../judging/submissions.js';
import { announce, revealBoard } from '../../rounds/edit.js';
import { participantsOf } from '../../rounds/participants.js';
import { announcementsOf, isFrozen, roundById } from '../../rounds/rounds.js';
import { parseWallTime } from '../../rounds/time.js';
import { pendingChanges } from '../../sheets/changes.js';
import { scoredOn, sheetsOf } from '../../sheets/sheets.js';
import { blobStream } from '../../storage/blobs.js';
import { setExtension } from '../../workflows/places.js';
import { copyOf, defaultPlan, planOfRound } from '../../workflows/round-plans.js';
import { createRound, deleteRound, editRound, isSubmittedTo } from '../../workflows/rounds.js';
import { sendStream } from '../downloads.js';
import { id, optionalText, parse, text } from '../fields.js';
import { adminOf } from '../request.js';
import { form, type Handler, redirectDone, render } from '../views.js';
import { KIND, parseRound, roundForm } from './round-form.js';
import { ROUND, roundFor, roundForms, roundTab } from './round-page.js';

const NEW_ROUND = z.object({
  kind: KIND,
  course: id('The course').optional(),
  like: id('The round to copy').optional(),
});
const ANNOUNCEMENT = z.object({ text: text('The announcement', 2000) });
const EXTENSION = z.object({
  user: text('The user name', 200),
  until: optionalText('The deadline', 30),
  remove: optionalText('"remove"', 10),
});

export function roundAdmin(judge: Judge): Router {
  const router = Router();
  const post = roundForms(judge, router);

  const newPage: Handler = (req, res) => {
    const { kind, course, like } = parse(NEW_ROUND, req.body ?? req.query);
    const courseId = (course ? courseById(judge, course) : allCourses(judge)[0])?.id ?? null;
    const plan = like ? copyOf(judge, roundById(judge, like)) : defaultPlan(judge, kind, courseId);
    render(req, res, 'admin/round-settings', { title: `New ${plan.kind}`, menu: 'admin', ...roundForm(judge, plan) });
  };
  router.get('/admin/new-round', newPage);
  router.post(
    '/admin/new-round',
    form(newPage, (req, res) =>
      redirectDone(res, `/admin/rounds/${createRound(judge, adminOf(req), parseRound(judge, req.body)).id}`),
    ),
  );

  const settingsPage = roundTab(judge, 'round-settings', (round) => ({
    ...roundForm(judge, planOfRound(judge, round), round),
    deletable: !isSubmittedTo(judge, round),
  }));
  router.get(`${ROUND}/settings`, settingsPage);
  post('settings', settingsPage, '', (req, round) =>
    editRound(judge, adminOf(req), round, parseRound(judge, req.body, round)),
  );
  router.post(
    `${ROUND}/delete`,
    form(settingsPage, (req, res) => {
      deleteRound(judge, adminOf(req), roundFor(judge, req));
      redirectDone(res, '/admin');
    }),
  );

  const runPage = roundTab(judge, 'round', (round) => ({
    sheets: sheetsOf(judge, round).map((sheet) => ({
      ...sheet,
      scored: scoredOn(sheet),
      edits: pendingChanges(judge, sheet),
    })),
    participants: participantsOf(judge, round).size,
    announcements: announcementsOf(judge, round),
    extensions: [...round.extensions].map(([userId, endsAt]) => ({ user: userById(judge, userId), endsAt })),
    frozen: isFrozen(round, judge.clock()),
  }));
  router.get(ROUND, runPage);
  post('announcements', runPage, '', (req, round) =>
    announce(judge, adminOf(req), round, parse(ANNOUNCEMENT, req.body).text),
  );
  post('reveal', runPage, '', (req, round) => revealBoard(judge, adminOf(req), round));
  post('extensions', runPage, '', (req, round) => {
    const { user, until, remove } = parse(EXTENSION, req.body);
    const student = userNamed(judge, user);
    setExtension(judge, adminOf(req), round, student, remove ? null : parseWallTime(until, round.timeZone, 'until'));
  });

  router.get(`${ROUND}/sources.zip`, (req, res) => {
    const round = roundFor(judge, req);
    const entries = sourcesOfRound(judge, round.id).map(({ id, user, slug, sourceName, sourceId }) => ({
      name: `${user}/${slug}/${id}-${sourceName}`,
      open: () => blobStream(judge.db, sourceId),
    }));
    return sendStream(res.attachment(`round-${round.id}-sources.zip`), writeZip(entries));
  });

  return router;
}

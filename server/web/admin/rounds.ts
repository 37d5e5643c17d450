import { Router } from 'express';
import { z } from 'zod';
import { userById, userNamed } from '../../accounts/users.js';
import { allCourses, courseById } from '../../courses/courses.js';
import { writeZip } from '../../files/zip.js';
import type { Judge } from '../../judge.js';
import { sourcesOfRound } from '../../judging/submissions.js';
import { Refusal } from '../../refusal.js';
import { announce, revealBoard, withdrawAnnouncement } from '../../rounds/edit.js';
import { latenessOf } from '../../rounds/lateness.js';
import { participantsOf } from '../../rounds/participants.js';
import { announcementsOf, isFrozen, roundById } from '../../rounds/rounds.js';
import { parseWallTime } from '../../rounds/time.js';
import { pendingChanges } from '../../sheets/changes.js';
import { scoredOn, sheetsOf } from '../../sheets/sheets.js';
import { blobStream } from '../../storage/blobs.js';
import { openForPractice, openingsOf } from '../../workflows/open-for-practice.js';
import { setExtension } from '../../workflows/places.js';
import { requireSoundPlan } from '../../workflows/program-check.js';
import { copyOf, defaultPlan, planOfRound } from '../../workflows/round-plans.js';
import { createRound, deleteRound, editRound, isSubmittedTo } from '../../workflows/rounds.js';
import { sendStream } from '../downloads.js';
import { id, optionalText, parse, text } from '../fields.js';
import { adminOf } from '../request.js';
import { refuseIfStale } from '../stale.js';
import { form, type Handler, redirectDone, render } from '../views.js';
import { KIND, parseRound, roundForm } from './round-form.js';
import { ROUND, roundFor, roundForms, roundTab } from './round-page.js';
import { askBeforeDeleting, askBeforeOpening, askBeforeRevealing, askBeforeWithdrawing } from './round-questions.js';

const NEW_ROUND = z.object({
  kind: KIND,
  course: id('The course').optional(),
  like: id('The round to copy').optional(),
});
const ANNOUNCEMENT = z.object({ text: text('The announcement', 2000) });
const WITHDRAWAL = z.object({ withdraw: id('The announcement').optional() });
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
    form(newPage, async (req, res) => {
      await requireSoundPlan(judge, parseRound(judge, req.body));
      redirectDone(res, `/admin/rounds/${createRound(judge, adminOf(req), parseRound(judge, req.body)).id}`);
    }),
  );

  const settingsPage = roundTab(judge, 'round-settings', (round) => ({
    ...roundForm(judge, planOfRound(judge, round), round),
    deletable: !isSubmittedTo(judge, round),
  }));
  router.get(`${ROUND}/settings`, settingsPage);
  post('settings', settingsPage, '', async (req, before) => {
    await requireSoundPlan(judge, parseRound(judge, req.body, before), before);
    const round = roundFor(judge, req);
    refuseIfStale(req, roundForm(judge, planOfRound(judge, round), round).stored);
    editRound(judge, adminOf(req), round, parseRound(judge, req.body, round));
  });
  router.post(
    `${ROUND}/delete`,
    form(settingsPage, (req, res) => {
      const round = roundFor(judge, req);
      askBeforeDeleting(judge, req, round);
      deleteRound(judge, adminOf(req), round);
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
    canOpen: openingsOf(judge, round).length > 0,
    frozen: isFrozen(round, judge.clock()),
  }));
  router.get(ROUND, runPage);
  post('announcements', runPage, '', (req, round) => {
    const { withdraw } = parse(WITHDRAWAL, req.body);
    if (!withdraw) return announce(judge, adminOf(req), round, parse(ANNOUNCEMENT, req.body).text);
    const announcement = announcementsOf(judge, round).find(({ id }) => id === withdraw);
    if (!announcement) throw new Refusal('That announcement has already been withdrawn.', { status: 409 });
    askBeforeWithdrawing(req, announcement);
    withdrawAnnouncement(judge, adminOf(req), round, announcement);
  });
  post('reveal', runPage, '', (req, round) => {
    askBeforeRevealing(judge, req, round);
    revealBoard(judge, adminOf(req), round);
  });
  post('practice', runPage, '', (req, round) => {
    askBeforeOpening(judge, req, round);
    openForPractice(judge, adminOf(req), round);
  });
  post('extensions', runPage, '', (req, round) => {
    const { user, until, remove } = parse(EXTENSION, req.body);
    const student = userNamed(judge, user);
    setExtension(judge, adminOf(req), round, student, remove ? null : parseWallTime(until, round.timeZone, 'until'));
  });

  router.get(`${ROUND}/sources.zip`, (req, res) => {
    const round = roundFor(judge, req);
    const entries = sourcesOfRound(judge, round.id).map((source) => {
      const { id, user, slug, sourceName, sourceId } = source;
      const mark = latenessOf(judge, round, source)?.replace(' ', '-');
      return {
        name: `${user}/${slug}/${[id, mark, sourceName].filter(Boolean).join('-')}`,
        open: () => blobStream(judge.db, sourceId),
      };
    });
    return sendStream(res.attachment(`round-${round.id}-sources.zip`), writeZip(entries));
  });

  return router;
}

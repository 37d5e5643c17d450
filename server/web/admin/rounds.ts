import { type Request, type Response, Router } from 'express';
import { z } from 'zod';
import { userById, userNamed } from '../../accounts/users.js';
import { writeZip } from '../../files/zip.js';
import { gradebookOf, overrideGrade } from '../../grades/gradebook.js';
import type { Judge } from '../../judge.js';
import { sourcesOfRound } from '../../judging/submissions.js';
import {
  announce,
  createRound,
  deleteRound,
  editRound,
  hasSubmissions,
  revealBoard,
  setExtension,
} from '../../rounds/edit.js';
import { participantCount } from '../../rounds/participants.js';
import { announcementsOf, isFrozen, type Round, roundById } from '../../rounds/rounds.js';
import { editsSinceStart } from '../../rounds/terms.js';
import { parseWallTime } from '../../rounds/time.js';
import { blobStream } from '../../storage/blobs.js';
import { scoredOn, sheetsOf } from '../../testcases/sheets.js';
import { sendStream } from '../downloads.js';
import { choice, optionalText, parse, text, whole } from '../fields.js';
import { phaseOf } from '../pages/round-bar.js';
import { adminOf, idParam } from '../request.js';
import { form, type Handler, redirectDone, render } from '../views.js';
import { copyOf, defaultRound, KIND, parseRound, roundForm } from './round-form.js';

const ROUND = '/admin/rounds/:roundId';
const user = text('The user name', 200);
const NEW_ROUND = KIND.extend({ like: whole('The round to copy', 1, Number.MAX_SAFE_INTEGER).optional() });
const ANNOUNCEMENT = z.object({ text: text('The announcement', 2000) });
const EXTENSION = z.object({ user, until: optionalText('The deadline', 30), remove: optionalText('"remove"', 10) });
const OVERRIDE = z.object({
  user,
  grade: optionalText('The grade', 10)
    .transform((typed) => typed.trim().replace(',', '.'))
    .refine((typed) => /^\d*(\.\d\d?)?$/.test(typed), 'A grade is 0 or more, with at most two decimals, such as 72.5.')
    .transform((typed) => (typed === '' ? null : Number(typed))),
  reason: text('The reason', 500),
});
const EXPORT = z.object({ shape: choice('The shape', ['plain', 'canvas', 'moodle']).default('plain') });

export function roundAdmin(judge: Judge): Router {
  const router = Router();
  const roundFor = (req: Request): Round => roundById(judge, idParam(req, 'roundId'));

  function tab(view: string, context: (round: Round) => object): Handler {
    return (req, res) => {
      const round = roundFor(req);
      const page = {
        title: `${round.title} · Admin`,
        round,
        tab: view,
        phase: phaseOf(judge, undefined, round),
        ...context(round),
      };
      render(req, res, `admin/${view}`, { menu: 'admin', ...page });
    };
  }

  /** A form that changes the round and then shows one of its tabs. */
  function post(path: string, page: Handler, back: string, change: (req: Request, round: Round) => void): void {
    router.post(
      `${ROUND}/${path}`,
      form(page, (req: Request, res: Response) => {
        const round = roundFor(req);
        change(req, round);
        redirectDone(res, `/admin/rounds/${round.id}${back}`);
      }),
    );
  }

  const newPage: Handler = (req, res) => {
    const { kind, like } = parse(NEW_ROUND, req.body ?? req.query);
    const settings = like ? copyOf(judge, roundById(judge, like)) : defaultRound(judge, kind);
    render(req, res, 'admin/round-settings', {
      title: `New ${settings.kind}`,
      menu: 'admin',
      ...roundForm(judge, settings),
    });
  };
  router.get('/admin/new-round', newPage);
  router.post(
    '/admin/new-round',
    form(newPage, (req, res) =>
      redirectDone(res, `/admin/rounds/${createRound(judge, adminOf(req), parseRound(judge, req.body)).id}`),
    ),
  );

  const settingsPage = tab('round-settings', (round) => ({
    ...roundForm(judge, round, round.id),
    deletable: !hasSubmissions(judge, round),
  }));
  router.get(`${ROUND}/settings`, settingsPage);
  post('settings', settingsPage, '', (req, round) =>
    editRound(judge, adminOf(req), round, parseRound(judge, req.body)),
  );
  router.post(
    `${ROUND}/delete`,
    form(settingsPage, (req, res) => {
      deleteRound(judge, adminOf(req), roundFor(req));
      redirectDone(res, '/admin');
    }),
  );

  const runPage = tab('round', (round) => ({
    sheets: sheetsOf(judge, round).map((sheet) => ({
      ...sheet,
      scored: scoredOn(sheet),
      edits: editsSinceStart(judge, round, sheet.problem.id),
    })),
    participants: participantCount(judge, round),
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
    setExtension(
      judge,
      adminOf(req),
      round,
      userNamed(judge, user),
      remove ? null : parseWallTime(until, round.timeZone, 'until'),
    );
  });

  const gradesPage = tab('grades', (round) => {
    const book = gradebookOf(judge, round);
    return {
      book,
      leftOut: book.rows.filter(({ enrolled }) => !enrolled),
      excessive: book.rows.filter(({ grade }) => grade > book.pointsPossible),
    };
  });
  router.get(`${ROUND}/grades`, gradesPage);
  post('grades', gradesPage, '/grades', (req, round) => {
    const { user, grade, reason } = parse(OVERRIDE, req.body);
    overrideGrade(judge, adminOf(req), round, userNamed(judge, user), grade, reason);
  });

  router.get(`${ROUND}/grades.csv`, async (req, res) => {
    const round = roundFor(req);
    const { shape } = parse(EXPORT, req.query);
    const { gradesCsv } = await import('../../grades/csv.js');
    res.attachment(`round-${round.id}-grades-${shape}.csv`).send(gradesCsv(shape, gradebookOf(judge, round)));
  });

  router.get(`${ROUND}/sources.zip`, (req, res) => {
    const round = roundFor(req);
    const entries = sourcesOfRound(judge, round.id).map(({ id, user, slug, sourceName, sourceId }) => ({
      name: `${user}/${slug}/${id}-${sourceName}`,
      open: () => blobStream(judge.db, sourceId),
    }));
    return sendStream(res.attachment(`round-${round.id}-sources.zip`), writeZip(entries));
  });

  return router;
}

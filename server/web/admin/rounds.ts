import { type Request, type Response, Router } from 'express';
import { z } from 'zod';
import { courseById, currentCourses } from '../../courses/courses.js';
import { mapInTurns } from '../../in-turns.js';
import type { Judge } from '../../judge.js';
import { roundById } from '../../rounds/rounds.js';
import { SHEET_TABLES } from '../../sheets/sheets.js';
import { requireSoundPlan } from '../../workflows/program-check.js';
import { copyOf, defaultPlan, planOfRound } from '../../workflows/round-plans.js';
import { createRound, deleteRound, editRound, isSubmittedTo } from '../../workflows/rounds.js';
import { id, parse } from '../fields.js';
import { adminOf, staffRoundFor } from '../request.js';
import { refuseIfStale } from '../stale.js';
import { renderView } from '../templates.js';
import { type FormView, form, type Handler, type Page, redirectDone, render, valuesFor } from '../views.js';
import { askBeforeDeleting, askIfScoresChange } from './round-confirmations.js';
import { KIND, type ProblemBoxes, parseRound, type RoundForm, roundForm } from './round-form.js';
import { ROUND, type RoundTab, roundForms, roundTab } from './round-page.js';

const NEW_ROUND = z.object({
  kind: KIND,
  course: id('The course').optional(),
  like: id('The round to copy').optional(),
});

/** A new round has no tabs yet. */
type RoundFormPage = RoundForm & { deletable?: boolean } & (RoundTab | (Page & { round?: undefined }));
export type RoundSettingsView = RoundFormPage & { problemChoices: string };
export type ProblemChoiceView = ProblemBoxes & FormView;

/** The form lists every testcase of every problem, so it is rendered in turns. */
async function sendForm(req: Request, res: Response, page: RoundFormPage): Promise<void> {
  const values = valuesFor(req, page);
  const choices = await mapInTurns(page.problems, (one) => renderView('partials/problem-choice', { ...one, values }));
  render(req, res, 'admin/round-settings', { ...page, problemChoices: choices.join('') });
}

export function roundAdmin(judge: Judge): Router {
  const router = Router();
  const post = roundForms(judge, router);

  const newPage: Handler = async (req, res) => {
    const { kind, course, like } = parse(NEW_ROUND, req.body ?? req.query);
    const courseId = (course ? courseById(judge, course) : currentCourses(judge)[0])?.id ?? null;
    const plan = like ? copyOf(judge, roundById(judge, like)) : defaultPlan(judge, kind, courseId);
    await sendForm(req, res, { title: `New ${plan.kind}`, menu: 'admin', ...(await roundForm(judge, plan)) });
  };
  router.get('/admin/new-round', newPage);
  router.post(
    '/admin/new-round',
    form(newPage, async (req, res) => {
      await requireSoundPlan(judge, parseRound(judge, req.body));
      redirectDone(res, `/admin/rounds/${createRound(judge, adminOf(req), parseRound(judge, req.body)).id}`);
    }),
  );

  const settingsPage: Handler = async (req, res) => {
    const round = staffRoundFor(judge, req);
    await sendForm(req, res, {
      ...roundTab(judge, req, round),
      ...(await roundForm(judge, planOfRound(judge, round), round)),
      deletable: !isSubmittedTo(judge, round),
    });
  };
  router.get(`${ROUND}/settings`, settingsPage);

  /** Starts again if a round or a problem is changed during its waits. */
  async function save(req: Request): Promise<void> {
    const round = staffRoundFor(judge, req);
    const lastChange = judge.db.lastWrite(SHEET_TABLES);
    const plan = parseRound(judge, req.body, round);
    await requireSoundPlan(judge, plan, round);
    const { stored } = await roundForm(judge, planOfRound(judge, round), round);
    if (judge.db.lastWrite(SHEET_TABLES) !== lastChange) return save(req);
    refuseIfStale(req, stored);
    askIfScoresChange(judge, req, round, () => editRound(judge, adminOf(req), round, plan));
  }
  post('settings', settingsPage, '', save);
  router.post(
    `${ROUND}/delete`,
    form(settingsPage, (req, res) => {
      const round = staffRoundFor(judge, req);
      askBeforeDeleting(judge, req, round);
      deleteRound(judge, adminOf(req), round);
      redirectDone(res, '/admin');
    }),
  );

  return router;
}

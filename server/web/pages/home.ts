// The two lists of problems: the home page, and a round's own page.
import { type Request, Router } from 'express';
import type { Judge } from '../../judge.js';
import { type Sheet, scoredOn } from '../../sheets/sheets.js';
import { standingOf } from '../../standings/standings.js';
import { openRound, visibleRounds, visibleSheets } from '../../workflows/access.js';
import { searchProblems } from '../problem-search.js';
import { idParam } from '../request.js';
import { renderView } from '../templates.js';
import { render } from '../views.js';
import { phaseOf, roundBar } from './round-bar.js';

export function homePages(judge: Judge): Router {
  const router = Router();

  function problemCards({ viewer }: Request, sheets: Sheet[]): object[] {
    return sheets.map((sheet) => ({
      ...sheet,
      graded: scoredOn(sheet).length,
      hidden: !sheet.round && !sheet.problem.published,
      icpc: sheet.round?.scoring === 'icpc',
      standing: viewer && !viewer.admin ? standingOf(judge, sheet, viewer.id) : undefined,
    }));
  }

  router.get('/', (req, res) => {
    const rounds = visibleRounds(judge, req.viewer).map((visit) => ({ ...visit, phase: phaseOf(judge, visit) }));
    const anyUnended = rounds.some(({ phase }) => phase.remaining);
    const { shown, search } = searchProblems(req, visibleSheets(judge, req.viewer, undefined));
    render(req, res, 'home', {
      title: 'Problems',
      menu: 'problems',
      cards: problemCards(req, shown),
      search,
      rounds,
      anyUnended,
    });
  });

  router.get('/rounds/:roundId', (req, res) => {
    const visit = openRound(judge, req.viewer, idParam(req, 'roundId'));
    const { round } = visit;
    render(req, res, 'round', {
      title: round.title,
      roundBar: roundBar(judge, req.viewer, round),
      ...visit,
      cards: problemCards(req, visibleSheets(judge, req.viewer, visit)),
    });
  });

  router.get('/rounds/:roundId/status', (req, res) => {
    const { round } = openRound(judge, req.viewer, idParam(req, 'roundId'));
    res.send(renderView('partials/round-bar', { ...roundBar(judge, req.viewer, round) }));
  });

  return router;
}

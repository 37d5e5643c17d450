// The two lists of problems: the home page, and a round's own page.
import { type Request, Router } from 'express';
import { isInRound, knowsOfRound, openRound, visibleSheets } from '../../access.js';
import { type Judge, PRACTICE } from '../../judge.js';
import { allRounds } from '../../rounds/rounds.js';
import { scoreOf } from '../../standings/standings.js';
import { scoredOn } from '../../testcases/sheets.js';
import { idParam } from '../request.js';
import { renderView } from '../templates.js';
import { render } from '../views.js';
import { phaseOf, roundBar } from './round-bar.js';

export function homePages(judge: Judge): Router {
  const router = Router();

  function problemCards({ viewer }: Request, roundId: number): object[] {
    return visibleSheets(judge, viewer, roundId).map((sheet) => ({
      ...sheet,
      graded: scoredOn(sheet).length,
      hidden: !sheet.round && !sheet.problem.published,
      icpc: sheet.round?.scoring === 'icpc',
      standing: viewer && !viewer.admin ? scoreOf(judge, sheet, viewer.id) : undefined,
    }));
  }

  router.get('/', (req, res) => {
    const rounds = allRounds(judge)
      .filter((round) => knowsOfRound(req.viewer, round))
      .map((round) => ({ round, phase: phaseOf(judge, req.viewer, round) }));
    render(req, res, 'home', { title: 'Problems', menu: 'problems', cards: problemCards(req, PRACTICE), rounds });
  });

  router.get('/rounds/:roundId', (req, res) => {
    const round = openRound(judge, req.viewer, idParam(req, 'roundId'));
    render(req, res, 'round', {
      title: round.title,
      roundBar: roundBar(judge, req.viewer, round),
      round,
      member: isInRound(req.viewer, round),
      cards: problemCards(req, round.id),
    });
  });

  router.get('/rounds/:roundId/status', (req, res) => {
    const round = openRound(judge, req.viewer, idParam(req, 'roundId'));
    res.send(renderView('partials/round-bar', { ...roundBar(judge, req.viewer, round) }));
  });

  return router;
}

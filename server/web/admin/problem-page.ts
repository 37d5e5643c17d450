import type { Request, Response } from 'express';
import { ANSWER_FILE_SOLVER, solverNamed } from '../../../solvers/registry.js';
import type { Problem } from '../../problems/problems.js';
import { type Page, render } from '../views.js';

export function adminUrl(problem: Problem): string {
  return `/admin/problems/${problem.slug}`;
}

/** One of the tabs under which an admin works on a problem. */
export function renderProblemTab(
  req: Request,
  res: Response,
  problem: Problem,
  view: string,
  page: Partial<Page>,
): void {
  const { tutor } = solverNamed(problem.solver);
  render(req, res, `admin/${view}`, {
    title: `${problem.title} · Admin`,
    menu: 'admin',
    tab: view,
    problem,
    base: adminUrl(problem),
    solves: problem.solver !== ANSWER_FILE_SOLVER,
    sizes: tutor?.sizes,
    ...page,
  });
}

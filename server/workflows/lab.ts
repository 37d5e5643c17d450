import { solvers } from '../../solvers/registry.js';
import type { Experiment, FirstCase, RandomCase, Unreadable } from '../../solvers/tasks/lab.js';
import type { User, Viewer } from '../accounts/users.js';
import type { Judge } from '../judge.js';
import type { Problem } from '../problems/problems.js';
import { Refusal } from '../refusal.js';
import { tutorOf } from '../testcases/prepare.js';
import { practiceClosure } from './access.js';

export interface LabRequest {
  /** A typed case, or a longer input. */
  case: string;
  /** With `size`, it names a random case. */
  seed: string;
  size?: number;
  output: string;
}

/** The sizes of random cases, and the largest typed case that a user gets an answer for. */
export interface LabSizes {
  min: number;
  max: number;
  typed: number;
}

export function hasLab(viewer: Viewer, problem: Problem): boolean {
  const { tutor, artist } = solvers[problem.solver] ?? {};
  return Boolean(tutor && artist && (problem.lab !== 'off' || viewer?.admin));
}

export function openLab(judge: Judge, user: User, problem: Problem): LabSizes {
  const { min, max, lab } = tutorOf(judge, problem).sizes;
  if (!hasLab(user, problem)) throw new Refusal('The lab is switched off for this problem.', { status: 403 });
  const closure = practiceClosure(judge, user, problem);
  if (closure) throw new Refusal(closure, { status: 403 });
  return { min, max, typed: user.admin || problem.lab === 'unlimited' ? max : lab };
}

function randomCaseOf({ min, max, typed }: LabSizes, { seed, size = typed }: LabRequest): RandomCase | undefined {
  if (!seed) return undefined;
  if (size < min || size > max) throw new Refusal(`Sizes run from ${min} to ${max}.`, { field: 'size' });
  return { seed, size };
}

function readable<Result extends object>(result: Result | Unreadable): Result {
  if ('fault' in result) throw new Refusal(result.fault, { status: 422, field: 'case' });
  return result;
}

export async function readLabCase(judge: Judge, user: User, problem: Problem, request: LabRequest): Promise<FirstCase> {
  const shown = randomCaseOf(openLab(judge, user, problem), request);
  const job = { solver: problem.solver, typed: request.case, output: request.output, shown };
  return readable(await judge.pool.run('firstCase', 'quick', () => job));
}

/** Answers the random case if the request names one, and otherwise the typed one. */
export async function runLab(judge: Judge, user: User, problem: Problem, request: LabRequest): Promise<Experiment> {
  const sizes = openLab(judge, user, problem);
  const source = randomCaseOf(sizes, request) ?? { typed: request.case, maxSize: sizes.typed };
  const job = { solver: problem.solver, source, output: request.output };
  return readable(await judge.pool.run('experiment', 'quick', () => job));
}

import { solverNamed } from '../../solvers/registry.js';
import type { Experiment } from '../../solvers/tasks/lab.js';
import { practiceClosure } from '../access.js';
import type { User, Viewer } from '../accounts/users.js';
import type { Judge } from '../judge.js';
import type { Problem } from '../problems/problems.js';
import { Refusal } from '../refusal.js';
import { tutorOf } from '../testcases/prepare.js';

export interface LabRequest {
  /** A typed case. Without one, or when it is still the random case of `seed` and `size`, the lab answers that. */
  case?: string;
  seed?: string;
  size?: number;
  output?: string;
}

export function hasLab(viewer: Viewer, problem: Problem): boolean {
  const { tutor, artist } = solverNamed(problem.solver);
  return Boolean(tutor && artist && (problem.lab !== 'off' || viewer?.admin));
}

/** The sizes of random cases, and the largest typed case that this user gets an answer for. */
export function openLab(judge: Judge, user: User, problem: Problem): { min: number; max: number; typed: number } {
  const { min, max, lab } = tutorOf(problem).sizes;
  if (!hasLab(user, problem)) throw new Refusal('The lab is switched off for this problem.', { status: 403 });
  const closure = practiceClosure(judge, user, problem);
  if (closure) throw new Refusal(closure, { status: 403 });
  return { min, max, typed: user.admin || problem.lab === 'unlimited' ? max : lab };
}

export async function runLab(
  judge: Judge,
  user: User,
  problem: Problem,
  request: LabRequest,
): Promise<Experiment & { random: boolean }> {
  const { min, max, typed } = openLab(judge, user, problem);
  const { seed, size = typed, output = '' } = request;
  const text = request.case?.replaceAll('\r', '').trim() ?? '';

  async function run(source: { typed: string; maxSize: number } | { seed: string; size: number }): Promise<Experiment> {
    const result = await judge.pool.run('experiment', 'quick', () => ({ solver: problem.solver, source, output }));
    if ('fault' in result) throw new Refusal(result.fault, { status: 422, field: 'case' });
    return result;
  }

  if (seed) {
    if (size < min || size > max) throw new Refusal(`Sizes run from ${min} to ${max}.`, { field: 'size' });
    // The prefix keeps the lab's seeds apart from those of testcases, which an admin may have chosen as plainly as "1".
    const random = await run({ seed: `lab\n${seed}`, size });
    if (text === '' || text === random.input.trim()) return { ...random, random: true };
  }
  return { ...(await run({ typed: request.case ?? '', maxSize: typed })), random: false };
}

// A problem's own programs. Each set is stored once under its solver's name and never changes, so a sheet that still
// names an earlier set goes on being judged by it.
import { programsSolver } from '../../solvers/programs/index.js';
import type { Program } from '../../solvers/programs/program.js';
import { ANSWER_FILE_SOLVER, solverNamed } from '../../solvers/registry.js';
import type { Solver } from '../../solvers/solver.js';
import type { Judge, Store } from '../judge.js';
import type { Job, Lane, Result, Tasks } from '../pool.js';
import { Refusal } from '../refusal.js';
import { createHost } from '../sandbox/host.js';
import { namesPrograms, type ProgramSet, packPrograms, unpackPrograms } from '../sandbox/program-set.js';
import { sandboxFault } from '../sandbox/readiness.js';

/** A built-in problem's solver is code of the judge. Any other can be given programs. */
export function isBuiltIn(solver: string): boolean {
  return solver !== ANSWER_FILE_SOLVER && !namesPrograms(solver);
}

/** Gives the name of the solver that the programs make. */
export function storePrograms(store: Store, programs: Program[]): string {
  if (programs.length === 0) return ANSWER_FILE_SOLVER;
  const { solver, packed } = packPrograms(programs);
  store.db.run('INSERT OR IGNORE INTO programSets VALUES (?, ?)', solver, packed);
  return solver;
}

/** Call it only when the server starts. Later, a preview or a build may need a set that no problem names yet. */
export function dropUnusedPrograms(store: Store): void {
  store.db.run(
    'DELETE FROM programSets WHERE solver NOT IN (SELECT solver FROM problems UNION SELECT solver FROM sheets)',
  );
}

function programSetOf(store: Store, solver: string): ProgramSet | undefined {
  if (!namesPrograms(solver)) return undefined;
  return store.db.cached([], solver, () => store.db.get('SELECT * FROM programSets WHERE solver = ?', solver));
}

export function programsOf(store: Store, solver: string): Program[] {
  const set = programSetOf(store, solver);
  return set ? store.db.cached(['programSets'], `unpacked ${solver}`, () => unpackPrograms(set)) : [];
}

/** Tells what a solver can do. To have it do that, use `runSolver`, since programs would block the main thread. */
export type Abilities = Pick<Solver, 'tutor' | 'artist' | 'generate' | 'wrongSolutions' | 'solutionId' | 'manyAnswers'>;

export function abilitiesOf(store: Store, solver: string): Abilities {
  if (!namesPrograms(solver)) return solverNamed(solver);
  return store.db.cached(['programSets'], `abilities ${solver}`, () =>
    programsSolver(programsOf(store, solver), createHost({ sandbox: true })),
  );
}

type SolverJob<Name extends keyof Tasks> = Omit<NonNullable<Job<Name>>, 'solver'>;

/** Runs a task of any solver in the pool. Throws `ProgramRefusal` when one of its programs fails. */
export function runSolver<Name extends keyof Tasks>(
  judge: Judge,
  solver: string,
  name: Name,
  lane: Lane,
  load: () => SolverJob<Name> | Promise<SolverJob<Name>>,
): Promise<Result<Name>> {
  const job = async (): Promise<Job<Name>> => ({ ...(await load()), solver }) as Job<Name>;
  return judge.pool.run(name, lane, job, programSetOf(judge, solver));
}

/** Refuses with the cause and the remedy where this machine cannot run programs. */
export function requireSandbox({ pool }: Judge): void {
  const fault = pool.sandbox && sandboxFault();
  if (fault) throw new Refusal(`This judge cannot run a problem's own programs: ${fault}`, { status: 422 });
}

/** Throws `ProgramRefusal` with the compiler's message. */
export function buildProgram(judge: Judge, program: Program): Promise<void> {
  const set = packPrograms([program]);
  return judge.pool.run('build', 'bulk', () => ({ solver: set.solver }), set);
}

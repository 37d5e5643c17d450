import { EventEmitter } from 'node:events';
import { createRequire } from 'node:module';
import { availableParallelism, totalmem } from 'node:os';
import pLimit, { type LimitFunction } from 'p-limit';
import { Piscina } from 'piscina';
import type * as worker from '../solvers/worker.js';
import { MIB } from './limits.js';
import { Refusal } from './refusal.js';
import type { HostOptions } from './sandbox/host.js';
import type { ProgramSet } from './sandbox/program-set.js';
import type { ProgramsOutcome } from './sandbox/worker.js';

export type Tasks = typeof worker;
export type Job<Name extends keyof Tasks> = Parameters<Tasks[Name]>[0];
export type Result<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

/** Each lane has threads of its own, so a large upload or a rejudge never holds up a small submission. */
export type Lane = 'quick' | 'bulk' | 'huge';

export interface Pool {
  /**
   * `load` runs when a thread is free, so a queued task holds none of its files in memory.
   * `programs` must be given when the job's solver is made of them.
   */
  run<Name extends keyof Tasks>(
    name: Name,
    lane: Lane,
    load: () => Job<Name> | Promise<Job<Name>>,
    programs?: ProgramSet,
  ): Promise<Result<Name>>;
  /** Whether programs are run in the sandbox. */
  sandbox: boolean;
  /** Works through a list on all threads without flooding the queue. */
  map<Item, Mapped>(items: Item[], work: (item: Item) => Promise<Mapped>): Promise<Mapped[]>;
  /** `failure` says why the pool last failed or turned a task away. The next task that succeeds clears it. */
  load(): { running: number; queued: number; failure: string | undefined };
  close(): Promise<void>;
}

export interface PoolOptions extends Partial<HostOptions> {
  /** In the quick lane, and as many in the bulk lane. */
  threads?: number;
  workerFile?: string;
  timeLimitMs?: number;
  maxQueued?: number;
}

/** The pool could not do a task: the judge's fault, never the user's. */
export class PoolFailure extends Refusal {
  constructor(cause: string) {
    super(`${cause} Try again in a moment.`, { status: 503, retryAfterSeconds: 5 });
  }
}

/** One of a problem's own programs failed. The message is for admins only, since it may quote an answer. */
export class ProgramRefusal extends Refusal {
  constructor(readonly report: string) {
    const [summary = '', ...printed] = report.split('\n');
    super(summary, { status: 422, causes: printed.length > 0 ? [printed.join('\n')] : [] });
  }
}

/** `small` is the lane for a task on little data. */
export function laneFor(bytes: number, small: Lane = 'quick'): Lane {
  if (bytes > 8 * MIB) return 'huge';
  return bytes > MIB ? 'bulk' : small;
}

/** A task may compile and run several programs, each of which has a time limit of its own. */
const PROGRAMS_TASK_MS = 30 * 60_000;

/** One for each core, as far as the machine or its container has 512 MiB for each. */
function affordableThreads(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(2, Math.min(availableParallelism(), Math.floor(memory / (512 * MIB))));
}

export function createPool(options: PoolOptions = {}): Pool {
  const { threads = affordableThreads(), timeLimitMs = 60_000, maxQueued = 2000, sandbox = true, dataDir } = options;
  // A task on a file of 32 MiB needs about 300 MB, so those go one at a time.
  const lanes = { quick: pLimit(threads), bulk: pLimit(threads), huge: pLimit(1) };
  // Programs may be slow, so they have lanes of their own. One problem's share of the quick one leaves a thread free.
  const programLanes = { quick: pLimit(threads + 1), bulk: pLimit(threads), huge: pLimit(1) };
  const shares = new WeakMap<ProgramSet, LimitFunction>();
  const allLanes = [...Object.values(lanes), ...Object.values(programLanes)];
  // Tasks wait in the lanes, never in piscina, so the time limit counts running time only.
  const piscina = new Piscina({
    filename: options.workerFile ?? createRequire(import.meta.url).resolve('#worker'),
    // An idle thread holds 10 MB, and a new one takes 50 ms to start and runs slowly until V8 has compiled its code.
    minThreads: 0,
    maxThreads: allLanes.reduce((sum, lane) => sum + lane.concurrency, 0),
    idleTimeout: 10_000,
    recordTiming: false,
    // Left to itself, a busy thread keeps 60 MB more for short-lived objects, and is hardly faster for it.
    resourceLimits: { maxYoungGenerationSizeMb: 16 },
    workerData: { sandbox, dataDir } satisfies HostOptions,
  });
  piscina.on('error', (error) => console.error('An idle worker failed:', error));

  let failure: string | undefined;
  function failed(cause: string): PoolFailure {
    failure = cause;
    return new PoolFailure(cause);
  }

  async function runNow(name: string, job: unknown, limitMs: number): Promise<unknown> {
    const overrun = new EventEmitter();
    let late = false;
    const timer = setTimeout(() => {
      late = true;
      overrun.emit('abort');
    }, limitMs);
    try {
      const result = await piscina.run(job, { name, signal: overrun });
      failure = undefined;
      return result;
    } catch (error) {
      const cause = late ? 'The judge took too long over this.' : 'A worker of the judge failed.';
      console.error(`Task ${name}: ${cause}`, error);
      throw failed(cause);
    } finally {
      clearTimeout(timer);
    }
  }

  async function runWithPrograms(name: keyof Tasks, job: unknown, programs: ProgramSet): Promise<unknown> {
    const outcome = (await runNow('withPrograms', { name, job, programs }, PROGRAMS_TASK_MS)) as ProgramsOutcome;
    if ('failure' in outcome) throw new ProgramRefusal(outcome.failure);
    return outcome.result;
  }

  function enqueue(lane: LimitFunction, work: () => Promise<unknown>): Promise<unknown> {
    if (lane.pendingCount >= maxQueued) throw failed('The judge is busy.');
    return lane(work);
  }

  function enqueueFor(programs: ProgramSet, lane: Lane, work: () => Promise<unknown>): Promise<unknown> {
    if (lane !== 'quick') return enqueue(programLanes[lane], work);
    const share = shares.getOrInsertComputed(programs, () => pLimit(threads));
    return enqueue(share, () => programLanes.quick(work));
  }

  return {
    sandbox,
    async run<Name extends keyof Tasks>(
      name: Name,
      lane: Lane,
      load: () => Job<Name> | Promise<Job<Name>>,
      programs?: ProgramSet,
    ): Promise<Result<Name>> {
      const result = programs
        ? enqueueFor(programs, lane, async () => runWithPrograms(name, await load(), programs))
        : enqueue(lanes[lane], async () => runNow(name, await load(), timeLimitMs));
      return (await result) as Result<Name>;
    },
    async map<Item, Mapped>(items: Item[], work: (item: Item) => Promise<Mapped>): Promise<Mapped[]> {
      const results: Mapped[] = [];
      // Each loop takes the next item. When one of them throws, the generator is closed for all.
      const queue = (function* () {
        yield* items.entries();
      })();
      async function loop(): Promise<void> {
        for (const [index, item] of queue) results[index] = await work(item);
      }
      await Promise.all(Array.from({ length: threads }, loop));
      return results;
    },
    load: () => ({
      running: allLanes.reduce((sum, lane) => sum + lane.activeCount, 0),
      queued: allLanes.reduce((sum, lane) => sum + lane.pendingCount, 0),
      failure,
    }),
    close: () => piscina.destroy(),
  };
}

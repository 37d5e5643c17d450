// npm run bench -- [solvers] [server] [features] [BASELINE_DIR]
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { temporaryFolder } from '../support/judge.js';
import { benchFeatures } from './features.js';
import { benchServer } from './server.js';
import { benchSolvers } from './solvers.js';

const args = process.argv.slice(2);

/** The baseline's folder holds the programs `abbott` and `monocycle`, or their `.cpp` files. */
async function solvers(): Promise<void> {
  const baseline = args.find((arg) => !Object.hasOwn(PARTS, arg));
  if (!baseline || existsSync(join(baseline, 'abbott'))) return benchSolvers(baseline && resolve(baseline));
  const built = temporaryFolder();
  try {
    for (const name of ['abbott', 'monocycle'])
      execFileSync('g++', ['-O2', '-w', '-o', join(built, name), join(baseline, `${name}.cpp`)]);
    await benchSolvers(built);
  } finally {
    rmSync(built, { recursive: true });
  }
}

const PARTS = { solvers, server: benchServer, features: benchFeatures };
const asked = Object.entries(PARTS).filter(([name]) => args.includes(name));
console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
for (const [, run] of asked.length > 0 ? asked : Object.entries(PARTS)) await run();

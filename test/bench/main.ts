// npm run bench -- [PART...] [BASELINE_DIR]
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { temporaryFolder } from '../support/judge.js';
import { benchActions } from './actions.js';
import { benchBursts } from './bursts.js';
import { benchFootprint } from './footprint.js';
import { benchPrograms } from './programs.js';
import { benchRates, PAGES, SUBMISSIONS } from './rates.js';
import { benchSolvers } from './solvers.js';
import { makeYear, type Stand, standOn, type Year } from './year.js';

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

const years = new Map<number, Year>();

/** Each part gets a new judge on a copy of the year's data, so it gives the same figures when it is run alone. */
function onYear(scale: number, bench: (stand: Stand) => Promise<void>): () => Promise<void> {
  return async () => {
    const year = years.get(scale) ?? (await makeYear(scale));
    years.set(scale, year);
    const dataDir = temporaryFolder();
    cpSync(year.dataDir, dataDir, { recursive: true });
    const stand = await standOn({ ...year, dataDir });
    try {
      await bench(stand);
    } finally {
      await stand.served.stop();
      rmSync(dataDir, { recursive: true });
    }
  };
}

process.on('exit', () => {
  for (const { dataDir } of years.values()) rmSync(dataDir, { recursive: true });
});

const PARTS = {
  solvers,
  programs: benchPrograms,
  pages: onYear(1, (stand) => benchRates(stand, PAGES)),
  submissions: onYear(1, (stand) => benchRates(stand, SUBMISSIONS)),
  bursts: onYear(1, benchBursts),
  footprint: onYear(1, benchFootprint),
  actions: onYear(1, benchActions),
  tenfold: onYear(10, benchActions),
};
const asked = Object.entries(PARTS).filter(([name]) => args.includes(name));
console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
for (const [, run] of asked.length > 0 ? asked : Object.entries(PARTS)) await run();

// node start-time.js DATA_DIR: prints the milliseconds to a first answer, and those of `node -e 0`.
// It is a process of its own, since forking the benchmark's large one would add the same delay to both and flatter the ratio.
import { execFileSync } from 'node:child_process';
import { OUTJUDGE, serve } from '../support/process.js';
import { elapsed, medians } from './report.js';

const REPEATS = 15;

async function firstAnswer(): Promise<number> {
  const started = performance.now();
  const served = await serve([...OUTJUDGE, 'serve', '--port', '0', '--data', process.argv[2]!]);
  const response = await fetch(served.url);
  await response.text();
  const time = performance.now() - started;
  await served.stop();
  if (!response.ok) throw new Error(`The home page answered ${response.status}.`);
  return time;
}

const bareNode = (): Promise<number> => elapsed(() => execFileSync(process.execPath, ['-e', '0']));
console.log(JSON.stringify(await medians([firstAnswer, bareNode], REPEATS)));

/** Fuzzes a reader or a checker: `node dist/test/fuzz/solvers.js TARGET SECONDS [SEED]`. */
import { randomUUID } from 'node:crypto';
import { seededRandom } from '../../solvers/random.js';
import { solvers } from '../../solvers/registry.js';
import { ROUNDS } from './solver-invariants.js';

const [target = '', seconds, seed = randomUUID()] = process.argv.slice(2);
const random = seededRandom(seed);
const targets = new Map<string, () => number>();
for (const [name, solver] of Object.entries(solvers).filter(([, { tutor }]) => tutor)) {
  for (const [part, round] of Object.entries(ROUNDS)) targets.set(`${name}-${part}`, () => round(solver, random));
}

const round = targets.get(target);
if (!round || !(Number(seconds) > 0)) {
  console.error(`usage: solvers.js ${[...targets.keys()].join('|')} SECONDS [SEED]`);
  process.exit(2);
}
console.log(`${target}: seed ${seed}`);
const deadline = performance.now() + 1000 * Number(seconds);
let tried = 0;
while (performance.now() < deadline) tried += round();
console.log(`${target}: ${tried} texts, no invariant failed`);

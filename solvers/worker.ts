// Each export is a task of the pool: one plain value in, one plain value out.
export { checkOutput } from './tasks/check.js';
export { compareCases, cutInput, drawAttempts, drawMistakes, drawSolution, extractCase } from './tasks/draw.js';
export { experiment, firstCase } from './tasks/lab.js';
export { catches, prepareGenerated, prepareTraps, prepareUpload, solveAgain } from './tasks/prepare.js';
export { build, illustrate, rehearse } from './tasks/programs.js';

export function ping(): 'ok' {
  return 'ok';
}

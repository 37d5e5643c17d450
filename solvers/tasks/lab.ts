import { artistNamed, solverNamed, tutorNamed } from '../registry.js';
import { type Check, InputError, type Picture } from '../solver.js';
import { drawMistakes, type MistakeExample } from './draw.js';

interface LabJob {
  solver: string;
  /** A typed case, or the seed and size of a random one. */
  source: { typed: string; maxSize: number } | { seed: string; size: number };
  output: string;
}

export interface Experiment {
  input: string;
  picture: Picture;
  /** Absent when the case is too large to be answered. */
  answer?: {
    expected: string;
    search: Picture;
    check?: Check;
    attempt?: Picture;
    mistakes?: MistakeExample[];
  };
}

function answered(job: LabJob, input: string): Experiment {
  const solver = solverNamed(job.solver);
  const artist = artistNamed(job.solver);
  const expected = solver.solve(input);
  const answer: Experiment['answer'] = { expected, search: artist.drawSearch(input) };
  if (job.output.trim()) {
    const attempt = { input, expected, output: job.output, strict: false, flags: '' };
    answer.check = solver.check(attempt);
    if (answer.check.verdict === 'wrong-answer') {
      answer.attempt = artist.drawAttempt(input, answer.check.found);
      answer.mistakes = drawMistakes({ solver: job.solver, ids: tutorNamed(job.solver).diagnose(attempt) });
    }
  }
  return { input, picture: artist.drawSolution(input), answer };
}

export function experiment(job: LabJob): Experiment | { fault: string } {
  const tutor = tutorNamed(job.solver);
  const { source } = job;
  if ('seed' in source) {
    return answered(
      job,
      tutor.generate(source.seed, { cases: 1, minSize: source.size, maxSize: source.size, style: 'random' }),
    );
  }
  try {
    const { input, size, cases } = tutor.extractCase(source.typed, 1);
    if (cases > 1) return { fault: `The lab takes one case at a time, and this input has ${cases}.` };
    return size > source.maxSize ? { input, picture: artistNamed(job.solver).drawCase(input) } : answered(job, input);
  } catch (error) {
    if (error instanceof InputError) return { fault: `This case cannot be read: ${error.message}` };
    throw error;
  }
}

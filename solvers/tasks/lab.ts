import { prefaceOf } from '../findings.js';
import { artistNamed, solverNamed, tutorNamed } from '../registry.js';
import { type Check, InputError, type Picture } from '../solver.js';
import { drawMistakes, type MistakeExample } from './draw.js';

export interface RandomCase {
  seed: string;
  size: number;
}

/** What was typed, cut down to one case. */
export interface FirstCase {
  input: string;
  output: string;
  /** How many cases were typed. */
  cases: number;
  /** Whether it is the random case that the form was showing. */
  isRandom: boolean;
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
    preface?: string;
    mistakes?: MistakeExample[];
  };
}

export interface Unreadable {
  fault: string;
}

function orUnreadable<Result>(read: () => Result): Result | Unreadable {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return { fault: `This case cannot be read: ${error.message}` };
    throw error;
  }
}

function randomInput(solver: string, { seed, size }: RandomCase): string {
  // The prefix keeps the lab's seeds apart from those of testcases, which an admin may have chosen as plainly as "1".
  return tutorNamed(solver).generate(`lab\n${seed}`, { cases: 1, minSize: size, maxSize: size, style: 'random' });
}

/** An output up to the line with which the answer to the second case begins. */
function firstAnswer(solver: string, first: string, second: string, output: string): string {
  const { solve } = solverNamed(solver);
  const [title] = solve(first + second)
    .slice(solve(first).length)
    .trimStart()
    .split('\n');
  const lines = output.trim().split('\n');
  const end = lines.findIndex((line, at) => at > 0 && line.trim() === title);
  return end < 0 ? output : lines.slice(0, end).join('\n').trimEnd();
}

export function firstCase(job: {
  solver: string;
  typed: string;
  output: string;
  shown?: RandomCase;
}): FirstCase | Unreadable {
  return orUnreadable(() => {
    const { cases, ending } = tutorNamed(job.solver).cut(job.typed);
    const [first, second] = cases as [string, string?];
    const input = first + ending;
    return {
      input,
      output: second ? firstAnswer(job.solver, first, second, job.output) : job.output,
      cases: cases.length,
      isRandom: job.shown !== undefined && input === randomInput(job.solver, job.shown),
    };
  });
}

function answered(name: string, input: string, output: string): Experiment {
  const solver = solverNamed(name);
  const artist = artistNamed(name);
  const expected = solver.solve(input);
  const answer: Experiment['answer'] = { expected, search: artist.drawSearch(input) };
  if (output.trim()) {
    const attempt = { input, expected, output, strict: false, flags: '' };
    answer.check = solver.check(attempt);
    if (answer.check.verdict === 'wrong-answer') {
      const findings = tutorNamed(name).diagnose(attempt, answer.check);
      answer.attempt = artist.drawAttempt(input, answer.check.found);
      answer.preface = prefaceOf(findings);
      answer.mistakes = drawMistakes({ solver: name, ids: findings.mistakes });
    }
  }
  return { input, picture: artist.drawSolution(input), answer };
}

export function experiment(job: {
  solver: string;
  source: { typed: string; maxSize: number } | RandomCase;
  output: string;
}): Experiment | Unreadable {
  const { solver, source, output } = job;
  if ('seed' in source) return answered(solver, randomInput(solver, source), output);
  return orUnreadable(() => {
    const { input, size } = tutorNamed(solver).extractCase(source.typed, 1);
    return size > source.maxSize
      ? { input, picture: artistNamed(solver).drawCase(input) }
      : answered(solver, input, output);
  });
}

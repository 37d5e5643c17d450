import type { ComparedCase } from '../findings.js';
import { unpackText } from '../packed.js';
import { artistNamed, solverNamed, tutorNamed } from '../registry.js';
import type { Diagnosis, Picture, Tutor } from '../solver.js';

/** One case of a stored input. */
interface CaseJob {
  solver: string;
  input: Uint8Array;
  case: number;
}

export interface MistakeExample extends Diagnosis {
  /** A retired mistake has none of these. */
  example?: string;
  right?: string;
  mistaken?: string;
  picture?: Picture;
}

export function extractCase(job: CaseJob): string {
  return tutorNamed(job.solver).caseAt(unpackText(job.input), job.case);
}

export function cutInput(job: Omit<CaseJob, 'case'>): ReturnType<Tutor['cut']> {
  return tutorNamed(job.solver).cut(unpackText(job.input));
}

export function compareCases(
  job: Omit<CaseJob, 'case'> & { expected: Uint8Array; output: Uint8Array },
): ComparedCase[] {
  const [input, expected, output] = [unpackText(job.input), unpackText(job.expected), unpackText(job.output)];
  return tutorNamed(job.solver).compare({ input, expected, output, strict: false, flags: '' });
}

export function drawSolution(job: CaseJob): Picture {
  return artistNamed(job.solver).drawSolution(extractCase(job));
}

export interface CasePictures {
  attempt: Picture;
  solution?: Picture;
}

/** A fault of an output. One with no case has no picture, and the right answer is drawn only where it is given. */
export interface DrawnFault {
  case?: number;
  found?: string;
  expected?: string;
}

export function drawAttempts(job: Omit<CaseJob, 'case'> & { faults: DrawnFault[] }): (CasePictures | undefined)[] {
  const [artist, input] = [artistNamed(job.solver), unpackText(job.input)];
  return job.faults.map(({ case: number, found = '', expected }) => {
    if (number === undefined) return undefined;
    const oneCase = tutorNamed(job.solver).caseAt(input, number);
    return {
      attempt: artist.drawAttempt(oneCase, found),
      solution: expected === undefined ? undefined : artist.drawSolution(oneCase),
    };
  });
}

/** Without `ids`, all of them. */
export function drawMistakes(job: { solver: string; ids?: string[] }): MistakeExample[] {
  const tutor = tutorNamed(job.solver);
  const isWanted = ({ id }: Diagnosis): boolean => job.ids?.includes(id) ?? true;
  const drawn = tutor.mistakes.filter(isWanted).map((mistake) => ({
    ...mistake,
    right: solverNamed(job.solver).solve(mistake.example),
    mistaken: tutor.mistakenOutput(mistake.id, mistake.example),
    picture: artistNamed(job.solver).drawSolution(mistake.example),
  }));
  return [...drawn, ...tutor.retired.filter(isWanted)];
}

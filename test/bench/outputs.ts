// Whole submissions to the built-in problems: three outputs of 200 cases each.
import { randomInt } from 'node:crypto';
import type { Request } from 'autocannon';
import { solverNamed, tutorNamed } from '../../solvers/registry.js';
import { submission } from './load.js';
import { expectStatus, type Stand } from './year.js';

export const BUILT_IN = ['abbott', 'monocycle'];
const TESTCASES = ['small', 'corners', 'large'];
const SENDERS = 60;

export function anyOf<Item>(items: Item[]): Item {
  return items[randomInt(items.length)]!;
}

/** Programs, each of which gives an output for an input. `turn` differs from one student to the next. */
const PROGRAMS = {
  right: (slug: string, input: string): string => solverNamed(slug).solve(input),
  mistaken(slug: string, input: string, turn: number): string {
    const { mistakes, mistakenOutput } = tutorNamed(slug);
    return mistakenOutput(mistakes[turn % mistakes.length]!.id, input);
  },
  /** A third of its times are off, or a third of its routes have a step too many. */
  unexplained(slug: string, input: string): string {
    const sometimes = (right: string, wrong: string): string => (randomInt(3) ? right : wrong);
    return solverNamed(slug)
      .solve(input)
      .replace(/\d+(?= sec)/g, (time) => sometimes(time, String(Number(time) + randomInt(1, 30))))
      .replace(/(?<=^\S+\n {2})\(\d,\d\) /gm, (step) => sometimes(step, step + step));
  },
};

/** Gives a maker of requests from students who have such a program. One of each student's is sent and checked here. */
export async function wholeSubmissions(
  { students }: Stand,
  slug: string,
  program: keyof typeof PROGRAMS,
): Promise<() => Request> {
  const makers: (() => Request)[] = [];
  let named = 0;
  for (const [turn, student] of students.slice(0, SENDERS).entries()) {
    const outputs: Record<string, string> = {};
    for (const name of TESTCASES) outputs[name] = PROGRAMS[program](slug, await student.input(slug, name), turn);
    const { results } = expectStatus(await student.submit(slug, outputs), 201).json;
    const right = results.every(({ verdict }: { verdict: string }) => verdict === 'accepted');
    if (right !== (program === 'right')) throw new Error(`Unexpected verdicts: ${JSON.stringify(results)}`);
    if (results.some(({ mistake }: { mistake?: object }) => mistake)) named++;
    makers.push(() => submission(student, `/problems/${slug}`, outputs));
  }
  if (named > SENDERS / 2 !== (program === 'mistaken')) throw new Error(`${named} ${program} outputs had a diagnosis.`);
  return () => anyOf(makers)();
}

import { codeAt, quote, type Scanner } from '../../scanner.js';
import type { Attempt, Check } from '../../solver.js';
import {
  checkOutput,
  ENDS_EARLY,
  type ExpectedCase,
  extraText,
  type Fault,
  fingerprintOf,
  type OutputFormat,
} from '../checking.js';
import type { Maze } from './maze.js';
import { cutMazes, readFirstMaze } from './read.js';
import { OPEN, takePoint, Walk } from './route.js';
import { NO_SOLUTION } from './write.js';

const MEANT_AS_POINT = /[^\w\s]?\d{1,9},/y;

export const outputFormat: OutputFormat = {
  casePattern: /(.+)\n((?: .+\n)* .+)/g,
  wrongTitle: { reason: 'wrong-name', noun: 'maze name' },
  usualCrash:
    'A common cause is tracing the route back in a circle, because the first state was not marked as visited.',
  seesAnswer: (output) => seesPoint(output) || output.seesPhrase(NO_SOLUTION),
};

/** Any shortest route is right, so a route that is not the expected one is walked. Only that needs the input. */
export function check(attempt: Attempt): Check {
  let texts: Iterator<string> | undefined;
  let passed = 0;
  const mazeNumbered = (number: number): Maze => {
    texts ??= cutMazes(attempt.input);
    while (++passed < number) texts.next();
    return readFirstMaze(texts.next().value);
  };
  return checkOutput(outputFormat, attempt, (output, expected) => judgeAnswer(output, expected, mazeNumbered));
}

function judgeAnswer(
  output: Scanner,
  expected: ExpectedCase,
  mazeNumbered: (number: number) => Maze,
): Fault | undefined {
  const start = output.position;
  const solvable = !expected.answer.endsWith(NO_SOLUTION);
  if (output.takePhrase(expected.answer.trimStart()) && !(solvable && routeGoesOn(output, expected))) return undefined;
  output.position = start;
  if (output.seesPhrase(NO_SOLUTION)) {
    return { reason: 'says-unsolvable', message: 'The output says that there is no solution, but the maze has one.' };
  }
  if (!seesPoint(output)) return wordingFault(output);
  if (!solvable) return { reason: 'says-solvable', message: 'The output gives a route, but the maze has none.' };
  return judgeRoute(output, expected, mazeNumbered(expected.number));
}

function judgeRoute(output: Scanner, expected: ExpectedCase, maze: Maze): Fault | undefined {
  const shortest = countPoints(expected.answer);
  const walk = new Walk(maze);
  const start = output.position;
  let last = start;
  do {
    output.skipSpace();
    last = output.position;
    const cell = takePoint(output);
    const fault = cell === undefined ? unreadablePoint(output) : walk.stepTo(cell);
    if (fault) {
      output.position = last;
      return fault;
    }
  } while (routeGoesOn(output, expected, walk.points < shortest));

  const fault = walk.stop();
  if (!fault && walk.points === shortest) return undefined;
  if (!fault) {
    output.position = start;
    return { reason: 'not-shortest', message: 'The route is legal, but a shorter one exists.' };
  }
  const { nextTitle } = expected;
  const more = output.skipSpace();
  if (!more && nextTitle !== undefined) return ENDS_EARLY;
  if (more && (nextTitle === undefined || !output.seesPhrase(nextTitle))) return extraText(output);
  output.position = last;
  return fault;
}

/** The next maze's name may itself look like a point. It is a name unless the route `needsMore` points. */
function routeGoesOn(output: Scanner, { nextTitle }: ExpectedCase, needsMore = false): boolean {
  return seesPoint(output) && (needsMore || nextTitle === undefined || !output.seesPhrase(nextTitle));
}

/** Whether the next word is meant as a point, however badly it is written. Does not move. */
function seesPoint(output: Scanner): boolean {
  const start = output.position;
  output.skipSpace();
  MEANT_AS_POINT.lastIndex = output.position;
  const seen = codeAt(output.text, output.position) === OPEN || MEANT_AS_POINT.test(output.text);
  output.position = start;
  return seen;
}

function unreadablePoint(output: Scanner): Fault {
  const message = `${quote(output.peekWord())} is not a point: write (row,col), with spaces only between points.`;
  return { reason: 'unreadable-point', message };
}

function wordingFault(output: Scanner): Fault {
  if (!output.seesPhrase('no')) return extraText(output);
  return { reason: 'wrong-wording', message: `${quote(output.peekLine())} is neither a route nor "${NO_SOLUTION}".` };
}

function countPoints(answer: string): number {
  let points = 0;
  for (let at = answer.indexOf('('); at >= 0; at = answer.indexOf('(', at + 1)) points++;
  return points;
}

/** The cells of the run of points that starts here, at most `limit` of them. */
export function takeRoute(output: Scanner, limit: number): number[] {
  const route: number[] = [];
  let end = output.position;
  while (route.length < limit && output.skipSpace()) {
    const cell = takePoint(output);
    if (cell === undefined) break;
    route.push(cell);
    end = output.position;
  }
  output.position = end;
  return route;
}

/** More points than any search gives, since it enters no state twice. */
export const ROUTE_LIMIT = 1000;

/** All shortest routes through a maze share their ends and their length. */
export function fingerprint(text: string): string | undefined {
  return fingerprintOf(text, /\([1-9],[1-9]\)(?!\S)/g, (output) => {
    const route = takeRoute(output, ROUTE_LIMIT);
    return route.length === 0 ? undefined : `${route[0]} ${route.at(-1)} ${route.length}`;
  });
}

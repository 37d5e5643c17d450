import type { Scanner } from '../../scanner.js';
import type { Catalogue, Entry, WrongProgram } from '../catalogue.js';
import { turnBetween } from '../compass.js';
import { moveOrders } from '../move-orders.js';
import { outputFormat, ROUTE_LIMIT, takeRoute } from './check.js';
import { cellOf, firstState, headingBetween, headingOf, type Maze, stateAfter, stateAt, TURNS } from './maze.js';
import { TERMINATOR } from './read.js';
import { mayTurn, RULES, type Rules, search } from './search.js';
import { shortestRoute } from './solve.js';
import { HANGS, inputFormat, NO_SOLUTION, writeOutput } from './write.js';

/** The cells of a route; none for "no solution". */
type Answer = number[];
type Program = WrongProgram<Maze, Answer>;

/** Whether the rules allow each step of a route, and it ends at the goal. */
function obeys(maze: Maze, route: Answer, rules: Rules): boolean {
  let state = stateAt(maze.entrance, maze.heading);
  for (let steps = 0; steps + 1 < route.length; steps++) {
    const heading = headingBetween(cellOf(state), route[steps + 1]!);
    const turn = turnBetween(headingOf(state), heading);
    if (heading < 0 || !mayTurn(maze, state, steps, turn, rules)) return false;
    state = stateAfter(state, turn);
  }
  return route[0] === maze.entrance && cellOf(state) === maze.goal && route.length > rules.minSteps;
}

function isAsGood(maze: Maze, answer: Answer, best: Answer | undefined, rules: Rules): boolean {
  return best ? answer.length === best.length && obeys(maze, answer, rules) : answer.length === 0;
}

function isRight(maze: Maze, answer: Answer): boolean {
  return isAsGood(maze, answer, shortestRoute(maze), RULES);
}

function program(change: Partial<Rules>): Program {
  const rules = { ...RULES, ...change };
  return {
    output: (input) => writeOutput(input, (maze) => search(maze, rules).route),
    fails: (maze) => !isRight(maze, search(maze, rules).route ?? []),
    gives: (maze, answer) => isAsGood(maze, answer, search(maze, rules).route, rules),
  };
}

function inEveryOrder(change: Partial<Rules>): Program[] {
  return moveOrders(TURNS).map((order) => program({ ...change, order }));
}

/** Depth-first programs differ too much to be followed one by one, so any legal route will do. */
function givesAnyRoute(maze: Maze, answer: Answer): boolean {
  return answer.length === 0 ? !shortestRoute(maze) : obeys(maze, answer, RULES);
}

/** Coming back gives the unmarked first state a parent, so tracing the route back from the goal never ends. */
function hangingProgram(order: Rules['order']): Program {
  const rules = { ...RULES, order };
  const routeOf = (maze: Maze): Answer | undefined | typeof HANGS => {
    const { visits, route } = search(maze, rules);
    const first = firstState(maze);
    // Only returns made before the goal is first seen count, so that every form of the program hangs.
    const beforeGoal = visits.slice(1, visits.indexOf(visits.at(-1)!.parent!));
    const comesBack = beforeGoal.some(({ state, steps }) =>
      TURNS.some((turn) => stateAfter(state, turn) === first && mayTurn(maze, state, steps, turn, rules)),
    );
    return route && comesBack ? HANGS : route;
  };
  return {
    output: (input) => writeOutput(input, routeOf),
    fails: (maze) => routeOf(maze) === HANGS,
    gives: () => false,
  };
}

function example(ends: string, ...intersections: string[]): string {
  return ['Example', ends, ...intersections.map((line) => `${line} *`), '0', TERMINATOR, ''].join('\n');
}

const entries: Entry<Maze, Answer>[] = [
  {
    id: 'swaps-left-right',
    description: 'swaps left and right',
    advice: 'L and R are seen by the walker: heading north, L leads west and R leads east.',
    example: example('2 1 N 1 2', '1 1 NR'),
    programs: () => [program({ swapsTurns: true })],
  },
  {
    id: 'visited-without-heading',
    description: 'never enters an intersection twice',
    advice: 'An intersection entered with another heading has other exits, so the heading belongs in the visited set.',
    example: example('2 1 E 3 2', '2 2 EF SF', '2 3 EL', '1 3 NL', '1 2 WL'),
    programs: () => [false, true].flatMap((marksEntrance) => inEveryOrder({ visits: 'cells', marksEntrance })),
  },
  {
    id: 'entrance-sign-first',
    description: "applies the entrance's sign to the first step",
    advice: 'The first step goes in the given heading, whatever the signs at the entrance say.',
    example: example('1 1 E 1 2', '1 1 ER'),
    programs: () => [
      program({ signRulesFirstStep: true }),
      program({ signRulesFirstStep: true, marksEntrance: true }),
      program({ signRulesFirstStep: true, marksEntrance: true, minSteps: 0 }),
    ],
  },
  {
    id: 'entrance-marked-visited',
    description: 'cannot come back to the entrance in the start heading',
    advice: "The search begins after the first step; the entrance's own signs apply when the route comes back to it.",
    example: example('2 2 N 2 3', '1 2 NL', '1 1 WL', '2 1 SF', '3 1 SL', '3 2 EL', '2 2 NR'),
    programs: () => [program({ marksEntrance: true })],
  },
  {
    id: 'misses-one-step-goal',
    description: 'does not test for the goal after the first step',
    advice: 'The first step may already reach the goal, and then the route has two points.',
    example: example('1 1 E 1 2'),
    programs: () => [false, true].map((goalBeforeVisited) => program({ minSteps: 2, goalBeforeVisited })),
  },
  {
    id: 'empty-round-trip',
    description: 'prints a single point when the goal is the entrance',
    advice: 'The first step is always taken, so a goal at the entrance needs a real round trip.',
    example: example('1 1 E 1 1', '1 2 ER', '2 2 SR', '2 1 WR'),
    programs: () => [program({ minSteps: 0 })],
  },
  {
    id: 'depth-first',
    description: 'searches depth first, and so finds legal routes that are not always the shortest',
    advice: 'Search breadth first, with a queue, so that shorter routes are always tried before longer ones.',
    example: example('4 1 N 4 2', '1 1 NR', '1 2 ER', '2 1 WR NFR', '2 2 SF NL ER', '3 1 NFR', '3 2 EL SF'),
    programs: () =>
      [...inEveryOrder({ frontier: 'recursion' }), ...inEveryOrder({ frontier: 'stack' })].map((depthFirst) => ({
        ...depthFirst,
        gives: givesAnyRoute,
      })),
    minWrongCases: 2,
  },
  {
    id: 'first-state-unmarked',
    description: 'does not mark its first state as visited, and hangs when the search comes back to it',
    advice: 'Mark the state after the first step as visited before the search starts.',
    example: example('2 2 S 2 1', '1 1 WL', '1 2 NL', '2 2 WLR', '2 3 NL', '3 2 SL', '3 3 EL'),
    programs: () => moveOrders(TURNS).map(hangingProgram),
    // Any output that is cut short looks the same, so it is never named.
    minWrongCases: Number.POSITIVE_INFINITY,
  },
];

function takeAnswer(output: Scanner): Answer | undefined {
  if (output.takePhrase(NO_SOLUTION)) return [];
  const route = takeRoute(output, ROUTE_LIMIT);
  return route.length > 0 ? route : undefined;
}

export const catalogue: Catalogue<Maze, Answer> = {
  entries,
  input: inputFormat,
  output: outputFormat,
  keep: (maze) => ({ ...maze, signs: maze.signs.slice(), signed: maze.signed.slice(0, maze.signCount) }),
  takeAnswer,
  lengthOf: (route) => route.length,
  isRight,
};

// A naive solver and its wrong twins, as a student might write them. They share no code with solvers/.
// `bug` is the id of a mistake, or two ids with a space between them.
type Walker = { row: number; column: number; heading: string; route: string[] };
export type NaiveMaze = { name: string; start: Walker; goal: string; signs: Map<string, string> };

const COMPASS = 'NESW';
const point = (row: number, column: number) => `(${row},${column})`;
const here = ({ row, column }: Walker) => point(row, column);

export function parse(input: string): NaiveMaze[] {
  const blocks = input.split('\n0\n').slice(0, -1);
  return blocks.map((block) => {
    const [name, ends, ...lines] = block.split('\n');
    const [row, column, heading, goalRow, goalColumn] = ends!.split(' ');
    const signs = new Map<string, string>();
    for (const line of lines) {
      const [signRow, signColumn, ...words] = line.split(' ').slice(0, -1);
      for (const word of words) signs.set(`(${signRow},${signColumn})${word[0]}`, word.slice(1));
    }
    const start = { row: +row!, column: +column!, heading: heading!, route: [point(+row!, +column!)] };
    return { name: name!, start, goal: point(+goalRow!, +goalColumn!), signs };
  });
}

function walk(from: Walker, turn: string, bug = ''): Walker {
  const clockwise = { F: 0, R: 1, L: 3 }[turn]! * (bug.includes('swaps-left-right') ? 3 : 1);
  const heading = COMPASS[(COMPASS.indexOf(from.heading) + clockwise) % 4]!;
  const row = from.row + Number(heading === 'S') - Number(heading === 'N');
  const column = from.column + Number(heading === 'E') - Number(heading === 'W');
  return { row, column, heading, route: [...from.route, point(row, column)] };
}

/** `order` is made of F, L, R or of N, E, S, W. */
function onwards(maze: NaiveMaze, from: Walker, order: string, bug = ''): Walker[] {
  const turns = [...(maze.signs.get(here(from) + from.heading) ?? '')];
  return turns
    .map((turn) => ({ turn, to: walk(from, turn, bug) }))
    .sort((a, b) => order.search(`[${a.turn}${a.to.heading}]`) - order.search(`[${b.turn}${b.to.heading}]`))
    .map(({ to }) => to)
    .filter(({ row, column }) => Math.min(row, column) >= 1 && Math.max(row, column) <= 9);
}

function depthFirst(maze: NaiveMaze, walker: Walker, order: string, seen: Set<string>): string[] | undefined {
  if (seen.has(here(walker) + walker.heading)) return undefined;
  seen.add(here(walker) + walker.heading);
  if (here(walker) === maze.goal) return walker.route;
  for (const next of onwards(maze, walker, order)) {
    const route = depthFirst(maze, next, order, seen);
    if (route) return route;
  }
  return undefined;
}

function findRoute(maze: NaiveMaze, order: string, bug: string): string[] | undefined | 'hangs' {
  const first = walk(maze.start, 'F');
  if (bug.includes('depth-first')) return depthFirst(maze, first, order, new Set());
  if (bug.includes('empty-round-trip') && here(maze.start) === maze.goal) return maze.start.route;
  if (bug.includes('misses-round-trips') && here(maze.start) === maze.goal) return undefined;
  const key = (walker: Walker) => here(walker) + (bug.includes('visited-without-heading') ? '' : walker.heading);
  const queue = bug.includes('entrance-sign-first') ? onwards(maze, maze.start, order, bug) : [first];
  if (bug.includes('entrance-sign-too')) queue.push(...onwards(maze, maze.start, order, bug));
  const seen = new Set(bug.includes('first-state-unmarked') ? [] : queue.map(key));
  if (bug.includes('entrance-marked-visited')) seen.add(key(maze.start));
  for (const walker of queue) {
    if (here(walker) === maze.goal && !(bug.includes('misses-one-step-goal') && walker === first)) {
      if (bug.includes('trace-back-stops-early'))
        return walker.route.slice(walker.route.lastIndexOf(here(maze.start), -2));
      return bug.includes('first-state-unmarked') && seen.has(key(first)) ? 'hangs' : walker.route;
    }
    for (const next of onwards(maze, walker, order, bug)) {
      if (seen.has(key(next))) continue;
      seen.add(key(next));
      queue.push(next);
    }
  }
  return undefined;
}

export function print(name: string, route: string[] | undefined): string {
  const lines = route ? route.join(' ').match(/\S+( \S+){0,9}/g)! : ['No Solution Possible'];
  return `${name}\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

/** Every route to the goal with exactly so many points. */
export function routesOfLength(maze: NaiveMaze, points: number): string[][] {
  let walkers = [walk(maze.start, 'F')];
  for (let length = 2; length < points; length++) walkers = walkers.flatMap((walker) => onwards(maze, walker, 'FLR'));
  return walkers.filter((walker) => here(walker) === maze.goal).map(({ route }) => route);
}

export const ORDERS = ['FLR', 'RLF', 'LFR', 'NESW', 'WSEN', 'FRL', 'SNWE'];

export function run(input: string, bug = '', order = 'FLR'): string {
  let output = '';
  for (const maze of parse(input)) {
    const route = findRoute(maze, order, bug);
    if (route === 'hangs') break;
    output += print(maze.name, route);
  }
  return output;
}

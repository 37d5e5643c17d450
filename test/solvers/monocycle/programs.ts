// A naive solver and its wrong twins, as a student might write them. They share no code with solvers/.
// `bug` is the id of a mistake, or two ids with a space between them.
type Rider = [row: number, column: number, heading: number, colour: number, time: number];

/** `order` is made of F, L, R, B or of N, E, S, W. */
function movesFrom([row, column, heading, colour, time]: Rider, order: string, bug: string): Rider[] {
  const moves: Rider[] = [];
  const [down, right] = bug.includes('headings-not-in-a-circle')
    ? [
        [-1, 1, 0, 0],
        [0, 0, -1, 1],
      ]
    : [
        [-1, 0, 1, 0],
        [0, 1, 0, -1],
      ];
  for (const letter of order) {
    const to = 'NESW'.includes(letter) ? 'NESW'.indexOf(letter) : (heading + 'FRBL'.indexOf(letter)) % 4;
    const quarters = [0, 1, 2, 1][(to - heading + 4) % 4]!;
    const ride = (seconds: number) =>
      moves.push([row + down[to]!, column + right[to]!, to, (colour + 1) % 5, time + seconds]);
    if (quarters === 0 || bug.includes('free-turns')) ride(1);
    else if (bug.includes('uneven-steps-in-queue')) ride(1 + quarters);
    else if (quarters === 2 && !bug.includes('u-turn-in-one-second')) continue;
    else if (bug.includes('no-turn-on-the-spot')) ride(2);
    else if (bug.includes('left-turn-no-wrap') && heading === 0 && to === 3) continue;
    else moves.push([row, column, to, (colour + Number(bug.includes('turn-advances-wheel'))) % 5, time + 1]);
  }
  return moves;
}

function findTime(rows: string[], order: string, bug: string): number | undefined {
  const startRow = rows.findIndex((row) => row.includes('S'));
  const headings = bug.includes('any-start-heading')
    ? [0, 1, 2, 3]
    : [bug.includes('wrong-start-heading') ? 1 + (order.charCodeAt(0) % 3) : 0];
  const queue = headings.map((heading): Rider => [startRow, rows[startRow]!.indexOf('S'), heading, 0, 0]);
  const seen = new Set<number>();
  for (let rider = queue.shift(); rider; rider = queue.shift()) {
    const [row, column, heading, colour, time] = rider;
    const cell = rows[row]?.[column] ?? '#';
    const key = row * 10000 + column * 100 + heading * 10 + (bug.includes('visited-without-colour') ? 0 : colour);
    if (cell === '#' || seen.has(key)) continue;
    seen.add(key);
    const onGreen = colour === 0 || bug.includes('ignores-colour');
    if (cell === 'T' && onGreen && (heading === 0 || !bug.includes('must-end-facing-north'))) return time;
    if (cell === 'T' && bug.includes('stops-at-target')) continue;
    for (const move of movesFrom(rider, order, bug)) {
      if (bug.includes('start-is-blocked') && cell !== 'S' && rows[move[0]]?.[move[1]] === 'S') continue;
      if (bug.includes('no-turn-on-the-spot'))
        queue.splice(queue.findLastIndex((other) => other[4] <= move[4]) + 1, 0, move);
      else queue.push(move);
    }
  }
  return undefined;
}

export const ORDERS = ['FLRB', 'NESW', 'BRLF', 'WSEN', 'LFRB', 'SNEW'];

export function run(input: string, bug = '', order = 'FLRB'): string {
  const lines = input.split('\n');
  const answers: string[] = [];
  for (let at = 0; lines[at] !== '0 0';) {
    const height = Number.parseInt(lines[at++]!, 10);
    const time = findTime(lines.slice(at, at + height), order, bug);
    at += height;
    const answer = time === undefined ? 'destination not reachable' : `minimum time = ${time} sec`;
    answers.push(`Case #${answers.length + 1}\n${answer}\n`);
  }
  return answers.join('\n');
}

import { HEADINGS, turned } from './compass.js';

/** For each heading, the turns in the order in which a program tries them. */
export type MoveOrder = number[][];

/** Every order of the given turns that a program can have: by turn (F, L, R), or by the heading after it (N, E, S, W). */
export function moveOrders(turns: readonly number[]): MoveOrder[] {
  const byTurn = permutations(turns).map((order) => HEADINGS.map(() => order));
  const byHeading = permutations(HEADINGS).map((order) =>
    HEADINGS.map((heading) =>
      turns.toSorted((a, b) => order.indexOf(turned(heading, a)) - order.indexOf(turned(heading, b))),
    ),
  );
  return distinctOrders([...byTurn, ...byHeading]);
}

export function distinctOrders(orders: MoveOrder[]): MoveOrder[] {
  return [...new Map(orders.map((order) => [order.join(';'), order])).values()];
}

function permutations(items: readonly number[]): number[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((first, index) => permutations(items.toSpliced(index, 1)).map((rest) => [first, ...rest]));
}

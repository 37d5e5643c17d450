import { setImmediate } from 'node:timers/promises';

const TURN_MS = 20;

/** Lets the requests that are waiting be answered. A single `setImmediate` can come before Node has looked for any. */
export async function nextTurn(): Promise<void> {
  await setImmediate();
  await setImmediate();
}

/** Like `map`, but lets other requests be answered meanwhile. What they write shows in the later items. */
export async function mapInTurns<Item, Mapped>(items: Item[], work: (item: Item) => Mapped): Promise<Mapped[]> {
  const results: Mapped[] = [];
  let turnEndsAt = 0;
  for (const item of items) {
    if (performance.now() >= turnEndsAt) {
      await nextTurn();
      turnEndsAt = performance.now() + TURN_MS;
    }
    results.push(work(item));
  }
  return results;
}

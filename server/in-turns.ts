import { setImmediate } from 'node:timers/promises';

const TURN_MS = 20;

/** Like `map`, but lets other requests be answered meanwhile. What they write shows in the later items. */
export async function mapInTurns<Item, Mapped>(items: Item[], work: (item: Item) => Mapped): Promise<Mapped[]> {
  const results: Mapped[] = [];
  let turnEndsAt = 0;
  for (const item of items) {
    if (performance.now() >= turnEndsAt) {
      await setImmediate();
      turnEndsAt = performance.now() + TURN_MS;
    }
    results.push(work(item));
  }
  return results;
}

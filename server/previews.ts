// What an admin is shown before it is stored waits here, in memory. A restart drops it.
import { randomUUID } from 'node:crypto';
import { perJudge, type Store } from './judge.js';
import { Refusal } from './refusal.js';

/** How many previews of each kind are kept. One can hold a whole upload, so the oldest is dropped to make room. */
const MAX_HELD = 4;

export interface Previews<Value> {
  /** Gives the id for its address. */
  hold(store: Store, value: Value): string;
  get(store: Store, id: string): Value;
  all(store: Store): [id: string, value: Value][];
  drop(store: Store, id: string): void;
}

/** Declares one kind of preview. `gone` is the message for one that is no longer held. */
export function previews<Value>(gone: string): Previews<Value> {
  const heldBy = perJudge(() => new Map<string, Value>());
  return {
    hold(store, value) {
      const id = randomUUID();
      const held = heldBy(store).set(id, value);
      for (const old of [...held.keys()].slice(0, -MAX_HELD)) held.delete(old);
      return id;
    },
    get(store, id) {
      const value = heldBy(store).get(id);
      if (!value) throw new Refusal(gone, { status: 404 });
      return value;
    },
    all: (store) => [...heldBy(store)],
    drop: (store, id) => void heldBy(store).delete(id),
  };
}

import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

export interface Random {
  /** A whole number from `min` to `max`, both included. */
  between(min: number, max: number): number;
  chance(probability: number): boolean;
  pick<Item>(items: ArrayLike<Item>): Item;
  /** Shuffles in place. */
  shuffle<Item>(items: Item[]): Item[];
}

/** Numbers that depend on the seed alone. Its hash fills all 128 bits of the generator's state. */
export function seededRandom(seed: string): Random {
  // Loaded here, since that takes longer than solving a sample.
  const { createHash } = process.getBuiltinModule('node:crypto');
  const hash = createHash('sha256').update(seed).digest();
  const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => hash.readInt32LE(offset)));
  const between = (min: number, max: number): number => uniformInt(generator, min, max);
  const fraction = (): number => (generator.next() >>> 8) / 2 ** 24;
  return {
    between,
    chance: (probability) => fraction() < probability,
    pick: (items) => items[Math.floor(fraction() * items.length)]!,
    shuffle(items) {
      for (let last = items.length - 1; last > 0; last--) {
        const other = between(0, last);
        [items[last], items[other]] = [items[other]!, items[last]!];
      }
      return items;
    },
  };
}

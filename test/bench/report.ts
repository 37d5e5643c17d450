/** Extra certificates slow every start of Node, which would flatter a ratio to `node -e 0`. */
export const CHILD_ENV = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

export function percentile(values: number[], share: number): number {
  return values.toSorted((first, second) => first - second)[Math.floor(values.length * share)]!;
}

/** The median of each measure, with the measures taking turns. */
export async function medians(measures: (() => number | Promise<number>)[], repeats: number): Promise<number[]> {
  const results = measures.map((): number[] => []);
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const [index, measure] of measures.entries()) results[index]!.push(await measure());
  }
  return results.map((values) => percentile(values, 0.5));
}

export async function elapsed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export function printRow(...cells: (string | boolean)[]): void {
  console.log(`| ${cells.map((cell) => (cell === true ? 'yes' : cell === false ? '**no**' : cell)).join(' | ')} |`);
}

export function printHead(...titles: string[]): void {
  console.log();
  printRow(...titles);
  console.log(`|${'---|'.repeat(titles.length)}`);
}

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

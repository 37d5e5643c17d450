// Finds whose output a text is, even after small edits. Each original is cut into runs of words, and its first runs go
// into an index. A text is compared only with the originals that its own first words find there. It is a copy if it
// has most of an original's runs in about the same places.

export interface Originals {
  add(owner: string, text: string): void;
  /** Whose original the text copies. It must be far more like that than like any original of its sender. */
  ownerOf(text: string, sender: string): string | undefined;
}

interface Original {
  owner: string;
  text: string;
}

/** Shorter runs, and fewer of them, would often be equal by chance. */
const RUN_WORDS = { min: 8, max: 40 };
const MIN_RUNS = 4;
const INDEXED_RUNS = 3;
const COPIED_SHARE = 0.75;

function wordsOf(text: string, limit?: number): string[] {
  return text.trim().split(/\s+/, limit);
}

function runsOf(words: string[], length: number, step = length): string[] {
  const count = Math.floor((words.length - length) / step) + 1;
  return Array.from({ length: count }, (_, index) => words.slice(index * step, index * step + length).join(' '));
}

/** The share of the original's runs that the text has. An edit may have moved them by up to a run's length. */
function shareIn(text: string, original: Original, length: number): number {
  const [words, runs] = [wordsOf(text), runsOf(wordsOf(original.text), length)];
  const around = (index: number): string =>
    words.slice(Math.max(0, index - 1) * length, (index + 2) * length).join(' ');
  return runs.length < MIN_RUNS ? 0 : runs.filter((run, index) => around(index).includes(run)).length / runs.length;
}

/** For the outputs of one testcase, which are of about one length. */
export function originalsIndex(): Originals {
  let length = 0;
  /** Null for a run that several owners have, which points to nobody. */
  const byRun = new Map<string, Original | null>();
  const byOwner = new Map<string, Original[]>();
  return {
    add(owner, text) {
      length ||= Math.min(RUN_WORDS.max, Math.max(RUN_WORDS.min, Math.floor(wordsOf(text).length / 8)));
      const original = { owner, text };
      byOwner.getOrInsert(owner, []).push(original);
      for (const run of runsOf(wordsOf(text, INDEXED_RUNS * length), length))
        byRun.set(run, !byRun.has(run) || byRun.get(run)?.owner === owner ? original : null);
    },
    ownerOf(text, sender) {
      const runs = runsOf(wordsOf(text, (INDEXED_RUNS + 1) * length), length, 1);
      const candidates = new Set(runs.flatMap((run) => byRun.get(run) ?? []));
      return candidates.values().find((original) => {
        const share = original.owner === sender ? 0 : shareIn(text, original, length);
        return (
          share >= COPIED_SHARE && (byOwner.get(sender) ?? []).every((own) => shareIn(text, own, length) < share / 2)
        );
      })?.owner;
    },
  };
}

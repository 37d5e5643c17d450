// A student has a set of sections, and names are compared whole. Only an import reads a cell such as "A and B".
import { nameKey } from '../accounts/users.js';
import type { Store } from '../judge.js';
import { enrolmentsOf } from './courses.js';

/** How Canvas and Moodle join a student's several sections. */
const JOINT = /,? and |, /g;
/** Bounds the work on a cell that is nothing but joints. */
const MAX_PARTS = 20;

/** The ways to read a cell that may name several sections. */
export interface SectionCell {
  cell: string;
  parts: string[];
  split: boolean;
}

export function sectionsOf(store: Store, courseId: number): string[] {
  const names = new Set([...enrolmentsOf(store, courseId).values()].flatMap(({ sections }) => sections));
  return [...names].sort(new Intl.Collator('en', { numeric: true }).compare);
}

/** "monday" and "Monday" are one section, spelt as it is first in `names`. */
export function speller(names: string[]): (name: string) => string {
  const spellings = new Map(names.toReversed().map((name) => [nameKey(name), name]));
  return (name) => spellings.get(nameKey(name)) ?? name;
}

/** The cell as a chain of sections that each stand alone. A section's own name may hold an "and". */
function knownParts(cell: string, standsAlone: (name: string) => boolean): string[] | undefined {
  const chains: [end: number, parts: string[]][] = [[0, []]];
  const chainTo = (end: number): string[] | undefined => {
    const link = chains.findLast(([start]) => end - start < cell.length && standsAlone(cell.slice(start, end)));
    return link && [...link[1], cell.slice(link[0], end)];
  };
  for (const joint of [...cell.matchAll(JOINT)].slice(0, MAX_PARTS)) {
    const parts = chainTo(joint.index);
    if (parts) chains.push([joint.index + joint[0].length, parts]);
  }
  return chainTo(cell.length);
}

/** A cell is split only when each part also stands alone among `names`, unless the teacher says otherwise. */
export function readSectionCells(cells: string[], names: string[], splits: Map<string, boolean>): SectionCell[] {
  const known = new Set(names.map(nameKey));
  const spelt = speller(names);
  return [...new Set(cells)].flatMap((cell) => {
    const chain = knownParts(cell, (name) => known.has(nameKey(name)));
    const parts = [...new Set((chain ?? cell.split(JOINT).filter(Boolean)).map(spelt))];
    return parts.length > 1 ? { cell, parts, split: splits.get(cell) ?? chain !== undefined } : [];
  });
}

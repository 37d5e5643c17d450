// Scoring rules that several formats share.

import { nearestName } from '../files/testcase-name.js';
import { LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import type { Group, PackageTestcase } from './package.js';
import type { PackageFiles } from './package-files.js';

export function refuseManyTestcases(count: number): void {
  if (count <= LIMITS.packageTestcases) return;
  throw new Refusal(`The package is over the limit of ${LIMITS.packageTestcases} testcases.`, { status: 413 });
}

/** For testcases that each have points of their own. Those of equal worth keep their sum if one has to be left out. */
export function standAlone(testcases: [testcase: PackageTestcase, points: number][]): void {
  for (const [points, equals] of Map.groupBy(testcases, ([, own]) => own)) {
    const group: Group = { points: points * equals.length, rule: 'sum' };
    for (const [testcase] of equals) testcase.group = group;
  }
}

/** A subtask, and the ids of those that must be passed before it earns anything. */
export interface Subtask {
  id: string;
  members: PackageTestcase[];
  requires: string[];
}

/** The testcases to add so that each subtask holds those of the subtasks that it requires, which scores the same. */
export function requiredCopies(files: PackageFiles, subtasks: Subtask[]): PackageTestcase[] {
  const byId = new Map(subtasks.map((subtask) => [subtask.id, subtask]));
  const copies: PackageTestcase[] = [];
  for (const { id, members, requires } of subtasks) {
    const required = new Set(requires);
    for (const other of required) for (const further of byId.get(other)?.requires ?? []) required.add(further);
    const held = new Set(members.map(({ input }) => input.name));
    const wanted = [...required].flatMap((other) => byId.get(other)?.members ?? []);
    const group = members.find(({ sample }) => !sample)?.group;
    for (const testcase of wanted) {
      if (!group || testcase.sample || held.has(testcase.input.name)) continue;
      held.add(testcase.input.name);
      if (group.rule === 'sum') {
        files.notes.add(`In the package, ${id} earns points only after ${requires.join(', ')}. Here it always does.`);
      } else
        refuseManyTestcases(copies.push({ ...testcase, group, name: nearestName([`${group.name}`, testcase.name]) }));
    }
  }
  return copies;
}

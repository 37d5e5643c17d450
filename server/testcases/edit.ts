// Writing testcases. A change to what sheets hand out or score must run inside `changeProblem`, which updates them.
import { keyOf } from '../files/conventions.js';
import { testcaseNameFault } from '../files/testcase-name.js';
import type { Store } from '../judge.js';
import type { Problem } from '../problems/problems.js';
import { Refusal } from '../refusal.js';
import { type Candidate, type Content, inputsOf } from './prepare.js';
import { isPersonal, type Testcase, testcasesOf } from './testcases.js';
import { insertVersion, sharedKey } from './versions.js';

export type TestcaseChanges = Partial<
  Pick<Testcase, 'name' | 'points' | 'use' | 'retired' | 'groupName' | 'groupRule'>
>;

function insertInputs(store: Store, testcaseId: number, number: number, content: Partial<Content>): void {
  for (const [index, input] of inputsOf(content).entries())
    insertVersion(store, sharedKey(testcaseId, number), input, index + 1);
}

/** Gives their ids. */
export function insertTestcases(store: Store, problem: Problem, candidates: Candidate[]): number[] {
  const last = testcasesOf(store, problem).at(-1)?.position ?? 0;
  return candidates.map((candidate, index) => {
    const { name, use, points, group, flags, recipe } = candidate;
    const id = store.db.run(
      `INSERT INTO testcases (problemId, name, position, use, points, groupName, groupRule, flags, recipe)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      [problem.id, name, last + index + 1, use, points, group?.name ?? null, group?.rule ?? 'sum'],
      [flags ?? null, recipe ? JSON.stringify(recipe) : null],
    );
    insertInputs(store, id, 1, candidate);
    return id;
  });
}

/** A group has one rule, so a new rule goes to all of its testcases. */
export function updateTestcase(store: Store, problem: Problem, testcase: Testcase, changes: TestcaseChanges): void {
  const edited = { ...testcase, ...changes };
  const others = testcasesOf(store, problem).filter(({ id }) => id !== testcase.id);
  const nameFault = others.some(({ name }) => keyOf(name) === keyOf(edited.name))
    ? `There is already a testcase named "${edited.name}".`
    : testcaseNameFault(edited.name);
  if (nameFault) throw new Refusal(nameFault, { field: 'name' });
  if (edited.use === 'sample' && isPersonal(testcase))
    throw new Refusal('A personal testcase has no single input, so it cannot be a sample.', { field: 'use' });
  store.db.run(
    `UPDATE testcases SET name = @name, use = @use, points = @points, groupName = @groupName, retired = @retired
     WHERE id = @id`,
    edited.use === 'sample' ? { ...edited, points: 0, groupName: null } : edited,
  );
  const joined =
    edited.groupRule === testcase.groupRule && others.find(({ groupName }) => groupName === edited.groupName);
  store.db.run('UPDATE testcases SET groupRule = @groupRule WHERE problemId = @problemId AND groupName = @groupName', {
    ...edited,
    groupRule: joined ? joined.groupRule : edited.groupRule,
  });
}

export function setRetired(store: Store, testcases: Testcase[], retired: boolean): void {
  for (const { id } of testcases) store.db.run('UPDATE testcases SET retired = ? WHERE id = ?', Number(retired), id);
}

/** Its versions go with it. Retire it first, which takes it off its sheets. */
export function removeTestcase(store: Store, { id }: Testcase): void {
  store.db.run('DELETE FROM testcases WHERE id = ?', id);
}

export function swapPositions(store: Store, first: Testcase, second: Testcase): void {
  store.db.run('UPDATE testcases SET position = ? WHERE id = ?', second.position, first.id);
  store.db.run('UPDATE testcases SET position = ? WHERE id = ?', first.position, second.id);
}

export function addVersion(store: Store, testcase: Testcase, content: Partial<Content>, pointsStand: boolean): void {
  const version = testcase.version + 1;
  const { recipe } = content;
  insertInputs(store, testcase.id, version, content);
  store.db.run(
    'UPDATE testcases SET version = ?, countsFrom = ?, recipe = ? WHERE id = ?',
    version,
    pointsStand ? testcase.countsFrom : version,
    recipe ? JSON.stringify(recipe) : null,
    testcase.id,
  );
}

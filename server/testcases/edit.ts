import { type Actor, adminAction, describeChanges } from '../audit.js';
import { keyOf } from '../files/conventions.js';
import { testcaseNameFault } from '../files/testcase-name.js';
import { PRACTICE, type Store } from '../judge.js';
import type { Problem } from '../problems/problems.js';
import { Refusal } from '../refusal.js';
import { spoilingFault } from '../rounds/choices.js';
import { findBlob } from '../storage/blobs.js';
import { testcasesChanged } from './changed.js';
import type { Content } from './prepare.js';
import { type Testcase, testcasesOf, type Use } from './testcases.js';
import { twinFault, twinsOf } from './twins.js';
import { correctExpected, EVERYONE, insertVersion, sharedVersion } from './versions.js';

export type TestcaseChanges = Partial<Pick<Testcase, 'name' | 'points' | 'use' | 'retired'>>;

function checkTwins(store: Store, testcase: Testcase, inputId: number | undefined, use: Use): void {
  const others = twinsOf(store, testcase.problemId, inputId).filter(({ id }) => id !== testcase.id);
  const fault = twinFault(others, use);
  if (fault) throw new Refusal(`Nothing was changed: ${fault}`, { status: 409 });
}

function useFault(store: Store, problem: Problem, testcase: Testcase, use: Use): string | undefined {
  if (use === testcase.use) return undefined;
  if (testcase.use === 'sample') return 'A sample stays a sample, since its answer is public.';
  if (use === 'rounds' && testcase.exposed && !testcase.recipe)
    return 'This testcase has been open for practice, so no round can score it.';
  if (testcase.recipe)
    return use === 'sample' ? 'A personal testcase has no single input, so it cannot be a sample.' : undefined;
  return use === 'sample' || (use === 'practice' && problem.published) ? spoilingFault(store, testcase) : undefined;
}

function nameFault(store: Store, problem: Problem, { id, name }: Testcase): string | undefined {
  const taken = testcasesOf(store, problem).some((other) => other.id !== id && keyOf(other.name) === keyOf(name));
  return taken ? `There is already a testcase named "${name}".` : testcaseNameFault(name);
}

export function editTestcase(
  store: Store,
  admin: Actor,
  problem: Problem,
  testcase: Testcase,
  changes: TestcaseChanges,
): void {
  const edited = { ...testcase, ...changes };
  const faults = { name: nameFault(store, problem, edited), use: useFault(store, problem, testcase, edited.use) };
  for (const [field, fault] of Object.entries(faults)) if (fault) throw new Refusal(fault, { field });
  if (!testcase.recipe && (!edited.retired || edited.use !== testcase.use)) {
    // A sample's old submissions show the expected outputs of its earlier versions too.
    for (let version = edited.use === 'sample' ? 1 : testcase.version; version <= testcase.version; version++)
      checkTwins(store, testcase, sharedVersion(store, { ...testcase, version }).inputId, edited.use);
  }
  adminAction(store, admin, `Changed ${problem.slug}/${testcase.name}: ${describeChanges(testcase, changes)}`, () => {
    store.db.run(
      "UPDATE testcases SET name = @name, use = @use, points = iif(@use = 'sample', 0, @points), retired = @retired WHERE id = @id",
      edited,
    );
    testcasesChanged(store, problem);
  });
}

export function moveTestcase(
  store: Store,
  admin: Actor,
  problem: Problem,
  testcase: Testcase,
  direction: 'up' | 'down',
): void {
  const position = testcase.position + (direction === 'up' ? -1 : 1);
  const neighbour = testcasesOf(store, problem).find((other) => other.position === position);
  if (!neighbour) return;
  adminAction(store, admin, `Moved ${problem.slug}/${testcase.name} ${direction}`, () => {
    store.db.run('UPDATE testcases SET position = ? WHERE id = ?', position, testcase.id);
    store.db.run('UPDATE testcases SET position = ? WHERE id = ?', testcase.position, neighbour.id);
  });
}

/**
 * A new input makes a new version. The same input with another answer file mends the current version's expected
 * output instead, since the outputs sent for it still mean something: a rejudge then corrects their verdicts.
 */
export function replaceInput(
  store: Store,
  admin: Actor,
  problem: Problem,
  testcaseId: number,
  { prepared, recipe }: Content,
  pointsStand: boolean,
): 'replaced' | 'corrected' {
  // Preparing the content took time, so the testcase is read only now.
  const testcase = testcasesOf(store, problem).find(({ id }) => id === testcaseId) as Testcase;
  const label = `${problem.slug}/${testcase.name}`;
  const inputId = findBlob(store.db, prepared.input.hash);
  const current = testcase.recipe ? undefined : sharedVersion(store, testcase);
  if (current && current.inputId === inputId) {
    if (current.expectedId === findBlob(store.db, prepared.expected.hash)) {
      throw new Refusal('That is the input that this testcase already has.', { field: 'files' });
    }
    adminAction(store, admin, `Corrected the answer of ${label}`, () => correctExpected(store, current.id, prepared));
    return 'corrected';
  }
  checkTwins(store, testcase, inputId, testcase.use);
  const version = testcase.version + 1;
  adminAction(
    store,
    admin,
    `Replaced the input of ${label}; points ${pointsStand ? 'stand' : 'must be earned again'}`,
    () => {
      store.db.run(
        'UPDATE testcases SET version = ?, countsFrom = ?, replacedAt = ?, recipe = ? WHERE id = ?',
        version,
        pointsStand ? testcase.countsFrom : version,
        store.clock(),
        recipe ? JSON.stringify(recipe) : null,
        testcase.id,
      );
      if (!recipe) insertVersion(store, [testcase.id, version, EVERYONE, PRACTICE], prepared);
      testcasesChanged(store, problem);
    },
  );
  return 'replaced';
}

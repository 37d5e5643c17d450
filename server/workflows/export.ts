// A problem as a package for other judges.
import type { Readable } from 'node:stream';
import { writeZip, type ZipEntry } from '../files/zip.js';
import type { Store } from '../judge.js';
import type { Group, PackageTestcase } from '../packages/package.js';
import { packageName, writePackage } from '../packages/write.js';
import { attachmentsOf, type Problem } from '../problems/problems.js';
import { isBuiltIn, programsOf } from '../problems/programs.js';
import { blobStream } from '../storage/blobs.js';
import { byVariant, isPersonal, pointsOf, type Testcase, testcaseById, testcasesOf } from '../testcases/testcases.js';
import { sharedVersion } from '../testcases/versions.js';

/** A package gives points to groups only, and shares them equally, so testcases that earn alone are parted by worth. */
function groupsOf(testcases: Testcase[]): Map<Testcase, Group> {
  const graded = testcases.filter(({ use }) => use !== 'sample');
  const groups = new Map<Testcase, Group>();
  const keyOf = ({ groupName, groupRule, points }: Testcase): string =>
    JSON.stringify([groupName, groupName && groupRule !== 'sum' ? groupRule : points]);
  for (const members of Map.groupBy(graded, keyOf).values()) {
    const [{ groupName, groupRule }] = members;
    const points = pointsOf(members);
    const group: Group = groupName ? { name: groupName, points, rule: groupRule } : { points, rule: 'sum' };
    for (const member of members) groups.set(member, group);
  }
  return groups;
}

/** No other judge has the checker of a built-in problem, so its zip holds only its shared testcases. */
export function exportProblem(store: Store, problem: Problem): { fileName: string; zip: Readable } {
  const entry = (name: string, blobId: number): ZipEntry => ({ name, open: () => blobStream(store.db, blobId) });
  const present = testcasesOf(store, problem).filter(({ retired }) => !retired);
  // The format cannot deal inputs, so each variant is written as a testcase of its own.
  const shared = present.flatMap((one) => (one.recipe ? [] : byVariant(one)));
  const groups = groupsOf(shared);
  const testcases = shared.map((testcase): PackageTestcase<ZipEntry> => {
    const { id, name, use, points, flags } = testcase;
    const { inputId, expectedId, solvedBy } = sharedVersion(store, testcase, testcase.variant);
    const path = `data/${use === 'sample' ? 'sample' : 'secret'}/${name}`;
    return {
      name,
      input: entry(`${path}.in`, inputId),
      answer: entry(`${path}.ans`, expectedId),
      sample: use === 'sample',
      group: groups.get(testcase),
      flags: flags ?? undefined,
      keptForRounds: use === 'rounds',
      share: use === 'sample' ? undefined : points,
      variantOf: isPersonal(testcase) ? testcaseById(store, problem, id).name : undefined,
      solvedBy: solvedBy ?? undefined,
    };
  });
  if (isBuiltIn(problem.solver)) {
    const files = testcases.flatMap(({ input, answer }) => [input, answer ?? []].flat());
    return { fileName: `${problem.slug}.zip`, zip: writeZip(files) };
  }
  const zip = writePackage(problem.slug, {
    ...problem,
    markdown: problem.statement,
    strict: problem.strict === 1,
    attachments: attachmentsOf(store, problem).map(({ name, blobId }) => entry(name, blobId)),
    testcases,
    programs: programsOf(store, problem.solver),
    recipes: present.flatMap(({ name, points, use, recipe, groupName, groupRule }, at) => {
      const { command } = JSON.parse(recipe ?? '{}');
      if (!command) return [];
      const group = groupName ? { name: groupName, rule: groupRule } : undefined;
      return {
        name,
        points,
        personal: true,
        command,
        keptForRounds: use === 'rounds' || undefined,
        group,
        position: at + 1,
      };
    }),
  });
  return { fileName: `${packageName(problem.slug)}.zip`, zip };
}

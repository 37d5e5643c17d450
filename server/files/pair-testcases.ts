import {
  indexByName,
  keyOf,
  type NamedFile,
  namesForOutput,
  readNames,
  rivalsFault,
  withoutInputMark,
  wrapperDepth,
} from './conventions.js';
import { otherKind } from './file-kinds.js';
import { nameGiver, nearestName } from './testcase-name.js';
import type { Skipped, Upload } from './upload.js';

export interface TestcaseFiles {
  name: string;
  input: Upload;
  answer?: Upload;
  sample: boolean;
}

interface Input extends NamedFile {
  stem: string;
  sample: boolean;
  answers: NamedFile[];
}

const ICPC_DATA = /(?:^|\/)data\/(?:sample|secret)\//;
const POLYGON_DATA = /(?:^|\/)(?:pre)?tests\/$/;

/** Finds the inputs among an admin's files, each with its answer file and a name. Samples come first. */
export function pairTestcaseFiles(uploads: Upload[]): { pairs: TestcaseFiles[]; skipped: Skipped[]; faults: string[] } {
  const { files, skipped } = setAside(readNames(uploads));
  const { inputs: found, faults } = findInputs(files);
  const byFolder = new Map(
    [...Map.groupBy(found, folderKey)].map(([key, group]) => [key, indexByName(group.map((one) => [one.stem, one]))]),
  );
  const byName = Map.groupBy(found, (input) => keyOf(input.stem));

  const orphans: NamedFile[] = [];
  for (const answer of files.filter((file) => file.role === 'output')) {
    const keys = namesForOutput(answer.fileName).map(keyOf);
    const beside = byFolder.get(folderKey(answer));
    // Answers in a folder of their own can only go by a name that just one input has.
    const candidates = beside
      ? keys.map((key) => beside.get(key))
      : keys.map((key) => (byName.get(key)?.length === 1 ? byName.get(key)?.[0] : undefined));
    const input = candidates.find(Boolean);
    if (input) input.answers.push(answer);
    else orphans.push(answer);
  }

  const strays = new Set(findStrays(found));
  const inputs = found.filter((input) => !strays.has(input));
  // Beside an input that lacks its answer, an answer with no input is more likely misnamed than stray.
  const allAnswered = inputs.length > 0 && inputs.every(({ answers }) => answers.length > 0);
  for (const { upload } of [...strays, ...(allAnswered ? orphans : [])]) {
    skipped.push({ name: upload.name, reason: 'it pairs with no other file' });
  }
  for (const { upload } of allAnswered ? [] : orphans) {
    faults.push(`${upload.name} is named like an answer file, but no input of that name came with it.`);
  }

  const wanted = wantedNames(inputs);
  const giveName = nameGiver(wanted);
  const pairs = inputs.map(({ upload, sample, answers }, at): TestcaseFiles => {
    if (answers.length > 1) faults.push(rivalsFault(answers, `an answer to ${upload.name}`));
    return { name: giveName(wanted[at] ?? ''), input: upload, answer: answers[0]?.upload, sample };
  });
  return { pairs, skipped, faults };
}

/** Files with no answer that are not named as inputs, among others that look more like inputs than they do. */
function findStrays(inputs: Input[]): Input[] {
  const unproven = inputs.filter(({ role, answers }) => role === 'plain' && answers.length === 0);
  const likely = ({ role, fileName }: Input): boolean => role === 'input' || /[.\d]/.test(fileName);
  if (inputs.some(({ answers }) => answers.length > 0)) return unproven;
  return inputs.some(likely) ? unproven.filter((input) => !likely(input)) : [];
}

function folderKey(file: NamedFile): string {
  return keyOf(file.folders.map((folder) => `${folder}/`).join(''));
}

function setAside(all: NamedFile[]): { files: NamedFile[]; skipped: Skipped[] } {
  const icpc = all.some((file) => ICPC_DATA.test(folderKey(file)));
  const polygon = all.some((file) => file.fileName === 'problem.xml') && all.some(inPolygonData);
  const paths = new Set(all.map((file) => keyOf(file.upload.name)));

  function reasonToSkip(file: NamedFile): string | undefined {
    if (file.upload.unusable) return file.upload.unusable;
    if (file.role === 'other') return otherKind(file.fileName) ?? 'not named like an input or an answer file';
    if (polygon && !inPolygonData(file)) return "outside the package's tests folder";
    if (!icpc) return undefined;
    if (!ICPC_DATA.test(folderKey(file))) return 'outside data/sample and data/secret';
    const path = keyOf(file.upload.name);
    const shownOnly = path.endsWith('.out') && paths.has(path.replace(/out$/, 'ans'));
    return shownOnly ? 'the .ans file beside it is the answer' : undefined;
  }

  const skipped: Skipped[] = [];
  const files = all.filter((file) => {
    const reason = reasonToSkip(file);
    if (reason) skipped.push({ name: file.upload.name, reason });
    return !reason;
  });
  return { files, skipped };
}

function inPolygonData(file: NamedFile): boolean {
  return POLYGON_DATA.test(folderKey(file));
}

function findInputs(files: NamedFile[]): { inputs: Input[]; faults: string[] } {
  const depth = wrapperDepth(files);
  // A sample can never be graded, so a folder that is merely called "sample" does not make one.
  const besideSecret = files.some((file) => keyOf(file.folders[depth] ?? '') === 'secret');
  const isSample = (file: NamedFile): boolean =>
    ICPC_DATA.exec(folderKey(file))?.[0].endsWith('sample/') ??
    (besideSecret && keyOf(file.folders[depth] ?? '') === 'sample');

  const all = files
    .filter((file) => file.role !== 'output')
    .map((file): Input => ({ ...file, stem: withoutInputMark(file.fileName), sample: isSample(file), answers: [] }));
  const groups = [...Map.groupBy(all, (input) => folderKey(input) + keyOf(input.stem))];
  const natural = new Intl.Collator('en', { numeric: true });
  groups.sort(
    ([pathA, [a]], [pathB, [b]]) =>
      Number(b.sample) - Number(a.sample) || natural.compare(pathA, pathB) || (pathA < pathB ? -1 : 1),
  );
  return {
    inputs: groups.map(([, [first]]) => first),
    faults: groups.flatMap(([, rivals]) => (rivals.length > 1 ? rivalsFault(rivals, 'the input of one testcase') : [])),
  };
}

/** The files' own names where those differ; otherwise each with the folders that tell it from the rest. */
function wantedNames(inputs: Input[]): string[] {
  const bare = inputs.map((input) => nearestName([input.stem]) || 'input');
  if (new Set(bare.map(keyOf)).size === bare.length) return bare;
  const depth = wrapperDepth(inputs);
  return inputs.map((input) => {
    const groups = input.folders.slice(depth).filter((folder) => keyOf(folder) !== 'secret');
    return nearestName([...groups, input.stem]) || 'input';
  });
}

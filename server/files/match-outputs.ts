import {
  indexByName,
  keyOf,
  type NamedFile,
  namesForOutput,
  readNames,
  rivalsFault,
  roleOf,
  wrapperDepth,
} from './conventions.js';
import { otherKind } from './file-kinds.js';
import { nearestName } from './testcase-name.js';
import type { Skipped, Upload } from './upload.js';

export interface MatchedOutputs {
  /** In the order of the testcases. */
  matches: { testcase: string; output: Upload }[];
  skipped: Skipped[];
  /** Files that look like outputs but are for no testcase. */
  unmatched: string[];
  faults: string[];
}

type TestcaseIndex = Map<string, string | undefined>;

export function matchOutputFiles(uploads: Upload[], testcaseNames: string[]): MatchedOutputs {
  const result: MatchedOutputs = { matches: [], skipped: [], unmatched: [], faults: [] };
  const index = indexByName(testcaseNames.map((name) => [name, name]));
  const files = readNames(uploads);
  const depth = wrapperDepth(files);
  const claims = Map.groupBy(files, (file) => findTestcase(file, file.folders.slice(depth), index));
  const skip = (file: NamedFile, reason: string): number => result.skipped.push({ name: file.upload.name, reason });

  for (const file of claims.get(undefined) ?? []) {
    const reason = reasonToSkip(file, index);
    const meantFor = documentFor(file, index);
    if (meantFor && !claims.has(meantFor))
      result.faults.push(
        `${file.upload.name} is a document, not plain text. Send what your program prints as ${meantFor}.out.`,
      );
    else if (reason) skip(file, reason);
    else result.unmatched.push(file.upload.name);
  }
  for (const testcase of testcaseNames) {
    const claimants = claims.get(testcase) ?? [];
    const marked = claimants.find((file) => file.role === 'output');
    const itsNames = new Set(marked ? namesForOutput(marked.fileName).map(keyOf) : []);
    const outputs = claimants.filter((file) => {
      // Beside 01.a or maze.txt.out, a file called 01 or maze.txt is the input.
      const isInput = marked && file.role !== 'output' && (file.role === 'input' || itsNames.has(keyOf(file.fileName)));
      if (isInput) skip(file, 'an input');
      return !isInput;
    });
    if (outputs.length > 1) result.faults.push(rivalsFault(outputs, `an output for testcase ${testcase}`));
    else if (outputs[0]) result.matches.push({ testcase, output: outputs[0].upload });
  }
  return result;
}

function findTestcase(file: NamedFile, groups: string[], index: TestcaseIndex): string | undefined {
  if (file.upload.unusable) return undefined;
  const names = namesForOutput(file.fileName);
  if (file.role === 'input') {
    // Only a testcase that is itself named like an input, such as input1, has an output named like one.
    return names.map((name) => index.get(keyOf(name))).find((name) => name && roleOf(name) === 'input');
  }
  // sample/1.ans is for the testcase that sample/1.in became.
  const grouped = groups.length > 0 ? names.map((name) => `${groups.at(-1)}-${name}`.replace(/-$/, '')) : [];
  const literal = firstNamed([...grouped, ...names], index);
  if (literal || file.role === 'other') return literal;
  return firstNamed(names.map((name) => nearestName([name])).filter(Boolean), index);
}

function firstNamed(names: string[], index: TestcaseIndex): string | undefined {
  return names.map((name) => index.get(keyOf(name))).find(Boolean);
}

/** The testcase that a word processor's file is named after. */
function documentFor({ fileName }: NamedFile, index: TestcaseIndex): string | undefined {
  const stem = /^(.+)\.(?:pdf|docx?|rtf|odt|pages)$/i.exec(fileName)?.[1];
  return firstNamed(stem ? namesForOutput(stem) : [], index);
}

/** Undefined for a file that was probably meant as an output. */
function reasonToSkip({ role, fileName, upload }: NamedFile, index: TestcaseIndex): string | undefined {
  if (upload.unusable) return upload.unusable;
  if (role === 'input') return 'an input';
  if (keyOf(fileName) === 'a.out') return 'a compiled program';
  const kind = otherKind(fileName);
  if (kind || role === 'output') return kind;
  const meant = role === 'plain' ? /[.\d]/.test(fileName) : index.has(keyOf(fileName.replace(/\.[^.]*$/, '')));
  return meant ? undefined : 'not named like an output';
}

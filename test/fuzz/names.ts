/** Fuzzes the matching of file names: `node dist/test/fuzz/names.js SECONDS`. */
import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { keyOf } from '../../server/files/conventions.js';
import { isJunk } from '../../server/files/file-kinds.js';
import { matchOutputFiles } from '../../server/files/match-outputs.js';
import { pairTestcaseFiles } from '../../server/files/pair-testcases.js';
import { testcaseNameFault } from '../../server/files/testcase-name.js';
import { type Upload, uploadOf } from '../../server/files/upload.js';

const STEMS = [
  '1',
  '01',
  '2',
  'a',
  'A',
  'é',
  'e\u0301',
  'İ',
  'Σ',
  '迷',
  'x'.repeat(58),
  'input',
  'output',
  'in',
  'out',
];
const PIECES = [...STEMS, '.', '_', '-', ' ', ' (1)', '-2', '.in', '.out', 'README', '._', '.c', '.2'];
const SUFFIXES = ['', '.in', '.in', '.out', '.ans', '.a', '.txt', '.in.txt', '.cpp'];
const FOLDERS = [
  '',
  '',
  'w/',
  'w\\',
  'data/sample/',
  'data/secret/',
  'data/secret/a/',
  'input/',
  'output/',
  '__MACOSX/',
];

const piece = fc.oneof(
  { arbitrary: fc.constantFrom(...PIECES), weight: 9 },
  fc.string({ unit: 'binary', maxLength: 2 }),
);
const stem = fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.join(''));
const path = fc.tuple(fc.constantFrom(...FOLDERS), stem, fc.constantFrom(...SUFFIXES)).map((parts) => parts.join(''));

const named = (name: string): Upload => uploadOf(name, Buffer.alloc(0));

function assertEachOnce(uploads: Upload[], reported: string[]): void {
  const real = uploads.map(({ name }) => name).filter((name) => !isJunk(name.replaceAll('\\', '/')));
  assert.deepEqual(reported.sort(), real.sort(), 'every file is accounted for exactly once');
}

function checkPairing(uploads: Upload[]): void {
  const { pairs, skipped, faults } = pairTestcaseFiles(uploads);
  const names = pairs.map(({ name }) => name);
  for (const name of names) assert.equal(testcaseNameFault(name), undefined, name);
  assert.equal(new Set(names.map(keyOf)).size, names.length, 'names are unique');

  const reversed = pairTestcaseFiles(uploads.toReversed());
  assert.equal(reversed.faults.length, faults.length);
  if (faults.length > 0) return;
  assert.deepEqual(reversed.pairs, pairs, 'the order of the files makes no difference');
  const paired = pairs.flatMap(({ input, answer }) => (answer ? [input, answer] : [input]));
  assertEachOnce(
    uploads,
    [...paired, ...skipped].map(({ name }) => name),
  );
}

function checkMatching(uploads: Upload[], testcases: string[]): void {
  const { matches, skipped, unmatched, faults } = matchOutputFiles(uploads, testcases);
  assert.deepEqual(matchOutputFiles(uploads.toReversed(), testcases).matches, matches);
  const reported = [...matches.map(({ output }) => output), ...skipped].map(({ name }) => name);
  if (faults.length === 0) assertEachOnce(uploads, [...reported, ...unmatched]);

  for (const wrapper of ['', 'a/', 'input/']) {
    const wanted = testcases.map((testcase) => ({ testcase, output: named(`${wrapper}${testcase}.out`) }));
    const outputs = wanted.map(({ output }) => output);
    assert.deepEqual(matchOutputFiles(outputs, testcases).matches, wanted, 'NAME.out always reaches NAME');
  }
}

const property = fc.property(fc.array(path), fc.uniqueArray(stem, { selector: keyOf }), (paths, stems) => {
  const uploads = paths.map(named);
  checkPairing(uploads);
  checkMatching(
    uploads,
    stems.filter((name) => !testcaseNameFault(name)),
  );
});

const seconds = Number(process.argv[2] ?? 10);
const report: fc.UniversalPlugin = () => ({
  onAllRunsComplete({ failed, numRuns, seed }) {
    if (!failed) console.log(`names: ${numRuns} sets of files in ${seconds} s, no fault (seed ${seed})`);
  },
});
await fc.assert(property, {
  numRuns: Number.MAX_SAFE_INTEGER,
  plugins: [fc.interruptAfterTimeLimit(seconds * 1000), report],
});

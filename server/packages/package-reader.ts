import { z } from 'zod';
import { flagsFault } from '../../solvers/words/flags.js';
import { keyOf } from '../files/conventions.js';
import { refuseFaults } from '../files/faults.js';
import { nameGiver, testcaseNameFault } from '../files/testcase-name.js';
import type { Upload } from '../files/upload.js';
import { Refusal } from '../refusal.js';
import { EXTRAS_FILE, type PackageTestcase, type ProblemPackage } from './package.js';
import { findPackage, flagsSchema, type PackageFiles, readText, readYaml } from './package-files.js';
import { readTestcases } from './package-testcases.js';

const texts = z.record(z.string(), z.string());
const metadataSchema = z.looseObject({
  problem_format_version: z.string().default('legacy'),
  type: flagsSchema.default(''),
  name: z.union([z.string(), texts]).default(''),
  uuid: z.string().optional(),
  validation: flagsSchema.default(''),
  validator_flags: flagsSchema.default(''),
  constants: z.record(z.string(), z.unknown()).default({}),
});
type Metadata = z.infer<typeof metadataSchema>;

/** The keys of the 2025-09 format. It makes any other an error, since a misspelt one would be silently ignored. */
const KNOWN_KEY =
  /^(?:problem_format_version|type|name|uuid|version|credits|source|license|rights_owner|embargo_until|limits|keywords|languages|allow_file_writing|constants)$/;

const extrasSchema = z.object({
  strict: z.stringbool().default(false),
  testcases: z
    .array(
      z.object({
        input: z.string(),
        name: z.string().refine((name) => !testcaseNameFault(name)),
        keptForRounds: z.stringbool().optional(),
      }),
    )
    .default([]),
});

const STATEMENT = /^(?:problem_)?statement\/problem(?:\.([\w-]+))?\.(md|tex)$/;
const ATTACHMENT = /^(?:problem_)?statement\/((?:.*\/)?([^/]+\.(?:png|jpe?g|gif|svg|webp|pdf)))$|^(problem\.pdf)$/i;
const OWN_CHECKER = /^output_validators?\/[^.]/;
const EXTRA_INPUT = /^data\/(?:sample|secret)\/.*\.files\//;

/** Reads an unpacked ICPC problem package, legacy or 2025-09. Nothing in it is run. */
export async function readPackage(uploads: Upload[]): Promise<ProblemPackage> {
  const files = findPackage(uploads);
  const metadata = (await readYaml(files, 'problem.yaml', metadataSchema)) ?? metadataSchema.parse({});
  refuseOtherKinds(metadata, [...files.byPath.keys()]);
  const fault = flagsFault(metadata.validator_flags);
  if (fault) files.faults.add(`problem.yaml: ${fault}`);
  for (const [key, value] of metadata.problem_format_version === '2025-09' ? Object.entries(metadata) : []) {
    if (value && !KNOWN_KEY.test(key)) files.faults.add(`problem.yaml has an unknown key, ${key}.`);
  }

  const fillConstants = (text: string): string =>
    text.replace(/\{\{(\w+)\}\}/g, (whole, name: string) => {
      const value = metadata.constants[name];
      return typeof value === 'string' ? value : whole;
    });
  const { flags, testcases } = await readTestcases(files, {
    flags: metadata.validator_flags,
    legacy: metadata.problem_format_version.startsWith('legacy'),
    scoring: metadata.type.includes('scoring'),
    fillConstants,
  });
  const extras = await readYaml(files, EXTRAS_FILE, extrasSchema);
  const statement = await readStatement(files, fillConstants);
  refuseFaults(files.faults, 'faults were found in the package');

  const unused = uploads.filter((upload) => !files.used.has(upload));
  return {
    title: titleOf(metadata, statement.latex) || files.folder || 'Untitled problem',
    uuid: metadata.uuid,
    ...statement,
    flags,
    strict: extras?.strict ?? false,
    testcases: asExported(testcases, extras?.testcases ?? []),
    skipped: unused.map(({ name }) => ({ name, reason: 'not needed to show or judge the problem' })),
  };
}

function refuseOtherKinds({ type, validation }: Metadata, paths: string[]): void {
  const dialogue = /interactive|multi-pass/.exec(`${type} ${validation}`)?.[0];
  if (dialogue) {
    throw new Refusal(`This problem is ${dialogue}, so it cannot be judged from one output file for each input.`);
  }
  if (validation.includes('custom') || (validation !== 'default' && paths.some((path) => OWN_CHECKER.test(path)))) {
    throw new Refusal(
      'This problem needs its own checker. Uploaded code is never run, and comparing words would give wrong verdicts.',
    );
  }
  const extraInput = paths.find((path) => EXTRA_INPUT.test(path));
  if (extraInput) throw new Refusal(`${extraInput} is a further input, but here a testcase is one input file.`);
}

async function readStatement(
  files: PackageFiles,
  fillConstants: (text: string) => string,
): Promise<Pick<ProblemPackage, 'markdown' | 'latex' | 'attachments'>> {
  const paths = [...files.byPath.keys()].filter((path) => STATEMENT.test(path)).sort();
  const english = paths.filter((path) => /^en\b/.test(STATEMENT.exec(path)?.[1] ?? 'en'));
  const inForm = (form: string): string | undefined =>
    (english.length > 0 ? english : paths).find((path) => path.endsWith(form));
  const latex = await readText(files, inForm('.tex'));
  let markdown = await readText(files, inForm('.md'));
  // The problem's page shows the samples by itself.
  markdown &&= fillConstants(markdown).replace(/\{\{(?:nextsample|remainingsamples)\}\}/g, '');

  const attachments = new Map<string, Upload>();
  for (const [path, upload] of files.byPath) {
    const [, reference, baseName, pdfAtRoot] = ATTACHMENT.exec(path) ?? [];
    const name = baseName ?? pdfAtRoot;
    if (!name) continue;
    // Every attached PDF is offered to students, and packages keep their solutions beside the statement.
    const isStray = /\.pdf$/i.test(name) && !/^problem\b/i.test(name) && !markdown?.includes(name);
    if (isStray && !files.byPath.has(EXTRAS_FILE)) continue;
    if (attachments.has(keyOf(name))) files.faults.add(`The statement has two files called ${name}. Rename one.`);
    attachments.set(keyOf(name), { ...upload, name });
    files.used.add(upload);
    if (reference !== baseName) markdown = markdown?.replaceAll(`${reference}`, () => name);
  }
  return { markdown, latex, attachments: [...attachments.values()] };
}

function titleOf({ name }: Metadata, latex = ''): string {
  const given = typeof name === 'string' ? name : (name.en ?? Object.values(name)[0]);
  const inLatex = /^%% *plainproblemname:(.*)/m.exec(latex) ?? /\\problemname\{(.*)\}/.exec(latex);
  return (given || inLatex?.[1] || '').trim();
}

/** Gives back the names and order of an exported problem. Testcases that were added since then come last. */
function asExported(
  byInput: Map<string, PackageTestcase>,
  exported: z.infer<typeof extrasSchema>['testcases'],
): PackageTestcase[] {
  const extras = new Map(exported.map(({ input, ...extra }) => [input, extra]));
  const testcases = [...new Set([...extras.keys(), ...byInput.keys()])].flatMap((input) => {
    const testcase = byInput.get(input);
    return testcase ? { ...testcase, ...extras.get(input) } : [];
  });
  const giveName = nameGiver(testcases.map(({ name }) => name));
  return testcases.map((testcase) => ({ ...testcase, name: giveName(testcase.name) }));
}

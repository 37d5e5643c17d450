// A zip in the 2025-09 problem package format, which is read back as the same problem.
import { Readable } from 'node:stream';
import { stringify } from 'yaml';
import { checkerArguments, flagsFor, partsOf, validatorArguments } from '../../solvers/words/flags.js';
import { writeZip, type ZipEntry } from '../files/zip.js';
import { EXTRAS_FILE, type Group, NO_SOLUTION, type PackageTestcase, type ProblemPackage } from './package.js';
import { programEntries } from './programs.js';

type Exported = ProblemPackage<ZipEntry>;

/** The format allows only these in the name of the folder, and gives the zip the same name. */
export function packageName(slug: string): string {
  return slug.replace(/[^a-z0-9]/g, '');
}

/** Every graded testcase has a group. */
export function writePackage(slug: string, problem: Exported): Readable {
  const { title, uuid, strict, flags, testcases } = problem;
  const entries = [
    yamlEntry('problem.yaml', {
      problem_format_version: '2025-09',
      type: ['scoring', 'submit-answer'],
      name: title,
      uuid,
    }),
    ...statementEntries(problem),
    ...programEntries(problem.programs, problem.recipes).map(({ name, text }) => textEntry(name, text)),
  ];
  if (testcases.some(({ sample }) => sample))
    entries.push(yamlEntry('data/sample/test_group.yaml', argumentsOf(flags)));

  const groups = [...Map.groupBy(testcases, ({ group }) => group).keys()].filter((group) => group !== undefined);
  const folders = new Map(groups.map((group, at) => [group, `group${numbered(at, groups)}`]));
  const total = groups.reduce((sum, { points }) => sum + Math.round(points), 0);
  entries.push(yamlEntry('data/secret/test_group.yaml', { max_score: total, ...argumentsOf(flags) }));
  for (const [{ points, rule }, folder] of folders) {
    const settings = { max_score: Math.round(points), score_aggregation: AGGREGATIONS[rule], ...argumentsOf(flags) };
    entries.push(yamlEntry(`data/secret/${folder}/test_group.yaml`, settings));
  }

  const names = testcases.map((testcase, at) => {
    const { name, group, keptForRounds, flags: own, share, variantOf, solvedBy } = testcase;
    // The format orders testcases by their file names.
    const path = `data/${group ? `secret/${folders.get(group)}` : 'sample'}/${numbered(at, testcases)}-${name.replace(/[^\w-]/g, '_')}`;
    entries.push(...testcaseEntries(path, testcase));
    if (own) entries.push(yamlEntry(`${path}.yaml`, argumentsOf(flagsFor(testcase, problem))));
    return {
      input: `${path}.in`,
      name: variantOf ? undefined : name,
      variantOf,
      share,
      solvedBy: solvedBy === '' ? NO_SOLUTION : solvedBy,
      keptForRounds: keptForRounds || undefined,
      flags: own,
    };
  });
  const groupExtras = [...folders].map(([{ name, points, rule }, folder]) => ({
    folder,
    name,
    // The format has only whole points, and without a checker its `min` is the same as `pass-fail`.
    points: Math.abs(points - Math.round(points)) < 1e-9 ? undefined : points,
    rule: rule === 'least' ? rule : undefined,
  }));
  const [, ...notForChecker] = partsOf(flags);
  entries.push(
    yamlEntry(EXTRAS_FILE, { strict, flags: notForChecker.flat().join(' '), groups: groupExtras, testcases: names }),
  );
  return writeZip(entries.map((entry) => ({ ...entry, name: `${packageName(slug)}/${entry.name}` })));
}

const AGGREGATIONS: Record<Group['rule'], string> = { all: 'pass-fail', least: 'min', sum: 'sum' };

function testcaseEntries(path: string, { input, answer }: PackageTestcase<ZipEntry>): ZipEntry[] {
  const entries = [{ ...input, name: `${path}.in` }];
  if (answer) entries.push({ ...answer, name: `${path}.ans` });
  return entries;
}

/** Attachments get names that the format allows, and the statement follows them. */
function statementEntries({ markdown, latex, attachments }: Exported): ZipEntry[] {
  const allowed = /^\w[\w.-]{0,199}$/;
  const taken = new Set(attachments.map(({ name }) => name));
  let text = markdown;
  const entries = attachments.map((file) => {
    let name = file.name;
    if (!allowed.test(name)) {
      name = name
        .normalize('NFD')
        .replace(/\p{M}/gu, '')
        .slice(-190)
        .replace(/[^\w.-]|^[.-]/g, '_');
      while (taken.has(name)) name = `_${name}`;
      taken.add(name);
      for (const spelling of [file.name, encodeURI(file.name), encodeURIComponent(file.name)])
        text = text.replaceAll(spelling, name);
    }
    const isFigure = /\.(?:png|jpe?g|gif|webp|svg|pdf)$/i.test(name) && (text || latex)?.includes(name);
    return { ...file, name: `${isFigure ? 'statement' : 'attachments'}/${name}` };
  });
  // Other judges show no PDF inside Markdown.
  const onlyPdf = /^!\[[^\]]*\]\(<?([^()<>]+\.pdf)>?\)\s*$/i.exec(text)?.[1];
  const pdf = entries.find(({ name }) => name === `statement/${onlyPdf}`);
  if (pdf) pdf.name = 'statement/problem.en.pdf';
  else if (latex && !text) entries.push(textEntry('statement/problem.en.tex', latex));
  else entries.push(textEntry('statement/problem.en.md', text.replace(/(?<=[^\n])$/, '\n')));
  return entries;
}

function argumentsOf(flags: string): object {
  const forValidator = validatorArguments(flags);
  return {
    output_validator_args: checkerArguments(flags),
    input_validator_args: forValidator.length > 0 ? forValidator : undefined,
  };
}

function numbered(at: number, among: unknown[]): string {
  return String(at + 1).padStart(String(among.length).length, '0');
}

function yamlEntry(name: string, value: object): ZipEntry {
  // Quoted as YAML 1.1 needs it, since to many tools a bare `No` is not a string.
  return textEntry(name, stringify(value, { version: '1.1' }));
}

function textEntry(name: string, text: string): ZipEntry {
  return { name, open: () => Readable.from([Buffer.from(text)]) };
}

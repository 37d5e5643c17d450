import { Readable } from 'node:stream';
import { stringify } from 'yaml';
import { writeZip, type ZipEntry } from '../files/zip.js';
import { EXTRAS_FILE, type ExportedProblem, type ExportedTestcase } from './package.js';

/** A zip in the 2025-09 problem package format, which `readPackage` reads back to the same problem. */
export function writePackage(problem: ExportedProblem): Readable {
  const { title, uuid, markdown, latex, strict, testcases } = problem;
  const entries = [
    yamlEntry('problem.yaml', {
      problem_format_version: '2025-09',
      type: ['scoring', 'submit-answer'],
      name: title,
      uuid,
    }),
    latex && !markdown ? textEntry('statement/problem.en.tex', latex) : textEntry('statement/problem.en.md', markdown),
    ...problem.attachments.map((file) => ({ name: `statement/${file.name}`, open: () => file.open() })),
    yamlEntry('data/sample/test_group.yaml', checkerArgs(problem.flags)),
  ];

  const graded = testcases.filter((testcase) => !testcase.sample);
  const folders = new Map<ExportedTestcase, string>();
  entries.push(yamlEntry('data/secret/test_group.yaml', groupSettings(graded, problem.flags)));
  for (const [at, group] of groupsOfEqualWorth(graded).entries()) {
    const folder = `data/secret/group${numbered(at, graded)}`;
    entries.push(yamlEntry(`${folder}/test_group.yaml`, groupSettings(group, problem.flags)));
    for (const testcase of group) folders.set(testcase, folder);
  }

  const names = testcases.map((testcase, at) => {
    // The format allows only ASCII in file names, and orders testcases by them.
    const stem = `${numbered(at, testcases)}-${testcase.name.replace(/[^\w-]/g, '_')}`;
    const path = `${folders.get(testcase) ?? 'data/sample'}/${stem}`;
    entries.push(
      { name: `${path}.in`, open: () => testcase.input() },
      { name: `${path}.ans`, open: () => testcase.answer() },
    );
    if (testcase.flags !== null) entries.push(yamlEntry(`${path}.yaml`, checkerArgs(testcase.flags)));
    return { input: `${path}.in`, name: testcase.name, keptForRounds: testcase.keptForRounds || undefined };
  });
  return writeZip([...entries, yamlEntry(EXTRAS_FILE, { strict, testcases: names })]);
}

/** The format gives points to groups only, and shares a group's points equally among its testcases. */
function groupsOfEqualWorth(testcases: ExportedTestcase[]): ExportedTestcase[][] {
  const groups: ExportedTestcase[][] = [];
  for (const testcase of testcases) {
    const last = groups.at(-1);
    if (last?.[0]?.points === testcase.points) last.push(testcase);
    else groups.push([testcase]);
  }
  return groups;
}

function groupSettings(testcases: ExportedTestcase[], flags: string): object {
  const total = testcases.reduce((sum, testcase) => sum + testcase.points, 0);
  return { max_score: total, score_aggregation: 'sum', ...checkerArgs(flags) };
}

function checkerArgs(flags: string): object {
  return { output_validator_args: flags.match(/\S+/g) ?? [] };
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

// ICPC packages (legacy, the 2023-07 draft and 2025-09), and what DOMjudge adds to them.
import { z } from 'zod';
import { LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import { readTestcases } from './icpc-testcases.js';
import { EXTRAS_FILE, type Group, type ProblemPackage, type Statement } from './package.js';
import { flagsSchema, listOf, type PackageFiles, pathsIn, readText, readYaml } from './package-files.js';
import { findIcpcPrograms, givesPoints } from './programs.js';
import { isEnglish, readStatement, refuseLong } from './statements.js';

const TYPES = /^(?:(?:pass-fail|scoring|multi-pass|interactive|submit-answer)(?:,? |$))*$/;
const texts = z.record(z.string(), z.string());
const metadataSchema = z.looseObject({
  problem_format_version: z.string().default('legacy'),
  type: flagsSchema
    .transform((words) => words.toLowerCase())
    .pipe(z.string().regex(TYPES))
    .default(''),
  name: z.union([z.string(), texts]).default(''),
  uuid: z.string().optional(),
  // The draft had a map here, such as `interactive: true`.
  validation: z
    .union([
      z.string(),
      texts.transform((map) =>
        Object.keys(map)
          .filter((key) => map[key] !== 'false')
          .join(' '),
      ),
    ])
    .default(''),
  validator_flags: flagsSchema.default(''),
  output_validator_flags: flagsSchema.default(''),
  grading: z.object({ objective: z.string().optional() }).optional(),
  scoring: z.object({ objective: z.string().optional() }).optional(),
  constants: z.record(z.string(), z.union([z.string().transform((value) => ({ value })), texts])).default({}),
});
type Metadata = z.infer<typeof metadataSchema>;

/** Keys of the formats that change nothing in a judge that runs no submissions. */
const OTHER_KEY =
  /^(?:version|credits|author|source|source_url|license|rights_owner|embargo_until|limits|keywords|languages|allow_file_writing)$/;
const STATEMENT =
  /^(?:(?:problem_)?statement\/)?(?:problem|statement)(?:\.([a-z]{2,3}(?:-\w+)?))?\.(?:md|tex|pdf|html|txt)$/i;
const CHECKER_FOLDER = /^output_validators?\//;
const CONSTANT = /\{\{(\w+)(?:\.(\w+))?\}\}|\\constant\{(\w+)(?:\.(\w+))?\}/g;
export const DOMJUDGE_FILE = 'domjudge-problem.ini';
/** The checkers that come with DOMjudge, as flags. */
const DOMJUDGE_CHECKERS = new Map([
  ['compare', ''],
  ['float', 'float_tolerance 1e-7'],
]);

export async function readIcpc(files: PackageFiles): Promise<ProblemPackage> {
  const metadata = (await readYaml(files, 'problem.yaml', metadataSchema, quoteTitles)) ?? metadataSchema.parse({});
  const ini = await readIni(files);
  refuseOtherKinds(metadata, ini);
  const unknown = Object.keys(metadata).filter(
    (key) => !Object.hasOwn(metadataSchema.shape, key) && !OTHER_KEY.test(key),
  );
  if (unknown.length > 0)
    files.notes.add(`problem.yaml has keys that are not known here and do nothing: ${listOf(unknown)}.`);
  if (pathsIn(files, /^include\//).length > 0) {
    files.notes.add('The package compiles include/ into each submission. Attach those files if students need them.');
  }

  const { programs, recipes } = await readPrograms(files, metadata);
  const hasChecker = programs.some(({ role }) => role === 'checker');
  const named = ini.get('special_compare') ?? 'compare';
  if (!hasChecker && (metadata.validation.includes('custom') || !DOMJUDGE_CHECKERS.has(named))) {
    const checker = DOMJUDGE_CHECKERS.has(named) ? 'a checker of its own' : `the checker "${named}"`;
    throw new Refusal(`This problem needs ${checker}, which is not in the package. Put it in output_validators/.`);
  }
  const given = metadata.validator_flags || metadata.output_validator_flags || ini.get('special_compare_args');
  const legacy = metadata.problem_format_version.startsWith('legacy');
  const data = await readTestcases(files, {
    flags: given || (!hasChecker && DOMJUDGE_CHECKERS.get(named)) || '',
    legacy,
    scoring: metadata.type.includes('scoring'),
    hasChecker,
    // DOMjudge takes a checker's score without `validation: custom score`.
    checkerScores: hasChecker && (!legacy || metadata.validation.includes('score') || givesPoints(programs)),
    hasValidator: programs.some(({ role }) => role === 'validator'),
    fillConstants: (text) => fillConstants(text, metadata, 'A settings file', LIMITS.settingsBytes),
  });
  const points = Number(ini.get('points'));
  if (points > 0 && !metadata.type.includes('scoring')) {
    const group: Group = { name: 'all', points, rule: 'all' };
    for (const testcase of data.testcases) if (!testcase.sample) testcase.group = group;
  }

  // Earlier exports kept every attachment beside the statement.
  const downloads = pathsIn(
    files,
    files.byPath.has(EXTRAS_FILE) ? /^(?:attachments|statement)\/(?!problem\.en\.(?:md|tex)$)/ : /^attachments\/[^.]/,
  );
  const { language, ...statement } = await readStatement(
    files,
    pathsIn(files, STATEMENT).map((path) => ({ path, language: STATEMENT.exec(path)?.[1] })),
    downloads,
    // The problem's page shows the samples by itself.
    (source) =>
      fillConstants(source, metadata, 'The statement', LIMITS.statementCharacters).replace(
        /\{\{(?:nextsample|remainingsamples)\}\}/g,
        '',
      ),
  );
  const title = titleOf(metadata, language) || ini.get('name') || titleIn(statement);
  return { title, uuid: metadata.uuid, ...statement, ...data, programs, recipes };
}

/** Real packages have lines such as `name: Steed 2: Cruise Control`, which YAML wants in quotation marks. */
function quoteTitles(yaml: string): string {
  return yaml.replace(/^(name|source|author): +([^\s"'[{#][^\n#]*)$/gm, (line, key: string, text: string) =>
    text.includes(': ') ? `${key}: ${JSON.stringify(text)}` : line,
  );
}

/** Lines of `key = value`, where the value may be quoted. */
async function readIni(files: PackageFiles): Promise<Map<string, string>> {
  const lines = (await readText(files, DOMJUDGE_FILE))?.matchAll(
    /^[ \t]*([\w-]+)[ \t]*=[ \t]*(?:'([^']*)'|"([^"]*)"|([^;\n]*))/gm,
  );
  const pairs = [...(lines ?? [])].map(
    ([, key = '', single, double, bare = '']) => [key.toLowerCase(), single ?? double ?? bare.trim()] as const,
  );
  return new Map(pairs.filter(([, value]) => value !== ''));
}

function refuseOtherKinds({ type, validation, grading, scoring }: Metadata, ini: Map<string, string>): void {
  const runsAlong = (ini.get('special_run') ?? 'run') !== 'run' ? 'interactive' : undefined;
  const dialogue = /interactive|multi-?pass/.exec(`${type} ${validation}`)?.[0] ?? runsAlong;
  if (dialogue) {
    throw new Refusal(`This problem is ${dialogue}, so it cannot be judged from one output file for each input.`);
  }
  if ((grading ?? scoring)?.objective === 'min') {
    throw new Refusal('In this problem the lowest score wins (objective: min), which cannot be turned into points.');
  }
}

async function readPrograms(
  files: PackageFiles,
  metadata: Metadata,
): Promise<Pick<ProblemPackage, 'programs' | 'recipes'>> {
  const wanted = [...files.byPath].filter(([path]) => metadata.validation !== 'default' || !CHECKER_FOLDER.test(path));
  const { programs, recipes, used, notes } = await findIcpcPrograms(new Map(wanted));
  for (const upload of used) files.used.add(upload);
  for (const note of notes) files.notes.add(note);
  for (const file of programs.flatMap((program) => program.files)) {
    file.text = fillConstants(file.text, metadata, file.name, LIMITS.programBytes);
  }
  return { programs, recipes };
}

/** A short text can name a long constant many times, so the length is checked as it grows. */
function fillConstants(text: string, { constants }: Metadata, what: string, limit: number): string {
  let length = text.length;
  return text.replace(CONSTANT, (whole, name?: string, variant?: string, texName?: string, texVariant?: string) => {
    const variants: Record<string, unknown> | undefined = constants[name ?? texName ?? ''];
    const value = variants?.[variant ?? texVariant ?? 'value'];
    if (typeof value !== 'string') return whole;
    length += value.length - whole.length;
    refuseLong(length, `${what}, with its constants filled in,`, limit);
    return value;
  });
}

function titleOf({ name }: Metadata, language: string | undefined): string {
  if (typeof name === 'string') return name;
  const codes = Object.keys(name);
  return name[codes.find((code) => code === language) ?? codes.find(isEnglish) ?? codes[0] ?? ''] ?? '';
}

function titleIn({ latex = '', markdown }: Statement): string {
  const inLatex = /^%% *plainproblemname:(.*)/m.exec(latex) ?? /\\problemname\{(.*)\}/.exec(latex);
  const [, title = ''] = inLatex ?? /^# (.*)/.exec(markdown) ?? [];
  return title.replace(/\\(?=[&%#_$])/g, '');
}

export const MIB = 1024 * 1024;

/** Every limit that a user can run into. docs/limits.md lists the same. */
export const LIMITS = {
  /** One input or output, pasted or uploaded. */
  fileBytes: 32 * MIB,
  /** One request, and all its zips when unpacked. */
  requestBytes: 256 * MIB,
  requestFiles: 1000,
  /** The zips of one import, with each link counted as the files that it leads to. */
  packages: 200,
  packageFiles: 20_000,
  packageBytes: 1024 * MIB,
  packageTestcases: 2000,
  /** One YAML, XML or ini file of a package. */
  settingsBytes: 256 * 1024,
  /** To read the settings and statements of one import, and to convert one LaTeX or HTML statement. */
  packageSeconds: { all: 120, statement: 10 },
  statementCharacters: 200_000,
  rosterBytes: 4 * MIB,
  /** Rows times columns, over all sheets of a roster in .xlsx. */
  workbookCells: 2_000_000,
  /** Of one participant in one round. */
  openQuestions: 10,
  /** Any other form field, and the files of one source together. */
  textBytes: MIB,
  /** A form without files. The round's form sends one for each ticked testcase. */
  formFields: 50_000,
  sourceFiles: 100,
  /** An upload that sends nothing for this long is dropped. */
  stallSeconds: 30,
  /** What one account may be uploading at once, which bounds the disk that it can hold. */
  uploadingBytes: 1024 * MIB,
  submissionsPerMinute: 30,
  /** After this many wrong outputs on one graded testcase, it takes one a minute. */
  wrongOutputsBeforeSlowing: 10,
  /** Compressed outputs of one account: so much for practice, and as much again for each round. */
  quotaBytes: 128 * MIB,
  generatedCases: 50_000,
  personalCases: { min: 200, max: 1000 },
  /** The source files of one of a problem's own programs. */
  programBytes: 4 * MIB,
  programFiles: 100,
  /** Of one problem. */
  programs: 50,
  picturesPerMinute: 120,
  /** Processor time for one run. */
  programSeconds: { checker: 10, visualiser: 10, validator: 20, generator: 20, solution: 60, wrong: 5, compiler: 120 },
  programMemoryBytes: 2048 * MIB,
  programProcesses: 64,
  programScratchBytes: 64 * MIB,
  labCasesPerMinute: 30,
  /** For one account and address together. */
  failedLoginsBeforeSlowing: 10,
  /** For one address, which a whole class may share. */
  registrationsPerMinute: 1000,
} as const;

export function inMiB(bytes: number): string {
  return `${bytes / MIB} MiB`;
}

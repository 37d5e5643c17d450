export const MIB = 1024 * 1024;

/** Every limit that a user can run into. docs/limits.md lists the same. */
export const LIMITS = {
  /** One input or output, pasted or uploaded. */
  fileBytes: 32 * MIB,
  /** One request, and all its zips when unpacked. */
  requestBytes: 256 * MIB,
  requestFiles: 1000,
  /** Any other form field, a source file, a roster. */
  textBytes: MIB,
  submissionsPerMinute: 30,
  /** After this many wrong outputs on one graded testcase, it takes one a minute. */
  wrongOutputsBeforeSlowing: 10,
  /** Compressed outputs of one account: so much for practice, and as much again for each round. */
  quotaBytes: 128 * MIB,
  labCasesPerMinute: 30,
  /** For one account and address together. */
  failedLoginsPerMinute: 10,
  /** For one address, which a whole class may share. */
  registrationsPerMinute: 1000,
} as const;

export function inMiB(bytes: number): string {
  return `${bytes / MIB} MiB`;
}

import type { Readable } from 'node:stream';
import type { TestcaseFiles } from '../files/pair-testcases.js';
import type { Skipped, Upload } from '../files/upload.js';
import type { ZipEntry } from '../files/zip.js';

export interface PackageTestcase extends TestcaseFiles {
  /** Only in a package that scores. */
  points?: number;
  /** Only where they differ from the problem's. */
  flags?: string;
  keptForRounds?: boolean;
}

/** What an ICPC problem package says. Every testcase has its answer file, and all flags are valid. */
export interface ProblemPackage {
  title: string;
  uuid?: string;
  markdown?: string;
  latex?: string;
  /** The statement's images and PDFs, by base name. */
  attachments: Upload[];
  flags: string;
  strict: boolean;
  testcases: PackageTestcase[];
  skipped: Skipped[];
}

export interface ExportedTestcase {
  name: string;
  sample: boolean;
  points: number;
  /** Null for the problem's own. */
  flags: string | null;
  keptForRounds?: boolean;
  input(): Readable;
  answer(): Readable;
}

export interface ExportedProblem {
  title: string;
  uuid: string;
  markdown: string;
  /** Stands in for the Markdown until the admin has written that. */
  latex?: string;
  flags: string;
  strict: boolean;
  attachments: ZipEntry[];
  testcases: ExportedTestcase[];
}

/**
 * Holds what the format has no key for: `strict`, and in `testcases` the name of each input, in order,
 * and whether it is kept for rounds.
 * The format has other judges ignore a file whose name starts with a period.
 */
export const EXTRAS_FILE = '.outjudge.yaml';

// One description of a problem, which the reader of each format fills and the writer takes.
import type { Program } from '../../solvers/programs/program.js';
import type { Upload } from '../files/upload.js';
import type { PackageRecipe } from './programs.js';

export const RULES = ['all', 'least', 'sum'] as const;

/** Testcases that have one sum of points between them. Its members all point at the same object. */
export interface Group {
  /** With no name, the members stand alone, each with an equal share. */
  name?: string;
  points: number;
  rule: (typeof RULES)[number];
}

export interface PackageTestcase<File = Upload> {
  name: string;
  input: File;
  answer?: File;
  sample: boolean;
  /** Only in a package that scores. */
  group?: Group;
  /** Only the parts that differ from the problem's. */
  flags?: string;
  keptForRounds?: boolean;
  /** What it has of its group's points. Without this, the members have equal shares. */
  share?: number;
  /** The name of the personal testcase that deals this input. */
  variantOf?: string;
  /** Set where the answer is not the admin's own file, as `solvedBy` of a version is. */
  solvedBy?: string;
}

export interface Statement<File = Upload> {
  markdown: string;
  /** The source, when the Markdown was converted from LaTeX. */
  latex?: string;
  /** What the statement shows, and what students may download. Their names have no folders. */
  attachments: File[];
}

export interface ProblemPackage<File = Upload> extends Statement<File> {
  title: string;
  uuid?: string;
  flags: string;
  strict: boolean;
  testcases: PackageTestcase<File>[];
  programs: Program[];
  recipes: PackageRecipe[];
}

/** One package of an upload. `folder` is its folder's name, or the zip's where it has none. */
export type Reading<File = Upload> = { folder: string } & (
  | { problem: ProblemPackage<File>; notes: string[] }
  | { faults: string[] }
);

/** The same reading with each of its files in another form. */
export function withFiles<From, To>(reading: Reading<From>, convert: (file: From) => To): Reading<To> {
  if ('faults' in reading) return reading;
  const { attachments, testcases, ...rest } = reading.problem;
  const problem = {
    ...rest,
    attachments: attachments.map(convert),
    testcases: testcases.map((one) => ({
      ...one,
      input: convert(one.input),
      answer: one.answer && convert(one.answer),
    })),
  };
  return { ...reading, problem };
}

/**
 * Holds what the ICPC format has no key for: the testcases' names and order, the groups' names and the like.
 * The format has other judges ignore a file whose name starts with a period.
 */
export const EXTRAS_FILE = '.outjudge.yaml';
/** Stands there for an empty `solvedBy`, since an empty value is read as a missing one. */
export const NO_SOLUTION = 'nothing';

import { readdirSync, readFileSync } from 'node:fs';
import type { Recipe } from '../../solvers/solver.js';
import { uploadOf } from '../files/upload.js';
import type { Judge } from '../judge.js';
import { packagePath } from '../package-root.js';
import { allProblems } from '../problems/problems.js';
import { derivedSecret } from '../settings.js';
import { type Candidate, generateContent, prepareFiles } from '../testcases/prepare.js';
import { addProblem } from './problems.js';

interface Generator extends Recipe {
  name: string;
  points: number;
  personal: boolean;
}

async function install(judge: Judge, slug: string): Promise<void> {
  const { parse } = await import('yaml');
  const read = (...parts: string[]): Buffer => readFileSync(packagePath('problems', slug, ...parts));
  const { name: title, uuid } = parse(read('problem.yaml').toString()) as { name: string; uuid: string };
  const generators = parse(read('generators', 'testcases.yaml').toString()) as Generator[];
  const problem = {
    slug,
    solver: slug,
    title,
    uuid,
    statement: read('statement', 'problem.en.md').toString(),
    flags: '',
  };

  const sampleFiles = readdirSync(packagePath('problems', slug, 'data', 'sample')).map((file) => ({
    name: file.replace(/\.in$/, ''),
    input: uploadOf(file, read('data', 'sample', file)),
    sample: true,
  }));
  const samples = await prepareFiles(judge, problem, sampleFiles, { use: 'sample', points: 0 });
  const graded = await judge.pool.map(generators, async ({ name, points, personal, ...recipe }): Promise<Candidate> => {
    const content = await generateContent(judge, problem, {
      recipe,
      personal,
      seed: derivedSecret(judge, 'built-in', slug, name),
    });
    return { name, use: 'practice', points, ...content };
  });
  judge.db.transaction(() => addProblem(judge, { ...problem, published: 1 }, [...samples, ...graded]));
}

export function builtInSlugs(): string[] {
  return readdirSync(packagePath('problems'))
    .filter((slug) => !slug.startsWith('.'))
    .sort();
}

/** Loads the problems in problems/ that the database lacks. One that it has is the admin's, and is left alone. */
export async function installBuiltInProblems(judge: Judge): Promise<void> {
  const installed = allProblems(judge).map(({ slug }) => slug);
  for (const slug of builtInSlugs()) if (!installed.includes(slug)) await install(judge, slug);
}

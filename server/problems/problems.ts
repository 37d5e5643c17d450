import { randomUUID } from 'node:crypto';
import type { Packed } from '../../solvers/packed.js';
import type { Store } from '../judge.js';
import { notFound, Refusal } from '../refusal.js';
import { storeBlob } from '../storage/blobs.js';
import type { Flag } from '../storage/database.js';

export interface Problem {
  id: number;
  slug: string;
  uuid: string;
  solver: string;
  title: string;
  statement: string;
  latex: string;
  published: Flag;
  /** Hidden, and left out of the admins' lists too. Publishing it brings it back. */
  archived: Flag;
  strict: Flag;
  flags: string;
  lab: 'limited' | 'unlimited' | 'off';
}

export interface Attachment {
  name: string;
  blobId: number;
}

export type NewProblem = Pick<Problem, 'slug' | 'solver' | 'title' | 'statement'> & Partial<Problem>;

export function allProblems(store: Store): Problem[] {
  return store.db.cached(['problems'], 'problems', () => store.db.all('SELECT * FROM problems ORDER BY id'));
}

export function problemBySlug(store: Store, slug: string): Problem {
  const problem = allProblems(store).find((candidate) => candidate.slug === slug);
  if (!problem) throw notFound('problem');
  return problem;
}

export function problemById(store: Store, id: number): Problem {
  const byId = () => new Map(allProblems(store).map((one) => [one.id, one]));
  const problem = store.db.cached(['problems'], 'problems by id', byId).get(id);
  if (!problem) throw notFound('problem');
  return problem;
}

/** The nearest valid short name; empty when the text has no Latin letter or digit. */
export function nearestSlug(text: string): string {
  const plain = text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  return (plain.match(/[a-z0-9][\w-]*/g) ?? []).join('-').slice(0, 40);
}

export function checkNewSlug(store: Store, slug: string, field = 'slug'): void {
  if (!slug || slug !== nearestSlug(slug)) {
    const allowed = 'up to 40 lower-case letters, digits, hyphens and underscores';
    throw new Refusal(`A short name has ${allowed}, such as "two-sum".`, { field });
  }
  if (store.db.get('SELECT 1 FROM problems WHERE slug = ?', slug)) {
    throw new Refusal(`There is already a problem with the short name "${slug}".`, { status: 409, field });
  }
}

export function insertProblem(store: Store, problem: NewProblem): Problem {
  checkNewSlug(store, problem.slug);
  const id = store.db.run(
    `INSERT INTO problems (slug, uuid, solver, title, statement, latex, published, strict, flags)
     VALUES (@slug, @uuid, @solver, @title, @statement, @latex, @published, @strict, @flags)`,
    { latex: '', published: 0, strict: 0, flags: '', ...problem, uuid: problem.uuid ?? randomUUID() },
  );
  return problemById(store, id);
}

export function updateProblem(store: Store, problem: Problem): void {
  store.db.run(
    `UPDATE problems SET solver = @solver, title = @title, statement = @statement, published = @published,
     archived = @archived AND NOT @published, strict = @strict, flags = @flags, lab = @lab WHERE id = @id`,
    problem,
  );
}

/** Its testcases, sheets and all else that hangs under it go with it. */
export function removeProblem(store: Store, { id }: Problem): void {
  store.db.run('DELETE FROM attachments WHERE problemId = ?', id);
  store.db.run('DELETE FROM problems WHERE id = ?', id);
}

export function attachmentsOf(store: Store, problem: Problem): Attachment[] {
  return store.db.cached(['attachments'], `attachments ${problem.id}`, () =>
    store.db.all('SELECT name, blobId FROM attachments WHERE problemId = ? ORDER BY name', problem.id),
  );
}

export function storeAttachment(store: Store, problem: Problem, name: string, file: Packed): void {
  store.db.run('REPLACE INTO attachments VALUES (?, ?, ?)', problem.id, name, storeBlob(store.db, file));
}

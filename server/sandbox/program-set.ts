// All the programs of a problem as one unchanging value.
// Its name is the problem's `solver`, so new programs are a new solver.
import { gunzipSync, gzipSync } from 'node:zlib';
import { sha256 } from '../../solvers/packed.js';
import { type Program, ROLES } from '../../solvers/programs/program.js';

export interface ProgramSet {
  solver: string;
  /** The programs as gzipped JSON. */
  packed: Uint8Array;
}

const PREFIX = 'programs-';

export function namesPrograms(solver: string): boolean {
  return solver.startsWith(PREFIX);
}

/** Equal programs give an equal name, in whatever order they come. */
export function packPrograms(programs: Program[]): ProgramSet {
  const json = JSON.stringify(
    programs
      .map(({ role, name, files, convention, sentence }) => ({ role, name, files, convention, sentence }))
      .sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role) || (a.name < b.name ? -1 : 1)),
  );
  return { solver: `${PREFIX}${sha256(json)}`, packed: gzipSync(json, { level: 1 }) };
}

export function unpackPrograms({ packed }: ProgramSet): Program[] {
  return JSON.parse(gunzipSync(packed).toString());
}

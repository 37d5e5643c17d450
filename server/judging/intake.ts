// Works out which of the files in a request is the output for which testcase.
import { matchOutputFiles } from '../files/match-outputs.js';
import type { Skipped, Upload } from '../files/upload.js';
import { Refusal } from '../refusal.js';
import type { Sheet, Terms } from '../sheets/sheets.js';

export interface Delivery {
  /** Zips are already unpacked. */
  files: Upload[];
  pasted?: Upload;
  /** The testcase that was picked on the form, for a paste or a single file. */
  testcase?: string;
  source?: Upload[];
  /** Made for each showing of the form. */
  nonce?: string;
  arrivedAt: number;
}

export interface Match {
  terms: Terms;
  output: Upload;
}

/** A file that was not judged. One that is `refused` was meant as an output, and its reason names it. */
export interface LeftOut extends Skipped {
  refused?: true;
}

export function refusedFile(name: string, reason: string): LeftOut {
  return { name, reason, refused: true };
}

const NAMES_SHOWN = 12;

/** For a request of which no output is left to judge. */
export function allRefused(skipped: LeftOut[], retryAfterSeconds?: number): Refusal {
  const causes = skipped.flatMap(({ refused, reason }) => (refused ? reason : []));
  const options = { status: retryAfterSeconds ? 429 : 422, field: 'outputs', retryAfterSeconds };
  if (causes.length === 1) return new Refusal(`${causes[0]} Nothing was recorded.`, options);
  return new Refusal('Nothing was recorded. Mend these files and send them again.', { ...options, causes });
}

function namesThatWork({ testcases }: Sheet): string {
  const names = testcases.slice(0, NAMES_SHOWN).map(({ name }) => `${name}.out`);
  return `Names that work: ${names.join(', ')}${testcases.length > NAMES_SHOWN ? ', …' : '.'}`;
}

function pickedTestcase(sheet: Sheet, name: string | undefined): Terms | undefined {
  if (!name) return undefined;
  const terms = sheet.testcases.find((candidate) => candidate.name === name);
  if (!terms) throw new Refusal(`There is no testcase named "${name}".`, { status: 422, field: 'testcase' });
  return terms;
}

export function matchDelivery(
  sheet: Sheet,
  { files, pasted, testcase }: Delivery,
): { matches: Match[]; skipped: LeftOut[] } {
  const picked = pickedTestcase(sheet, testcase);
  const [first, second] = pasted ? [pasted, ...files] : files;
  if (!first)
    throw new Refusal('The form was empty. Choose your output files, or paste an output.', { field: 'outputs' });
  if (picked && !second) return { matches: [{ terms: picked, output: first }], skipped: [] };

  const named = matchOutputFiles(
    files,
    sheet.testcases.map(({ name }) => name),
  );
  const outputs = new Map(named.matches.map((match) => [match.testcase, match.output]));
  const refused = [
    ...named.faults.map((fault) => refusedFile('', fault)),
    ...named.unmatched.map((name) => refusedFile(name, `${name} matches no testcase. ${namesThatWork(sheet)}`)),
  ];
  if (pasted) {
    const target = picked ?? (sheet.testcases.length === 1 ? sheet.testcases[0] : undefined);
    if (!target) throw new Refusal('Choose the testcase that the pasted output is for.', { field: 'testcase' });
    const twice = `There are two outputs for "${target.name}": a file and the pasted text.`;
    if (outputs.has(target.name)) throw allRefused([refusedFile(pasted.name, twice)]);
    outputs.set(target.name, pasted);
  }
  if (outputs.size === 0 && refused.length > 0) throw allRefused(refused);
  if (outputs.size === 0) {
    const reasons = named.skipped.slice(0, NAMES_SHOWN).map(({ name, reason }) => `${name}: ${reason}`);
    throw new Refusal(`None of these files is an output. ${namesThatWork(sheet)}`, {
      status: 422,
      field: 'outputs',
      causes: reasons,
    });
  }
  const matches = sheet.testcases.flatMap((terms) => {
    const output = outputs.get(terms.name);
    return output ? { terms, output } : [];
  });
  return { matches, skipped: [...refused, ...named.skipped] };
}

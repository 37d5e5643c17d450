// What Canvas's importer (lib/gradebook_importer.rb) makes of a column's title.
import type { Round } from '../rounds/rounds.js';

/** Canvas drops any column that holds one of these, as being a total. */
const TOTAL = /(Current|Final|Override) (?=Score|Points|Grade|Status)/g;
/** Canvas takes this for the id of an assignment, and would write over that one's grades. */
const ID_AT_END = /\((\d+)\)$/;
/** Canvas reads the first as a number, and takes the grades of the others from a column about the student. */
const MISTAKEN =
  /^(?:-?[\d.,]+%?|Student|LastName|FirstName|ID|SIS (?:User|Login) ID|Section|Integration ID|Root Account)$/;

/**
 * By round id: titles that Canvas keeps as they are. It would give two columns with one title the same grades, so the
 * later round gets its id. Pass all of a course's rounds, so that a round has the same title in every file.
 */
export function canvasTitles(rounds: Round[]): Map<number, string> {
  const titles = new Map<number, string>();
  const taken = new Set<string>();
  for (const round of rounds.toSorted((first, second) => first.id - second.id)) {
    let title = round.title
      .replace(/\s+/g, ' ')
      .replace(TOTAL, '$1-')
      .replace(ID_AT_END, '[$1]')
      .replace(MISTAKEN, 'Round $&');
    while (taken.has(title)) title += ` #${round.id}`;
    taken.add(title);
    titles.set(round.id, title);
  }
  return titles;
}

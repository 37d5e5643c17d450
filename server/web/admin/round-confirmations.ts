// What is asked before a change to a round that cannot be undone.
import type { Request } from 'express';
import { counted } from '../../../solvers/wording.js';
import { gradedByHand } from '../../grades/gradebook.js';
import type { Store } from '../../judge.js';
import type { Announcement, Round } from '../../rounds/rounds.js';
import { formatTime } from '../../rounds/time.js';
import { openingsOf } from '../../workflows/open-for-practice.js';
import { askFirst } from '../ask-first.js';
import { stillWorking } from './round-page.js';

export function askBeforeDeleting(store: Store, req: Request, round: Round): void {
  const grades = gradedByHand(store, round).size;
  askFirst(req, {
    question: `Delete the round “${round.title}”?`,
    consequences: [
      ...(grades > 0 ? [`You will lose the ${counted(grades, 'grade')} that you have given in it by hand.`] : []),
      'Its settings, extensions and announcements are deleted. Its problems stay.',
    ],
    button: 'Delete the round',
  });
}

export function askBeforeRevealing(store: Store, req: Request, round: Round): void {
  const { names, more } = stillWorking(store, round);
  if (names.length === 0) return;
  askFirst(req, {
    question: 'Reveal the board before everyone has finished?',
    consequences: [
      `The round closes on ${formatTime(round.closesAt, round.timeZone)}.`,
      `These still have time: ${names.join(', ')}${more > 0 ? ` and ${more} more` : ''}.`,
      'They will see every result that the freeze has hidden.',
    ],
    button: 'Reveal the board',
  });
}

export function askBeforeOpening(store: Store, req: Request, round: Round): void {
  const openings = openingsOf(store, round).map(({ problem, kept }) => {
    const names = kept.map(({ name }) => name).join(', ');
    return `${problem.title} will be published${names ? `, with these testcases that were kept for rounds: ${names}` : ''}.`;
  });
  askFirst(req, {
    question: `Open the problems of “${round.title}” for practice?`,
    consequences: [...openings, "Anyone with an account can then get their inputs. The round's grades do not change."],
    button: 'Open for practice',
  });
}

export function askBeforeWithdrawing(req: Request, { text }: Announcement): void {
  askFirst(req, {
    question: 'Withdraw this announcement?',
    consequences: [`“${text}” goes from the participants' pages. They are not told that it has gone.`],
    button: 'Withdraw it',
  });
}

// Names the mistakes behind a wrong output. Every wrong program is run on a sample of the cases, easiest first, and
// is dropped at the first answer that it would not give. Nearly all fall at once, on a case that takes microseconds.
import type { Findings } from '../findings.js';
import type { Attempt, WrongAnswer } from '../solver.js';
import type { Catalogue, Suspect, Suspects } from './catalogue.js';
import { faultOf, isCut, type Reply, readReplies } from './replies.js';

/** How many replies of each kind are tried at least. "There is no way" is matched by chance far more often than a way. */
const SAMPLE = { wrongWays: 10, givenUp: 20, right: 20 };
/** Where one kind of reply is rare, a match on it proves little, so this many divided by their number are tried of the others. */
const THOROUGH_SAMPLE = 256;
/** With fewer wrong cases than this, a mistake may fit by chance. */
const FIRM_WRONG_CASES = 8;
/** Among hundreds of pairs, one would fit an output with fewer ways in it than this by chance. */
const WAYS_FOR_PAIRS = 8;
/** One case is too little for a pair, or for an output of which only the start is there. */
const WRONG_CASES_FOR_A_GUESS = 2;
const MAX_SEARCHES = 3000;
const HOW_TO_FIND_A_CRASH =
  'To find the case on which your program crashes or hangs, flush its output after each answer, or let submit.mjs run it.';

/** Says whether a program could have given every reply of a sample. */
type Trial<Case, Answer> = (gives: (oneCase: Case, answer: Answer) => boolean) => boolean;

export function diagnose<Case, Answer>(
  catalogue: Catalogue<Case, Answer>,
  suspects: Suspects<Case, Answer>,
  attempt: Attempt,
  firstWrong: WrongAnswer,
): Findings {
  const { replies, broken } = readReplies(catalogue, attempt, firstWrong);
  const wrong = replies.filter((reply) => reply.wrong);
  const findings: Findings = { mistakes: [] };
  if (isCut(broken)) findings.crashAdvice = `${HOW_TO_FIND_A_CRASH} ${catalogue.output.usualCrash}`;
  if (wrong.length === 0) return findings;
  const first = wrong.find(({ expected }) => expected.number === firstWrong.case);
  const smallest = wrong.find(({ input }) => input.length <= (first?.input.length ?? Infinity))!;
  if (smallest !== first) findings.smallest = faultOf(catalogue, attempt, smallest);
  if (isCut(broken)) findings.cut = { case: broken.case!, message: broken.message };
  const mayGuess = wrong.length >= WRONG_CASES_FOR_A_GUESS;
  if (broken && !(isCut(broken) && mayGuess)) return findings;

  const explains = trialOn(catalogue, sampleOf(replies));
  const fitting = (all: Suspect<Case, Answer>[]): string[][] => {
    const left = survivors(all, explains);
    // Mistakes that the sample cannot tell apart are tried on more cases.
    const last = left.length > 1 ? survivors(left, trialOn(catalogue, spread(replies, THOROUGH_SAMPLE))) : left;
    return last.map(({ ids }) => ids);
  };

  findings.mistakes = fitting(suspects.singles()).flat();
  const ways = replies.filter(({ givesUp }) => !givesUp).length;
  if (findings.mistakes.length === 0 && mayGuess && ways >= WAYS_FOR_PAIRS) {
    // When several pairs fit, only a mistake that is in all of them is certain.
    const pairs = fitting(suspects.pairs());
    findings.mistakes = pairs[0]?.filter((id) => pairs.every((pair) => pair.includes(id))) ?? [];
    if (findings.mistakes.length > 0) findings.together = true;
  }
  if (findings.mistakes.length === 0) {
    const narrowest = catalogue.entries.findLast(({ resembles }) => resembles && explains(resembles));
    if (narrowest) findings.mistakes = [narrowest.id];
  }
  if (findings.mistakes.length > 0 && wrong.length < FIRM_WRONG_CASES) findings.tentative = true;
  return findings;
}

function survivors<Case, Answer>(
  suspects: Suspect<Case, Answer>[],
  explains: Trial<Case, Answer>,
): Suspect<Case, Answer>[] {
  return suspects.filter(({ programs }) => programs.some(({ gives }) => explains(gives)));
}

/** The wrong replies come first, since they rule out the most programs. */
function sampleOf<Answer>(replies: Reply<Answer>[]): Reply<Answer>[] {
  const wrongWays = replies.filter(({ wrong, givesUp }) => wrong && !givesUp);
  const givenUp = replies.filter(({ wrong, givesUp }) => wrong && givesUp);
  const right = replies.filter(({ wrong, givesUp }) => !wrong && !givesUp);
  const atLeast = (usual: number, others: number): number => Math.max(usual, THOROUGH_SAMPLE / Math.max(others, 1));
  return [
    ...[
      ...spread(wrongWays, SAMPLE.wrongWays),
      ...spread(givenUp, atLeast(SAMPLE.givenUp, wrongWays.length + right.length)),
    ].sort((a, b) => a.effort - b.effort),
    ...spread(right, atLeast(SAMPLE.right, wrongWays.length + givenUp.length)),
  ];
}

/** About `count` items, with ever wider gaps: most are from the start, where cases are easy, and a few from far on. */
function spread<Item>(items: Item[], count: number): Item[] {
  const taken = Math.min(Math.ceil(count), items.length);
  return Array.from({ length: taken }, (_, at) => items[at + Math.floor((items.length - taken) * (at / taken) ** 3)]!);
}

/** Once its searches are used up, a trial says no. */
function trialOn<Case, Answer>(
  { input: format }: Catalogue<Case, Answer>,
  sample: Reply<Answer>[],
): Trial<Case, Answer> {
  const witnesses = sample.map(({ input, answer }) => ({ input, answer, read: undefined as Case | undefined }));
  let searchesLeft = MAX_SEARCHES;
  return (gives) => {
    const refuting = witnesses.findIndex((witness) => {
      witness.read ??= format.readFirst(witness.input);
      return searchesLeft-- <= 0 || !gives(witness.read, witness.answer);
    });
    // A case that has ruled out one program is likely to rule out its other forms, so it moves to second place.
    if (refuting > 1) witnesses.splice(1, 0, ...witnesses.splice(refuting, 1));
    return refuting < 0;
  };
}

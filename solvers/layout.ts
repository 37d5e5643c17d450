import { CARRIAGE_RETURN, codeAt, countLineBreaks, LINE_FEED, quote, Scanner, SPACE, sameWord } from './scanner.js';

export interface LayoutDifference {
  line: number;
  message: string;
}

/**
 * The first place where a right output is laid out otherwise than the expected one. The two have equally many words.
 * Line ends, trailing spaces and the final newline never count.
 */
export function findLayoutDifference(expectedText: string, outputText: string): LayoutDifference | undefined {
  const expected = new Scanner(expectedText);
  const output = new Scanner(outputText);
  for (;;) {
    skipSameWords(expected, output);
    const atStart = output.position === 0;
    const gapStart = output.position;
    const wantedGap = takeGap(expected);
    const gap = takeGap(output);
    const word = output.peekWord();
    if (word === '') {
      if (countLineBreaks(gap, 0, gap.length) <= 1) return undefined;
      return { line: output.line(gapStart) + 1, message: 'There should be no blank line after the last case.' };
    }
    const wantedWord = expected.takeWord();
    const message =
      (gap === wantedGap ? undefined : describeGap(wantedGap, gap, word, atStart)) ??
      (word !== wantedWord && sameWord(word, wantedWord)
        ? `${quote(word)} should be written ${quote(wantedWord)}.`
        : undefined);
    if (message) return { line: output.line(), message };
    output.position += word.length;
  }
}

/** Whether an output is the expected one but for its line ends and the spaces before them. */
export function isSameText(expectedText: string, outputText: string): boolean {
  if (expectedText === outputText) return true;
  const expected = new Scanner(expectedText);
  const output = new Scanner(outputText);
  skipSameWords(expected, output);
  return !expected.skipSpace() && /^ *\r?\n$/.test(outputText.slice(output.position));
}

/**
 * Moves both past the words that agree character for character, spaces and CR before LF aside.
 * Both stay at a word's end.
 */
function skipSameWords(expected: Scanner, output: Scanner): void {
  const [wantedText, text] = [expected.text, output.text];
  let inWord = false;
  for (let wantedAt = expected.position, at = output.position; wantedAt < wantedText.length; wantedAt++, at++) {
    const wanted = wantedText.charCodeAt(wantedAt);
    const isGap = wanted === SPACE || wanted === LINE_FEED;
    const wordEnd = at;
    if (wanted === LINE_FEED) {
      while (codeAt(text, at) === SPACE) at++;
      if (codeAt(text, at) === CARRIAGE_RETURN) at++;
    }
    if (codeAt(text, at) !== wanted) return;
    if (isGap && inWord) {
      expected.position = wantedAt;
      output.position = wordEnd;
    }
    inWord = !isGap;
  }
}

function takeGap(scanner: Scanner): string {
  const start = scanner.position;
  scanner.skipSpace();
  return scanner.text.slice(start, scanner.position);
}

function describeGap(wantedGap: string, gap: string, nextWord: string, atStart: boolean): string | undefined {
  const wantedBreaks = countLineBreaks(wantedGap, 0, wantedGap.length);
  const breaks = countLineBreaks(gap, 0, gap.length);
  const wantedSpaces = afterLastBreak(wantedGap);
  if (breaks === wantedBreaks && afterLastBreak(gap) === wantedSpaces) return undefined;
  const word = quote(nextWord);
  if (breaks !== wantedBreaks) {
    if (wantedBreaks === 0 && !atStart) return `${word} should stay on the line before.`;
    if (wantedBreaks <= 1) {
      return breaks === 0 ? `${word} should start a new line.` : `There should be no blank line before ${word}.`;
    }
    return `There should be one blank line before ${word}.`;
  }
  return `There should be ${['no space', 'one plain space', 'two plain spaces'][wantedSpaces.length]} before ${word}.`;
}

function afterLastBreak(gap: string): string {
  return gap.slice(Math.max(gap.lastIndexOf('\n'), gap.lastIndexOf('\r')) + 1);
}

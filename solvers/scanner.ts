import { InputError } from './solver.js';

const TAB = 9;
export const LINE_FEED = 10;
export const CARRIAGE_RETURN = 13;
export const SPACE = 32;
const NO_BREAK_SPACE = 0xa0;
export const DIGIT_ZERO = 48;
/** What `codeAt` gives past the end of the text. */
const END_OF_TEXT = -1;

const QUOTE_LENGTH = 40;
const SHORT_WORD = 16;
const WORD_END = /\s/g;
const LINE_END = /[\r\n]/g;

/** Reading past the end of a string makes V8 give up its fastest code, so nothing here does. */
export function codeAt(text: string, position: number): number {
  return position < text.length ? text.charCodeAt(position) : END_OF_TEXT;
}

export function isSpace(code: number): boolean {
  if (code <= SPACE) return code === SPACE || (code >= TAB && code <= CARRIAGE_RETURN);
  return code === NO_BREAK_SPACE || (code > NO_BREAK_SPACE && /\s/.test(String.fromCharCode(code)));
}

export function endsLine(code: number): boolean {
  return code === LINE_FEED || code === CARRIAGE_RETURN || code === END_OF_TEXT;
}

export function endsWord(code: number): boolean {
  return isSpace(code) || code === END_OF_TEXT;
}

/** The line breaks in a stretch of text. LF, CRLF and a lone CR are one each. */
export function countLineBreaks(text: string, start: number, end: number): number {
  let breaks = 0;
  for (let position = start; position < end; position++) {
    const code = text.charCodeAt(position);
    if (code === LINE_FEED || (code === CARRIAGE_RETURN && codeAt(text, position + 1) !== LINE_FEED)) breaks++;
  }
  return breaks;
}

/** A user's text for a message: in quotes, cut short, with control characters made visible. */
export function quote(text: string): string {
  const shown = text.slice(0, QUOTE_LENGTH).replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, (hidden) => {
    return hidden === '\t' ? ' ' : `\\u${hidden.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
  return `"${shown}${text.length > QUOTE_LENGTH ? '…' : ''}"`;
}

/** A position in a text of any size. It never splits the text, and counts lines only when asked for one. */
export class Scanner {
  position = 0;

  constructor(readonly text: string) {}

  /** Moves to the next word, on whatever line, and says whether there is one. */
  skipSpace(): boolean {
    const { text } = this;
    let { position } = this;
    while (position < text.length && isSpace(text.charCodeAt(position))) position++;
    this.position = position;
    return position < text.length;
  }

  /** Moves to the next word or the end of this line, and gives the code of the character there. */
  skipBlanks(): number {
    const { text } = this;
    let { position } = this;
    let code = codeAt(text, position);
    while (isSpace(code) && !endsLine(code)) code = codeAt(text, ++position);
    this.position = position;
    return code;
  }

  /** The word that starts here, without moving. */
  peekWord(): string {
    const { text, position } = this;
    // Starting a regular expression costs more than looking through an ordinary word.
    const limit = Math.min(position + SHORT_WORD, text.length);
    for (let end = position; end < limit; end++) if (isSpace(text.charCodeAt(end))) return text.slice(position, end);
    return this.peekUntil(WORD_END);
  }

  /** The rest of this line less its trailing space, without moving. */
  peekLine(): string {
    return this.peekUntil(LINE_END).trimEnd();
  }

  takeWord(): string {
    const word = this.peekWord();
    this.position += word.length;
    return word;
  }

  takeLine(): string {
    const line = this.peekLine();
    this.position += line.length;
    return line;
  }

  /** Moves to the end of the next line that has a word. */
  skipLine(): void {
    this.skipSpace();
    while (!endsLine(codeAt(this.text, this.position))) this.position++;
  }

  /** Moves past the words of `phrase` if they come next, in any letter case and spacing. Otherwise stays. */
  takePhrase(phrase: string): boolean {
    const start = this.position;
    this.skipSpace();
    if (this.text.startsWith(phrase, this.position) && endsWord(codeAt(this.text, this.position + phrase.length))) {
      this.position += phrase.length;
      return true;
    }
    const wanted = new Scanner(phrase);
    while (wanted.skipSpace()) {
      this.skipSpace();
      if (!sameWord(this.takeWord(), wanted.takeWord())) {
        this.position = start;
        return false;
      }
    }
    return true;
  }

  /** Whether the words of `phrase` come next, without moving. */
  seesPhrase(phrase: string): boolean {
    const start = this.position;
    const seen = this.takePhrase(phrase);
    this.position = start;
    return seen;
  }

  /** Reads the next word of this line as a whole number. `name` says what it is, for the error. */
  takeInteger(name: string, min: number, max: number): number {
    const { text } = this;
    let code = this.skipBlanks();
    let end = this.position;
    let value = 0;
    while (code >= DIGIT_ZERO && code <= DIGIT_ZERO + 9 && value <= max) {
      value = value * 10 + code - DIGIT_ZERO;
      code = codeAt(text, ++end);
    }
    if (end === this.position || !endsWord(code) || value < min || value > max) {
      throw this.unexpected(`${name}, a number from ${min} to ${max}`);
    }
    this.position = end;
    return value;
  }

  expectLineEnd(after: string): void {
    if (!endsLine(this.skipBlanks())) throw this.unexpected(`the end of the line after ${after}`);
  }

  /** The line of a position, from 1. The end of the text belongs to the last line that has a word. */
  line(position = this.position): number {
    const end = position < this.text.length ? position : this.text.trimEnd().length;
    return countLineBreaks(this.text, 0, end) + 1;
  }

  /** The error for an input that has something else here than what is `wanted`. */
  unexpected(wanted: string, found = this.describeNext()): InputError {
    return new InputError(this.line(), `found ${found}, but wanted ${wanted}`);
  }

  private peekUntil(end: RegExp): string {
    end.lastIndex = this.position;
    return this.text.slice(this.position, end.test(this.text) ? end.lastIndex - 1 : undefined);
  }

  private describeNext(): string {
    if (this.position >= this.text.length) return 'the end of the file';
    return endsLine(codeAt(this.text, this.position)) ? 'the end of the line' : quote(this.peekWord());
  }
}

export function sameWord(a: string, b: string): boolean {
  return a === b || (a.length === b.length && a.toLowerCase() === b.toLowerCase());
}

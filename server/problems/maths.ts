import type { MarkdownIt, StateBlock, StateInline, Token } from 'markdown-it';
import temml from 'temml';

/** Codeforces writes `$$$x$$$` in a line, and twice as many dollar signs round a display. */
const IN_DOLLARS = /(\${6}|\${1,4})((?:\\[^`]|[^\\$`]){1,5000})\1/y;
const IN_BRACKETS = /(\\\()((?:\\[^`()]|[^\\`]){1,5000})\\\)/y;
/** `\[` is also how Markdown writes a plain bracket, so it opens a formula only at the start of a line. */
const IN_SQUARE_BRACKETS = /(\\\[)((?:\\[^`[\]]|[^\\`]){1,5000})\\\]/y;
const DISPLAY_START = /^(?:\${6}|\${4}|\${2}|\\\[)(?!\$)/;

const MAX_EXPANSIONS = 1000;
const MAX_SIZE: [em: number, pt: number] = [20, 200];

// Temml counts expansions but not their size, so a macro that repeats its argument could fill the memory, as could
// a vast number of columns. A definition would last for one formula only.
const UNSAFE_TEX =
  /\\(?:[gex]?def|(?:future)?let|(?:new|renew|provide)command)(?![a-zA-Z])|align(?:ed)?at\*?\}(?!\{\d\d?\})/;
/** An element that holds Unicode's typewriter letters or digits. */
const TYPEWRITER = /<m(?:text|i|n)\b[^>]*>([^<]*[\u{1D670}-\u{1D6A3}\u{1D7F6}-\u{1D7FF}][^<]*)<\/m\w+>/gu;

/** Adds formulas, rendered as MathML. One that cannot be rendered shows as its source. */
export function maths(md: MarkdownIt): void {
  const render = ({ content = '', markup = '', info = '' } = {}): string =>
    toMathMl(content, DISPLAY_START.test(markup)) ?? `<code>${md.utils.escapeHtml(info)}</code>`;

  md.inline.ruler.before('escape', 'formula', readInline);
  md.block.ruler.before('fence', 'formula_block', readBlock, { alt: ['paragraph', 'blockquote', 'list'] });
  md.renderer.rules.formula = (tokens, at) => render(tokens[at]);
  md.renderer.rules.formula_block = (tokens, at) => `<div class="scroll" tabindex="0">${render(tokens[at])}</div>\n`;
}

export function isBadFormula({ tag, content, markup }: Token): boolean {
  return tag === 'math' && toMathMl(content, DISPLAY_START.test(markup)) === undefined;
}

function toMathMl(tex: string, displayMode: boolean): string | undefined {
  if (UNSAFE_TEX.test(tex)) return undefined;
  try {
    const options = { displayMode, maxExpand: MAX_EXPANSIONS, maxSize: MAX_SIZE, annotate: true, throwOnError: true };
    return (
      temml
        .renderToString(tex, options)
        // The pages' content security policy forbids inline styles; statement.css stands in for the common ones.
        .replaceAll(/ style="[^"]*"/g, '')
        // Students copy such text into their programs, so it has to be the plain letters.
        .replace(TYPEWRITER, (_, text: string) => `<mtext class="typewriter">${plainLetters(text)}</mtext>`)
    );
  } catch {
    return undefined;
  }
}

function plainLetters(text: string): string {
  return text.replace(/[\u{1D670}-\u{1D7FF}]/gu, (letter) => letter.normalize('NFKC'));
}

/** The fields of the token for a formula that starts at `start`. `info` is all of its source. */
function formulaAt(
  patterns: RegExp[],
  text: string,
  start: number,
): { info: string; markup: string; content: string } | undefined {
  for (const pattern of patterns) {
    pattern.lastIndex = start;
    const [info, markup = '', content = ''] = pattern.exec(text) ?? [];
    if (info && content.trim()) return { info, markup, content };
  }
  return undefined;
}

/** Whether what stands between two single dollar signs is running text, as in "$5 and $6", "$5-$6" or "$A or $B". */
function isProse(content: string, after: string): boolean {
  if (/^\s*\d.*[^\w}]$/s.test(content) && /\d/.test(after)) return true;
  return content !== content.trim() && /\S\s+\p{L}{2}|\p{L}{2}\s+\S/u.test(content) && !/[\\^_=<>+]/.test(content);
}

function readInline(state: StateInline, silent: boolean): boolean {
  const formula = formulaAt([IN_DOLLARS, IN_BRACKETS], state.src, state.pos);
  if (!formula) return false;
  const end = state.pos + formula.info.length;
  if (end > state.posMax || (formula.markup === '$' && isProse(formula.content, state.src.charAt(end)))) return false;
  if (!silent) Object.assign(state.push('formula', 'math', 0), formula);
  state.pos = end;
  return true;
}

/** Takes a formula that has its lines to itself, before a line such as `+ b` can be taken for a list. */
function readBlock(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  const line = (at: number): string => state.getLines(at, at + 1, state.blkIndent, false).trim();
  const fence = DISPLAY_START.exec(line(first))?.[0];
  if (!fence) return false;

  const closes = (text: string): boolean => /\$\$|\\\]|^\\\[/.test(text);
  let last = first;
  if (!closes(line(first).slice(fence.length))) {
    do last++;
    while (last < end && !state.isEmpty(last) && !closes(line(last)));
  }
  if (last === end) return false;

  const source = state.getLines(first, last + 1, state.blkIndent, false).trim();
  const formula = formulaAt([IN_DOLLARS, IN_SQUARE_BRACKETS], source, 0);
  if (formula?.info !== source) return false;
  if (!silent) {
    Object.assign(state.push('formula_block', 'math', 0), formula);
    state.line = last + 1;
  }
  return true;
}

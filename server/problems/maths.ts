import katex from 'katex';
import type { MarkdownIt, StateBlock, StateInline } from 'markdown-it';

// An inline formula hugs its dollar signs and no digit follows it, so "$5 and $6" and "$5-$6" stay text.
const INLINE = /\$(?=\S)((?:\\[^`]|[^\\$`])+)(?<=\S)\$(?!\d)/y;
const DISPLAY = /\$\$((?:\\[^`]|[^\\$`])+)\$\$/y;

const MAX_FORMULA_LENGTH = 5000;
const MAX_EXPANSIONS = 1000;
const MAX_SIZE_EM = 20;

// KaTeX counts expansions but not their size, so a macro that repeats its argument could fill the memory, as could
// a vast number of columns. A definition would last for one formula only. The last three commands write to the log.
const UNSAFE_TEX =
  /\\(?:[gex]?def|(?:future)?let|(?:new|renew|provide)command|show|(?:err)?message)(?![a-zA-Z])|align(?:ed)?at\*?\}(?!\{\d\d?\})/;

/** Adds `$…$` and `$$…$$`, rendered as MathML. A formula that cannot be rendered shows as its source. */
export function maths(md: MarkdownIt): void {
  const render = (tex: string, fence: string): string =>
    toMathMl(tex, fence === '$$') ?? `<code>${md.utils.escapeHtml(fence + tex + fence)}</code>`;

  md.inline.ruler.after('escape', 'formula', readInline);
  md.block.ruler.before('fence', 'formula_block', readBlock, { alt: ['paragraph', 'blockquote', 'list'] });
  md.renderer.rules.formula = (tokens, at) => render(tokens[at]?.content ?? '', tokens[at]?.markup ?? '');
  md.renderer.rules.formula_block = (tokens, at) =>
    `<div class="scroll" tabindex="0">${render(tokens[at]?.content ?? '', '$$')}</div>\n`;
}

function toMathMl(tex: string, displayMode: boolean): string | undefined {
  if (tex.length > MAX_FORMULA_LENGTH || UNSAFE_TEX.test(tex)) return undefined;
  try {
    const options = { displayMode, maxExpand: MAX_EXPANSIONS, maxSize: MAX_SIZE_EM, strict: false };
    // A few commands ask for an inline style, which the pages' content security policy forbids.
    return katex.renderToString(tex, { ...options, output: 'mathml' }).replaceAll(/ style="[^"]*"/g, '');
  } catch {
    return undefined;
  }
}

function matchAt(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(text);
}

function readInline(state: StateInline, silent: boolean): boolean {
  const markup = state.src.startsWith('$$', state.pos) ? '$$' : '$';
  const match = matchAt(markup === '$$' ? DISPLAY : INLINE, state.src, state.pos);
  if (!match || state.pos + match[0].length > state.posMax) return false;
  if (!silent) Object.assign(state.push('formula', 'math', 0), { content: match[1], markup });
  state.pos += match[0].length;
  return true;
}

/** Takes a formula that has its lines to itself, before a line such as `+ b` can be taken for a list. */
function readBlock(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  const line = (at: number): string => state.getLines(at, at + 1, state.blkIndent, false).trim();
  if (!line(first).startsWith('$$')) return false;

  let last = first;
  if (!line(first).includes('$$', 2)) {
    do last++;
    while (last < end && !state.isEmpty(last) && !line(last).includes('$$'));
  }
  if (last === end) return false;

  const source = state.getLines(first, last + 1, state.blkIndent, false).trim();
  const match = matchAt(DISPLAY, source, 0);
  if (match?.[0] !== source) return false;
  if (!silent) {
    Object.assign(state.push('formula_block', 'math', 0), { content: match[1] });
    state.line = last + 1;
  }
  return true;
}

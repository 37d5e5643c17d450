import markdownIt, { type Token } from 'markdown-it';
// @ts-expect-error: the package has no types.
import footnotes from 'markdown-it-footnote';
import { InputError, type Picture } from '../../solvers/solver.js';
import { isBadFormula, maths } from './maths.js';

export interface StatementOptions {
  /** The address of a file that the statement names by a relative path. */
  fileUrl(name: string): string;
  /** Draws the case in a block fenced as `figure Some caption`. */
  drawCase?: (input: string) => Picture;
}

/** The page's title is its h1. */
const TOP_HEADING = 2;
const LOWEST_HEADING = 6;
const FIGURE_INFO = /^figure(?:\s+|$)/;
/** A path with no scheme and no leading slash, then its query or fragment. Attachments have no folders. */
const RELATIVE_URL = /^(?![a-z][a-z\d+.-]*:|\/)(?:[^?#]*\/)?([^?#/]+)(?:\?[^#]*)?(#.*)?$/i;
/** An address on this judge. Pages show no image from anywhere else. */
const OWN_PAGE = /^\/(?!\/)/;
const FAULTS_SHOWN = 10;

const md = markdownIt({ html: false }).use(maths).use(footnotes).disable('footnote_inline');
const { escapeHtml } = md.utils;

md.renderer.rules.table_open = () => '<div class="scroll" tabindex="0"><table>\n';
md.renderer.rules.table_close = () => '</table></div>\n';
md.renderer.rules.code_block = (tokens, at) =>
  `<pre tabindex="0"><code>${escapeHtml(tokens[at]?.content ?? '')}</code></pre>\n`;
md.renderer.rules.fence = md.renderer.rules.code_block;
// Phones show no PDF inside a page, so a link goes with it.
md.renderer.rules.pdf = (tokens, at) => {
  const [url, title] = [escapeHtml(String(tokens[at]?.attrGet('src'))), escapeHtml(tokens[at]?.content || 'PDF')];
  const frame = `<iframe src="${url}#navpanes=0&amp;view=FitH" title="${title}" loading="lazy"></iframe>`;
  return `${frame}<a href="${url}" download>Download the PDF</a>`;
};

/** Markdown to HTML that holds no script and no inline style, whoever wrote it. */
export function renderStatement(markdown: string, options: StatementOptions): string {
  const notes = {};
  const tokens = md.parse(markdown, notes);
  renumberHeadings(tokens);
  for (const token of tokens) {
    if (token.type === 'fence') drawFigure(token, options);
    if (token.type === 'th_open' || token.type === 'td_open') alignByClass(token);
    resolveFiles(token, options);
  }
  return md.renderer.render(tokens, md.options, notes);
}

/** The images and PDFs that a statement shows: the name of each attachment, or the address of what is elsewhere. */
export function filesShownIn(markdown: string): string[] {
  const images = tokensOf(markdown).filter(({ type }) => type === 'image');
  const urls = images.map((image) => String(image.attrGet('src'))).filter((url) => !OWN_PAGE.test(url));
  return [...new Set(urls.map((url) => attachmentAt(url)?.name ?? url))];
}

/** What students would not see as it was meant. */
export function statementFaults(markdown: string, attachments: { name: string }[]): string[] {
  const attached = new Set(attachments.map(({ name }) => name));
  const missing = filesShownIn(markdown).filter((name) => !attached.has(name));
  const faults = [
    ...missing.map((name) => `The statement shows ${name.slice(0, 200)}, but no file of that name is attached.`),
    ...tokensOf(markdown)
      .filter(isBadFormula)
      .map(({ info }) => `The formula ${info.slice(0, 200)} cannot be typeset, so it is shown as it is written.`),
  ];
  return [...new Set(faults)].slice(0, FAULTS_SHOWN);
}

function tokensOf(markdown: string): Token[] {
  return md.parse(markdown, {}).flatMap((block) => block.children ?? block);
}

function attachmentAt(url: string): { name: string; fragment: string } | undefined {
  const [, name, fragment = ''] = RELATIVE_URL.exec(url) ?? [];
  return name ? { name: md.utils.lib.mdurl.decode(name, ''), fragment } : undefined;
}

/** Puts each heading one level below the nearest earlier heading that outranks it. */
function renumberHeadings(tokens: Token[]): void {
  let outline: string[] = [];
  for (const token of tokens) {
    if (token.type === 'heading_open') outline = [...outline.filter((tag) => tag < token.tag), token.tag];
    else if (token.type !== 'heading_close') continue;
    token.tag = `h${Math.min(TOP_HEADING + outline.length - 1, LOWEST_HEADING)}`;
  }
}

function alignByClass(cell: Token): void {
  const style = cell.attrGet('style');
  if (style) cell.attrs = [['class', String(style).replace('text-align:', 'align-')]];
}

function resolveFiles(block: Token, options: StatementOptions): void {
  for (const token of block.children ?? []) {
    const attribute = token.type === 'image' ? 'src' : 'href';
    const file = attachmentAt(String(token.attrGet(attribute) ?? ''));
    if (!file) continue;
    token.attrSet(attribute, options.fileUrl(file.name) + file.fragment);
    if (token.type === 'image' && /\.pdf$/i.test(file.name)) token.type = 'pdf';
  }
}

/** Turns a `figure` block into its picture. Any other block, and one that cannot be drawn, stays code. */
function drawFigure(fence: Token, options: StatementOptions): void {
  const info = fence.info.trim();
  if (!options.drawCase || !FIGURE_INFO.test(info)) return;
  try {
    const { svg } = options.drawCase(fence.content);
    const caption = md.renderInline(info.replace(FIGURE_INFO, ''));
    fence.content = `<figure class="picture">${svg}${caption && `<figcaption>${caption}</figcaption>`}</figure>\n`;
    fence.type = 'html_block';
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

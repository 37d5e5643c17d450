// Converts a statement in LaTeX, in HTML, or in Markdown that holds HTML, to plain Markdown.
import type { Element, ElementContent, Root } from 'hast';
import { raw } from 'hast-util-raw';
import { defaultHandlers, type Handle, type State, toMdast } from 'hast-util-to-mdast';
import markdownIt from 'markdown-it';
import type { FootnoteDefinition, PhrasingContent } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown } from 'mdast-util-to-markdown';
import { latexToTree } from './latex.js';

export interface Converted {
  markdown: string;
  /** The LaTeX commands and environments that were not understood. */
  unknown: string[];
}

/** With its dollar signs. The Markdown writer escapes nothing in it. */
interface Formula {
  type: 'inlineMath';
  value: string;
}

declare module 'mdast' {
  interface PhrasingContentMap {
    inlineMath: Formula;
  }
  interface RootContentMap {
    inlineMath: Formula;
  }
}

const MOST_COLUMNS = 100;
const NOT_HTML = /(?<!\\)(\$+)(?:(?!<\/)[^$]){1,5000}\1|\\\(.{1,5000}?\\\)|\[\^[\w-]+\]/g;
/** By CommonMark this is no image, but its author's own tool made it one. */
const WRAPPED_IMAGE = /^<(div|center|p)\b[^<>]*>\s*(!\[.*\))\s*<\/\1>$/gm;
/** In typewriter text, dashes and quotation marks stay as they were typed. */
const AS_TYPED: Record<string, string> = { '–': '--', '—': '---', '“': '"', '”': '"', '‘': '`', '’': "'", '\xa0': ' ' };

function textOf(node: ElementContent): string {
  if (node.type === 'element') return node.children.map(textOf).join('');
  return node.type === 'text' ? node.value : '';
}

function classesOf(node: Element): string[] {
  return [node.properties.className ?? []].flat().map(String);
}

function elementsIn(node: Element): Element[] {
  return node.children.filter((child) => child.type === 'element');
}

function formula(node: Element, display: boolean): Formula {
  const tex = textOf(node)
    .replace(/\\label\{[^}]*\}|\\nonumber\b/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  if (tex.includes('$')) return { type: 'inlineMath', value: display ? `\\[${tex}\\]` : `\\(${tex}\\)` };
  return { type: 'inlineMath', value: tex && (display ? `$$${tex}$$` : `$${tex}$`) };
}

/** Markdown's tables have a row of titles, and no cell that spans columns. */
function prepareTable(table: Element): void {
  for (const body of elementsIn(table)) {
    const rows = elementsIn(body).filter((row) => /\S/.test(textOf(row)) || JSON.stringify(row).includes('"img"'));
    if (body.tagName !== 'tbody') continue;
    body.children = rows;
    for (const cell of rows.flatMap(elementsIn)) {
      const span = elementsIn(cell).find(({ properties }) => properties.dataColumns);
      if (span) cell.properties.colSpan = Math.min(Number(span.properties.dataColumns), MOST_COLUMNS);
    }
    if (body === elementsIn(table)[0]) for (const cell of rows[0] ? elementsIn(rows[0]) : []) cell.tagName = 'th';
  }
}

/** `form` is the source's extension. `imageName` gives the attachment that an image's address stands for. */
export function convertStatement(source: string, form: string, imageName: (path: string) => string): Converted {
  if (form === '.tex') return treeToMarkdown(latexToTree(source), true, imageName);
  // To HTML, formulas and the marks of footnotes are plain text, which would be escaped. Numbers hold their places.
  const kept: string[] = [];
  const text = source.replace(NOT_HTML, (part) => `\uE000${kept.push(part) - 1}\uE001`);
  const html = form === '.md' ? markdownIt({ html: true }).render(text.replace(WRAPPED_IMAGE, '$2')) : text;
  const tree = raw({ type: 'root', children: [{ type: 'raw', value: html }] } as unknown as Root) as Root;
  const restore = (_: string, at: string): string =>
    `${kept[Number(at)]}`.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
  return {
    markdown: treeToMarkdown(tree, false, imageName).markdown.replace(/\uE000(\d+)\uE001/g, restore),
    unknown: [],
  };
}

function treeToMarkdown(tree: Root, fromLatex: boolean, imageName: (path: string) => string): Converted {
  const footnotes: FootnoteDefinition[] = [];
  const unknown = new Set<string>();
  const phrases = (state: State, node: Element): PhrasingContent[] => state.all(node) as PhrasingContent[];

  const handlers: Record<string, Handle> = {
    span(state, node) {
      const [kind, name = ''] = classesOf(node);
      if (kind === 'inline-math') return formula(node, false);
      if (kind === 'macro') {
        const command = name.replace('macro-', '\\');
        unknown.add(command);
        return [{ type: 'text', value: `${command} ` }, ...phrases(state, node)];
      }
      if (kind !== 'footnote') return state.all(node);
      const children = state.toFlow(state.all(node));
      const identifier = String(footnotes.length + 1);
      footnotes.push({ type: 'footnoteDefinition', identifier, children });
      return { type: 'footnoteReference', identifier };
    },
    div(state, node) {
      const [kind, name] = classesOf(node);
      if (kind === 'display-math') return { type: 'paragraph', children: [formula(node, true)] };
      if (kind === 'environment') unknown.add(`\\begin{${name}}`);
      return state.toFlow(state.all(node));
    },
    code(state, node) {
      if (!fromLatex || classesOf(node).includes('verb')) return { type: 'inlineCode', value: textOf(node) };
      const typed = (text: string): string => text.replace(/[–—“”‘’\xa0]/g, (mark) => AS_TYPED[mark] ?? mark);
      return joinTexts(phrases(state, node)).map((part) =>
        part.type === 'text' ? { type: 'inlineCode', value: typed(part.value) } : part,
      );
    },
    pre: (_state, node) => ({ type: 'code', value: String(node.properties.dataText ?? textOf(node)).trimEnd() }),
    img: (_state, { properties }) => ({
      type: 'image',
      url: imageName(String(properties.src)),
      alt: String(properties.alt ?? 'Figure'),
    }),
    table(state, node) {
      prepareTable(node);
      return defaultHandlers.table(state, node);
    },
    sub: (_state, node) => ({ type: 'inlineMath', value: `$_\\text{${textOf(node)}}$` }),
    sup: (_state, node) => ({ type: 'inlineMath', value: `$^\\text{${textOf(node)}}$` }),
  };

  const root = toMdast(tree, {
    handlers,
    nodeHandlers: { comment: () => undefined },
  });
  if ('children' in root) (root.children as unknown[]).push(...footnotes);
  const markdown = toMarkdown(root, {
    bullet: '-',
    extensions: [gfmToMarkdown({ tablePipeAlign: false })],
    unsafe: [{ character: '$' }],
    handlers: {
      inlineMath: ({ value }: Formula, _parent, { stack }) =>
        stack.includes('tableCell') ? value.replaceAll('|', '\\|') : value,
    },
  });
  return { markdown, unknown: [...unknown] };
}

function joinTexts(parts: PhrasingContent[]): PhrasingContent[] {
  const joined: PhrasingContent[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (last?.type === 'text' && part.type === 'text') last.value += part.value;
    else joined.push(part);
  }
  return joined;
}

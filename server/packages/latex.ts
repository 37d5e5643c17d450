// A LaTeX statement to an HTML tree, by unified-latex. The tables here add what contest classes define.
import { unifiedLatexToHast, wrapPars } from '@unified-latex/unified-latex-to-hast';
import type * as Ast from '@unified-latex/unified-latex-types';
import { htmlLike } from '@unified-latex/unified-latex-util-html-like';
import { expandMacros, listNewcommands } from '@unified-latex/unified-latex-util-macros';
import { getParser } from '@unified-latex/unified-latex-util-parse';
import { printRaw } from '@unified-latex/unified-latex-util-print-raw';
import { replaceNode } from '@unified-latex/unified-latex-util-replace';
import type { Root } from 'hast';
import { type Plugin, unified } from 'unified';
import { LIMITS } from '../limits.js';

type Nodes = Ast.Node[];
/** A command's signature in xparse's notation, and what it becomes, given the content of each argument. */
type Command = [signature: string, convert: (...args: Nodes[]) => Ast.Node];

const text = (content: string): Ast.Node => ({ type: 'string', content });
const tag = (name: string, content: Nodes = [], attributes = {}): Ast.Node =>
  htmlLike({ tag: name, content, attributes });
const keepLast = (...args: Nodes[]): Ast.Node => tag('span', args.at(-1));
const each = (names: string, command: Command): Record<string, Command> =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, command]));
const heading = (title: string): Command => ['', () => tag('h3', [text(title)])];
const symbol = (letters: string): Command => ['', () => text(letters)];

const COMMANDS: Record<string, Command> = {
  // The page shows the title and the samples by itself, and does its own layout.
  ...each(
    `nextsample remainingsamples Example Examples centering raggedright raggedleft noindent indent hline toprule
     midrule bottomrule newpage clearpage pagebreak hfill vfill smallskip medskip bigskip protect relax maketitle - /`,
    symbol(''),
  ),
  ...each('problemname label cline pagestyle thispagestyle', ['m', () => text('')]),
  ...each('vspace hspace', ['s m', () => text(' ')]),
  ...each('usepackage documentclass', ['o m', () => text('')]),
  ...each('setlength addtolength setcounter', ['m m', () => text('')]),
  ...each('textsc textup textmd textnormal text fbox mbox centerline', ['m', keepLast]),
  ...each('texttt t lstinline', ['m', (content) => tag('code', content)]),
  ...each('underline uline textsl', ['m', (content) => tag('em', content)]),
  sout: ['m', (content) => tag('del', content)],
  textsuperscript: ['m', (content) => tag('sup', content)],
  textsubscript: ['m', (content) => tag('sub', content)],
  InputFile: heading('Input'),
  OutputFile: heading('Output'),
  ...each('Note Notes Explanation Explanations', heading('Notes')),
  Scoring: heading('Scoring'),
  Constraints: heading('Constraints'),
  ...each('ldots dots textellipsis', symbol('…')),
  ...each('quad qquad enspace ; :', symbol(' ')),
  // The converter would drop the space after each of these.
  ...Object.fromEntries([...'%$&#_{}'].map((mark) => [mark, symbol(mark)])),
  '\n': symbol(' '),
  texttrademark: symbol('™'),
  textvisiblespace: symbol('␣'),
  textunderscore: symbol('_'),
  textasciitilde: symbol('~'),
  textasciicircum: symbol('^'),
  textbackslash: symbol('\\'),
  textbar: symbol('|'),
  textless: symbol('<'),
  textgreater: symbol('>'),
  LaTeX: symbol('LaTeX'),
  newline: ['', () => tag('br')],
  enquote: ['m', (content) => tag('q', content)],
  ensuremath: ['m', (content) => ({ type: 'inlinemath', content })],
  caption: ['o m', (_short, content) => tag('p', content)],
  footnote: ['o m', (_number, content) => tag('span', content, { className: 'footnote' })],
  epigraph: ['m m', (words, source) => tag('blockquote', [tag('p', words), tag('p', source)])],
  illustration: [
    'm m m',
    (_width, file, caption) => tag('div', [tag('p', [tag('img', [], { src: printRaw(file) })]), tag('p', caption)]),
  ],
  multirow: ['o m o m o m', keepLast],
  multicolumn: ['m m m', (count, _columns, content) => tag('span', content, { dataColumns: printRaw(count) })],
  scalebox: ['m o m', keepLast],
  resizebox: ['s m m m', keepLast],
  parbox: ['o o o m m', keepLast],
  textcolor: ['o m m', keepLast],
};

/** The environments that only hold or place text, with their signatures. */
const WRAPPERS: Record<string, string> = {
  problem: 'm m m m m',
  figure: 'o',
  table: 'o',
  subfigure: 'o m',
  wrapfigure: 'o m o m',
  minipage: 'o o o m',
  center: '',
  flushleft: '',
  flushright: '',
  quotation: '',
  multicols: 'm',
  Input: '',
  Output: '',
};
const MACRO_DEPTH = 5;

function convertEnvironment(node: Ast.Node): Ast.Node | Nodes | null | undefined {
  if (node.type !== 'environment' && node.type !== 'mathenv' && node.type !== 'verbatim') return undefined;
  const name = printRaw(node.env).replace(/\*$/, '');
  // A listing's options are on its first line.
  if (node.type === 'verbatim') return tag('pre', [], { dataText: node.content.replace(/^(?:\[.*\])? *\n/, '') });
  if (/^(?:align|eqnarray|gather|multline|equation|displaymath)$/.test(name)) {
    const rows = /^(?:align|eqnarray)/.test(name) ? 'aligned' : 'gathered';
    return { type: 'displaymath', content: [text(`\\begin{${rows}}${printRaw(node.content)}\\end{${rows}}`)] };
  }
  if (name === 'example' || name === 'examplewide' || name === 'comment') return null;
  if (name === 'tikzpicture') return { ...node, content: [] };
  if (/^(?:tabularx|longtable|tabular)$/.test(name)) return { ...node, env: 'tabular' };
  if (name === 'quote') return { ...node, content: wrapPars(node.content) };
  if (name === 'description') return { ...node, env: 'itemize' };
  if (!Object.hasOwn(WRAPPERS, name)) return undefined;
  const title = name === 'Input' || name === 'Output' ? [tag('h3', [text(name)])] : [];
  return [{ type: 'parbreak' }, ...title, ...node.content, { type: 'parbreak' }];
}

/** The converter drops an item's own label, so it becomes the start of the item's text. */
function withLabelInText(item: Ast.Macro): void {
  const label = item.args?.find(({ openMark }) => openMark === '[');
  if (label) item.args?.at(-1)?.content.unshift(tag('b', label.content.splice(0)), { type: 'whitespace' });
}

/** With the author's own commands expanded. */
function parse(latex: string): Ast.Root {
  const labels = [...latex.matchAll(/\\label\{([^{}]*)\}/g)].map(([, label = '']) => label);
  const source = latex
    .replace(
      /\\def\s*(\\[a-zA-Z]+)\s*((?:#\d){0,9})(?=\{)/g,
      (_, name: string, marks: string) => `\\newcommand{${name}}[${marks.length / 2}]`,
    )
    .replace(/\\(begin|end)\{lstlisting\}/g, '\\$1{verbatim}')
    // By custom, the labels of figures start with "fig:" and those of tables with "tab:".
    .replace(/\\ref\{([^{}]*)\}/g, (_, label: string) => {
      const kind = label.slice(0, label.indexOf(':') + 1);
      return String(labels.filter((other) => other.startsWith(kind)).indexOf(label) + 1 || '?');
    });
  const signatures = (table: [string, string][]): Record<string, { signature: string }> =>
    Object.fromEntries(table.map(([name, signature]) => [name, { signature }]));
  const environments = signatures([...Object.entries(WRAPPERS), ['longtable', 'o m']]);
  const known = signatures(Object.entries(COMMANDS).map(([name, [signature]]) => [name, signature]));

  const defined = listNewcommands(getParser().parse(source));
  const macros = { ...known, ...signatures(defined.map(({ name, signature }) => [name, signature])) };
  const tree = getParser({ macros, environments }).parse(source);
  const definitions = listNewcommands(tree);
  replaceNode(tree, (node) => (definitions.some(({ definition }) => definition === node) ? null : undefined));
  for (let depth = 0; depth < MACRO_DEPTH && definitions.length > 0; depth++) {
    let growth = printRaw(tree).length;
    replaceNode(tree, (node) => {
      const body = node.type === 'macro' && definitions.find(({ name }) => name === node.content)?.body;
      if (body) growth += printRaw(body).length + (printRaw(body).split('#').length - 1) * printRaw(node).length;
      if (growth > LIMITS.statementCharacters) throw new Error('its own commands make it too long');
    });
    expandMacros(tree, definitions);
  }
  return tree;
}

export function latexToTree(latex: string): Root {
  const tree = parse(latex);
  replaceNode(tree, (node, { context }) => {
    if (context.hasMathModeAncestor || node.type === 'argument') return undefined;
    if (node.type === 'macro' && node.content === 'em') return { ...node, content: 'itshape' };
    if (node.type === 'macro' && node.content === 'item') withLabelInText(node);
    return convertEnvironment(node);
  });
  // The converter looks for paragraphs only where there is a blank line.
  tree.content.push({ type: 'parbreak' });
  const macroReplacements = Object.fromEntries(
    Object.entries(COMMANDS).map(([name, [, convert]]) => [
      name,
      (macro: Ast.Macro) => convert(...(macro.args ?? []).map(({ content }) => content)),
    ]),
  );
  // The plugin's types are those of an older unified.
  const toHast = unifiedLatexToHast as unknown as Plugin<[{ macroReplacements: object }], Ast.Root, Root>;
  return unified().use(toHast, { macroReplacements }).runSync(tree);
}

import { describe, expect, test } from 'vitest';
import { CURRENT, data, read } from './samples.js';

const withFiles = (files: Record<string, string>) => read({ 'problem.yaml': CURRENT, ...data('secret/1'), ...files });
const fromLatex = (latex: string) => withFiles({ 'statement/problem.en.tex': latex, 'statement/img/f.png': 'png' });
const namesOf = ({ attachments }) => attachments.map(({ name }) => name);

test('English comes first, then Markdown, and only the files that it names go with it', async () => {
  const problem = await withFiles({
    'problem.yaml': `${CURRENT}constants: {most: {value: 1000, tex: '10^3'}, least: 1}`,
    'statement/problem.de.md': 'Deutsch',
    'statement/problem.en.tex': 'LaTeX',
    'statement/problem.en.md':
      '{{least}} to {{most}}, {{most.tex}} {{other}}\r\n![](a/x.png) ![](b/x.png){{nextsample}}',
    'statement/a/x.png': 'a',
    'statement/b/x.png': 'b',
    'statement/x.png': 'secret',
    'statement/solution.png': 'secret',
    'statement/solution.pdf': 'secret',
    'attachments/tool.py': 'tool',
  });
  expect(problem.markdown).toBe('1 to 1000, 10^3 {{other}}\n![](a/x.png) ![](statement-b-x.png)');
  expect(namesOf(problem)).toEqual(['x.png', 'statement-b-x.png', 'tool.py']);
});

test('another language is used when there is no English, with its title', async () => {
  const problem = await withFiles({ 'problem.yaml': 'name: {de: Summe, sv: Summa}', 'statement/problem.sv.md': 'Hej' });
  expect(problem).toMatchObject({ title: 'Summa', markdown: 'Hej', notes: expect.stringContaining('no English') });
});

test('a PDF is shown, and the analysis beside it is not', async () => {
  const problem = await withFiles({ 'statement.pdf': '%PDF', 'analysis.pdf': '%PDF', 'problem.html': '<p>x' });
  expect([problem.markdown, namesOf(problem)]).toEqual(['![The statement](<statement.pdf>)\n', ['statement.pdf']]);
});

test('HTML and plain text are converted', async () => {
  const html = '<h1>In</h1><script>x()</script><p>2<sup>n</sup> <b>by</b> $$$a_{1}$$$';
  expect((await withFiles({ 'problem.html': html })).markdown).toBe('# In\n\n2$^\\text{n}$ **by** $$$a_{1}$$$\n');
  expect((await withFiles({ 'problem.txt': 'a *b*' })).markdown).toBe('    a *b*');
});

test('HTML in Markdown is converted, and its formulas, code and footnotes are kept', async () => {
  const source =
    '<p>Is <i>a</i> $a_1 &lt; b_*$?</p>\n\n<div>![](f.png)</div>\n\n`<b>` 2<sup>n</sup>[^1]\n\n[^1]: $x_{1}$';
  const problem = await withFiles({ 'statement/problem.en.md': source, 'statement/f.png': 'png' });
  expect(problem.markdown).toBe('Is *a* $a_1 < b_*$?\n\n![](f.png)\n\n`<b>` 2$^\\text{n}$[^1]\n\n[^1]: $x_{1}$\n');
  expect(namesOf(problem)).toEqual(['f.png']);
});

describe('LaTeX', () => {
  test.each([
    ['\\problemname{T}\n\\section*{In}\nOne $a<b_1$, % no\ntwo.\n\nThree', '### In\n\nOne $a<b_1$, two.\n\nThree'],
    ["5\\% of \\$3 \\& G\\\"odel -- ``so''", '5% of \\$3 & Gödel – “so”'],
    ['{\\bf a} {\\em b} \\texttt{c--\\#} \\verb|d_$|', '**a** *b* `c--#` `d_$`'],
    ['\\begin{itemize}\\item a \\item[x] b\\end{itemize}', '- a\n\n- **x** b'],
    ['\\[ a \\] \\begin{align*}b&=c\\end{align*}', '$$a$$\n\n$$\\begin{aligned}b&=c\\end{aligned}$$'],
    [
      '\\begin{tabular}{|l|l|}\\hline\\multicolumn{2}{c}{A}\\\\\\hline $|x|$ & 2\\\\\\hline\\end{tabular}',
      '| A | |\n| - | - |\n| $\\|x\\|$ | 2 |',
    ],
    [
      '\\begin{figure}[h]\\centering\\includegraphics[width=1cm]{img/f}\\caption{C}\\end{figure}',
      '![Figure](f.png)\n\nC',
    ],
    ['\\illustration{0.3}{img/f.png}{By me}', '![Figure](f.png)\n\nBy me'],
    ['\\begin{lstlisting}[language=C]\na % b\n\\end{lstlisting}', '```\na % b\n```'],
    ['a\\footnote{b}', 'a[^1]\n\n[^1]: b'],
    ['\\newcommand{\\R}{\\mathbb{R}}\\def\\p#1{(#1)}$\\p{\\R}$', '$(\\mathbb{R})$'],
    [
      '\\begin{problem}{T}{in}{out}{1 s}{1 MB}a\\InputFile b\\Example\\begin{example}c\\end{example}\\end{problem}',
      'a\n\n### Input\n\nb',
    ],
  ])('%j', async (latex, markdown) => {
    const problem = await fromLatex(latex);
    expect(problem.markdown.trim()).toBe(markdown);
    expect(problem.notes).not.toContain('LaTeX');
  });

  test('constants and input files are filled in', async () => {
    const problem = await withFiles({
      'problem.yaml': 'constants: {n: 5}',
      'statement/problem.tex': '\\input{limits}',
      'statement/limits.tex': '$n \\le \\constant{n}$',
    });
    expect(problem.markdown).toBe('$n \\le 5$\n');
  });

  test('what is not understood is named', async () => {
    const { notes } = await fromLatex('\\mine{a}\\begin{tikzpicture}\\draw;\\end{tikzpicture}');
    expect(notes).toContain('not converted: \\mine, \\begin{tikzpicture}.');
  });

  test('a command that grows without end gets a note', async () => {
    expect((await fromLatex(`\\def\\a{${'\\a '.repeat(100)}}\\a`)).notes).toContain('could not be converted');
  });
});

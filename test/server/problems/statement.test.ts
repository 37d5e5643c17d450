import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { filesShownIn, renderStatement } from '../../../server/problems/statement.js';
import { InputError } from '../../../solvers/solver.js';

const fileUrl = (name) => `/files/${encodeURIComponent(name)}`;
const render = (markdown, drawCase?) => renderStatement(markdown, { fileUrl, drawCase });
const formulas = (html) => [...html.matchAll(/<annotation[^>]*>([^<]*)</g)].map((match) => match[1].trim());

describe('structure', () => {
  it.each([
    ['# a\n## b\n# c', 'h2 h3 h2'],
    ['### a\n###### b\n##### c\n# d', 'h2 h3 h3 h2'],
    ['# a\n## b\n### c\n#### d\n##### e\n###### f', 'h2 h3 h4 h5 h6 h6'],
  ])('starts the headings of %j at h2 and skips no level', (markdown, tags) => {
    const headings = [...render(markdown).matchAll(/<(h\d)>\w<\/\1>/g)];
    expect(headings.map((match) => match[1]).join(' ')).toBe(tags);
  });

  it('aligns table cells by class', () => {
    const html = render('|a|b|c|d|\n|:-|:-:|-:|-|\n|1|2|3|4|');
    expect(html).toContain('<td class="align-left">1</td>\n<td class="align-center">2</td>');
    expect(html).toContain('<th class="align-right">c</th>\n<th>d</th>');
  });

  it.each(['```c\nx\n```', '    x', '|a|\n|-|\n|1|', '$$x$$'])('lets the keyboard scroll %j', (markdown) => {
    expect(render(markdown)).toMatch(/^<(pre|div class="scroll") tabindex="0">/);
  });
});

describe('links and images', () => {
  it('links a footnote to its text', () => {
    expect(render('a[^n]\n\n[^n]: *b*')).toMatch(/<a href="#fn1".*<li id="fn1"[^>]*><p><em>b/s);
  });

  it('lists the files that are shown, and not those that are linked', () => {
    const markdown = '![](img/a%20b.png) [c](c.py) ![](https://example.org/d.png) `![](e.png)` ![](/assets/icon.svg)';
    expect(filesShownIn(markdown)).toEqual(['a b.png', 'https://example.org/d.png']);
  });

  it.each([
    ['![a](maze.png)', 'src="/files/maze.png"'],
    ['![a](<./größe 1.png>)', `src="${fileUrl('größe 1.png')}"`],
    ['![a](images/fig.png)', 'src="/files/fig.png"'],
    ['![a](text.PDF)', '<iframe src="/files/text.PDF#'],
    ['[a](notes.pdf#page=2)', 'href="/files/notes.pdf#page=2"'],
    ['[![a](small.png)](large.png)', 'href="/files/large.png"><img src="/files/small.png"'],
    ['[a](https://example.org/b)', 'href="https://example.org/b"'],
    ['[a](/leaderboard)', 'href="/leaderboard"'],
    ['[a](#input)', 'href="#input"'],
  ])('resolves %s', (markdown, attribute) => {
    expect(render(markdown)).toContain(attribute);
  });

  it.each([
    '<script>alert(1)</script>',
    '<img src=x onerror=alert(1)>',
    '[a](javascript:alert(1))',
    '[a](JaVa&#83;cript:alert(1))',
    '![a](data:image/svg+xml,x)',
    '$\\href{javascript:alert(1)}{a}$',
    '$\\nonsense{<script>}$',
  ])('makes nothing that runs from %s', (markdown) => {
    expect(render(markdown)).not.toMatch(/<script|<img|<a |href=/);
  });
});

describe('maths', () => {
  it.each([
    ['Let $a_1 * b_1 * c$ be', ['a_1 * b_1 * c']],
    ['the $k$th and $n$-th', ['k', 'n']],
    ['$\\$5$', ['\\$5']],
    ['so $$x$$ and $$y$$', ['x', 'y']],
    ['Then\n$$\na\n+ b\n$$\nholds', ['a\n+ b']],
    ['> $$\n> a\n> $$', ['a']],
    ['- $$\n  a\n  $$', ['a']],
    ['It costs $5 and $6, or $5-$6.', []],
    ['\\$x\\$ and `$y$`', []],
    ['$5 for `$HOME`', []],
    ['$$\nnever closed', []],
    ['$ x $, $1 \\le n $ and $k$2', ['x', '1 \\le n', 'k']],
    ['Set $HOME and $PATH, or pay 5 $ and 6 $.', []],
    ['so \\(f(x)\\) and \\(y\\), but \\[1\\]', ['f(x)', 'y']],
    ['Then\n\\[\na\n+ b\n\\]\nholds', ['a\n+ b']],
    ['$$$n$$$ boxes ($$$1 \\le n$$$)', ['n', '1 \\le n']],
  ])('finds the formulas of %j', (markdown, expected) => {
    expect(formulas(render(markdown))).toEqual(expected);
  });

  it('sets an even number of dollars, and square brackets, as a display', () => {
    const forms = ['$x$', '$$x$$', '$$$x$$$', '$$$$$$x$$$$$$', '\\(x\\)', '\\[x\\]'];
    expect(forms.map((form) => render(form).includes('display="block"'))).toEqual([
      false,
      true,
      false,
      true,
      false,
      true,
    ]);
  });

  it('gives other alphabets their own letters, and keeps typewriter text fit to copy', () => {
    const html = render('$\\mathbb{R} \\mathbf{x} \\mathcal{O} \\texttt{No.1}$');
    expect(html).toMatch(/>ℝ<.*>𝐱<.*>𝒪<.*<mtext class="typewriter">No.1</u);
  });

  it('uses no inline style', () => {
    const html = render('$\\pmb{x} \\fcolorbox{red}{blue}{y}$');
    expect(formulas(html)).toHaveLength(1);
    expect(html).not.toContain(' style=');
  });

  it.each([
    '\\frac{1',
    '\\def\\a#1{\\a{#1#1}}\\a x',
    '\\begin{alignedat}{999999999}x\\end{alignedat}',
    `${'{'.repeat(2400)}${'}'.repeat(2400)}`,
  ])('shows bad or boundless TeX as its source (%#)', (tex) => {
    expect(render(`$${tex}$`)).toBe(`<p><code>$${tex}$</code></p>\n`);
  });

  it('renders any mixture of markup without a script or a style', async () => {
    const pieces = ['$', '$$', '\n', '\\', '{', '}', '`', '> ', '- ', '|', ':-', 'x', ' ', '[', '](', ')', '<script>'];
    await fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }), (parts) => {
        expect(render(parts.join(''))).not.toMatch(/<script| style=/);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe('figures', () => {
  const figure = '```figure A <small> *maze*\n1 2\n```';
  const asCode = '<pre tabindex="0"><code>1 2\n</code></pre>\n';
  const draw = (input) => ({ svg: `<svg>${input.trim()}</svg>`, steps: [] });

  it('draws the case above its caption', () => {
    expect(render(figure, draw)).toBe(
      '<figure class="picture"><svg>1 2</svg><figcaption>A &lt;small&gt; <em>maze</em></figcaption></figure>\n',
    );
  });

  it('leaves other blocks as code', () => {
    expect(render('```figures\n1 2\n```', draw)).toBe(asCode);
  });

  it('shows code when the problem has no pictures or the case cannot be read', () => {
    const refuse = () => {
      throw new InputError(1, 'not a case');
    };
    expect(render(figure)).toBe(asCode);
    expect(render(figure, refuse)).toBe(asCode);
  });
});

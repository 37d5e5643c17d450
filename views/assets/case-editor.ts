// An editable picture lists its tools in `data-tools`. Each cell has `data-column` and lies in an element with
// `data-line`; together they say, counting from 1, where the cell's character stands in the case's text.

/** A tool either steps a cell through some characters, or moves a character of which the case has exactly one. */
type Tool = { label: string } & ({ cycle: string } | { move: string });

/** Lets clicks on the first picture in `root` edit the form's `case` field. The picture may be replaced at any time. */
export function enhanceCaseEditor(root: HTMLElement, form: HTMLFormElement): void {
  let chosen = 0;
  let typedSinceDrawn = false;

  const showChooser = (): void => {
    const grid = root.querySelector('[data-tools]');
    if (grid && !root.querySelector('.cell-tools')) grid.closest('figure')?.prepend(createChooser(toolsOf(grid)));
    for (const button of root.querySelectorAll<HTMLElement>('[data-tool]')) {
      button.ariaPressed = String(Number(button.dataset.tool) === chosen);
    }
  };

  form.addEventListener('input', (event) => {
    if (event.target === form.elements.namedItem('case')) typedSinceDrawn = true;
  });
  root.addEventListener('submit', () => {
    typedSinceDrawn = false;
  });
  root.addEventListener('click', ({ target }) => {
    if (!(target instanceof HTMLElement || target instanceof SVGElement)) return;
    if (target.dataset.tool) {
      chosen = Number(target.dataset.tool);
      showChooser();
    } else if (target.dataset.column && root.querySelector('[data-tools]')?.contains(target)) {
      // The cells of an outdated picture point at the wrong characters, so then a click only redraws it.
      if (typedSinceDrawn || editCell(form, target, chosen)) form.requestSubmit();
    }
  });

  new MutationObserver(showChooser).observe(root, { childList: true, subtree: true });
  showChooser();
}

function toolsOf(element: Element): Tool[] {
  return JSON.parse(element.closest<SVGElement>('[data-tools]')?.dataset.tools ?? '[]');
}

function createChooser(tools: Tool[]): HTMLElement {
  const title = 'Click a cell to put';
  const chooser = Object.assign(document.createElement('div'), {
    className: 'cell-tools',
    role: 'group',
    ariaLabel: title,
  });
  chooser.append(Object.assign(document.createElement('span'), { textContent: title }));
  for (const [index, { label }] of tools.entries()) {
    const button = Object.assign(document.createElement('button'), { type: 'button', className: 'quiet' });
    button.dataset.tool = String(index);
    button.textContent = label;
    chooser.append(button);
  }
  return chooser;
}

/** Whether the text changed. */
function editCell(form: HTMLFormElement, cell: HTMLElement | SVGElement, chosen: number): boolean {
  const field = form.elements.namedItem('case');
  const tools = toolsOf(cell);
  const tool = tools[chosen];
  if (!(field instanceof HTMLTextAreaElement) || !tool) return false;

  const text = field.value;
  const line = Number(cell.closest<SVGElement>('[data-line]')?.dataset.line);
  const lineStart = text.split('\n', line - 1).reduce((length, above) => length + above.length + 1, 0);
  const at = lineStart + Number(cell.dataset.column) - 1;
  const old = text.charAt(at);
  const isUnique = tools.some((other) => 'move' in other && other.move === old);

  if ('move' in tool) {
    // Landing on another unique character swaps the two, so neither is ever lost or doubled.
    const vacated = put(text, text.indexOf(tool.move), isUnique ? old : blankOf(tools));
    field.value = put(vacated, at, tool.move);
  } else if (!isUnique) {
    const next = (Math.max(tool.cycle.indexOf(old), 0) + 1) % tool.cycle.length;
    field.value = put(text, at, tool.cycle.charAt(next));
  }
  return field.value !== text;
}

/** An empty cell holds the first character of the cycle. */
function blankOf(tools: Tool[]): string {
  return tools.find((tool) => 'cycle' in tool)?.cycle.charAt(0) ?? '';
}

function put(text: string, at: number, character: string): string {
  return text.slice(0, at) + character + text.slice(at + 1);
}

function plain(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

/** Narrows a form's list of choices as one types, without leaving the page. What is ticked stays in sight. */
export function enhanceFilter(field: HTMLElement): void {
  const box = field.querySelector('input');
  const choices = field.parentElement?.querySelectorAll<HTMLElement>('[data-words]') ?? [];
  field.hidden = false;
  const ticked = [...choices].find((choice) => choice.querySelector('input')?.checked);
  const list = ticked?.parentElement;
  if (list) list.scrollTop = ticked.offsetTop - list.offsetTop;
  box?.addEventListener('keydown', (event) => {
    if (event.key === 'Enter') event.preventDefault();
  });
  box?.addEventListener('input', () => {
    const words = plain(box.value).split(/\s+/);
    for (const choice of choices) {
      const text = plain(choice.dataset.words ?? '');
      choice.hidden = !choice.querySelector('input')?.checked && !words.every((word) => text.includes(word));
    }
  });
}

/** Sending one of a page's forms loads the page anew. This carries over what was typed into the boxes of the others. */
export function keepDraft(box: HTMLTextAreaElement): void {
  const key = `draft ${box.form?.action}`;
  const draft = sessionStorage.getItem(key);
  sessionStorage.removeItem(key);
  if (draft !== null) {
    box.value = draft;
    box.closest('details')?.toggleAttribute('open', true);
  }
  addEventListener('submit', ({ target }) => {
    if (target !== box.form && box.value !== box.defaultValue) sessionStorage.setItem(key, box.value);
  });
}

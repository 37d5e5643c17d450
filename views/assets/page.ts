export function parsePage(html: string): Document {
  return new DOMParser().parseFromString(html, 'text/html');
}

/** Shows in the form why it was refused, taken from the page that the server answered with. */
export function showRefusal(form: HTMLFormElement, answer: Document | undefined): void {
  const refusal =
    answer?.getElementById('refusal') ??
    Object.assign(document.createElement('p'), {
      id: 'refusal',
      className: 'notice bad',
      role: 'alert',
      textContent:
        'No answer came from the judge. Check your connection, choose again any file that has changed since you chose it, and send the form again.',
    });
  clearRefusal(form);
  const field = form.querySelector<HTMLElement>(`#${answer?.querySelector('[aria-invalid]')?.id ?? 'no-field'}`);
  field?.setAttribute('aria-invalid', 'true');
  if (field) field.parentElement?.append(refusal);
  else form.prepend(refusal);
  field?.focus({ preventScroll: true });
  refusal.scrollIntoView({ block: 'nearest' });
}

export function clearRefusal(form: HTMLFormElement): void {
  for (const old of document.querySelectorAll('#refusal, .error')) old.remove();
  for (const field of form.querySelectorAll('[aria-invalid]')) field.removeAttribute('aria-invalid');
}

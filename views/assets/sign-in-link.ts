/** A sign-in link has its secret after the "#", which browsers never send. This sends it in a form. */
export function sendSignInLink(form: HTMLFormElement): void {
  const field = form.querySelector<HTMLInputElement>('[name=link]');
  addEventListener('hashchange', () => location.reload());
  if (!field || !location.hash) return;
  field.value = location.hash.slice(1);
  // The Back button must not lead to a page that sends itself again.
  history.replaceState(null, '', location.pathname);
  form.submit();
}

/** A sign-in link has its secret after the "#", which browsers never send. This sends it in a form. */
export function sendSignInLink(form: HTMLFormElement): void {
  const field = form.querySelector<HTMLInputElement>('[name=link]');
  function send(): void {
    const secret = location.hash.slice(1);
    // "Skip to the content" puts the name of an element there.
    if (!field || !secret || document.getElementById(secret)) return;
    field.value = secret;
    // The Back button must not lead to a page that sends itself again.
    history.replaceState(null, '', location.pathname);
    form.submit();
  }
  addEventListener('hashchange', send);
  send();
}

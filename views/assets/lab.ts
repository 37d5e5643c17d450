import { enhanceCaseEditor } from './case-editor.js';
import { clearRefusal, parsePage, showRefusal } from './page.js';

/** Clicks on cells come faster than the lab's rate limit allows, so a run of them is sent as one. */
const CLICK_PAUSE_MS = 350;

export function enhanceLab(form: HTMLFormElement, enhance: (root: ParentNode) => void): void {
  enhanceCaseEditor(form);
  let latest = 0;

  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    const { submitter } = event;
    const turn = ++latest;
    if (!submitter) await new Promise((resolve) => setTimeout(resolve, CLICK_PAUSE_MS));
    if (turn !== latest) return;
    const body = new URLSearchParams([...new FormData(form, submitter)].map(([name, value]) => [name, String(value)]));
    const response = await fetch(form.action, { method: 'POST', body }).catch(() => undefined);
    const page = response && parsePage(await response.text());
    const fresh = page?.querySelector('[data-lab]');
    if (turn !== latest) return;
    if (!response?.ok || !fresh) return showRefusal(form, page);
    clearRefusal(form);
    form.replaceChildren(...fresh.childNodes);
    enhance(form);
    if (submitter) document.getElementById(submitter.id)?.focus();
  });
}

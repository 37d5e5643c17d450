// Sends the lab's forms without leaving the page, and keeps the address in step with the case that is shown.
import { enhanceCaseEditor } from './case-editor.js';
import { clearRefusal, parsePage, showRefusal } from './page.js';

type Field = HTMLInputElement | HTMLTextAreaElement;

export function enhanceLab(lab: HTMLElement, enhance: (root: ParentNode) => void): void {
  const caseForm = lab.querySelector('form') as HTMLFormElement;
  const fields = [...caseForm.querySelectorAll<Field>('input[id], textarea')];
  let latest = 0;
  enhanceCaseEditor(lab, caseForm);

  /** Gives the address of the case that is now shown, or undefined if it was refused or overtaken by another. */
  async function show(form: HTMLFormElement, request: Promise<Response>): Promise<string | undefined> {
    const turn = ++latest;
    const sent = fields.map(({ value }) => value);
    const response = await request.catch(() => undefined);
    const page = response && parsePage(await response.text());
    if (turn !== latest) return undefined;

    for (const region of lab.querySelectorAll('[data-result]')) {
      region.replaceChildren(...(page?.getElementById(region.id)?.childNodes ?? []));
      enhance(region);
    }
    if (!response?.ok || !page?.querySelector('[data-lab]')) {
      showRefusal(form, page);
      return undefined;
    }
    for (const each of lab.querySelectorAll('form')) clearRefusal(each);
    for (const [index, field] of fields.entries()) {
      // What was typed while the answer was on its way stays.
      if (field.value === sent[index]) field.value = (page.getElementById(field.id) as Field).value;
    }
    return response.url;
  }

  lab.addEventListener('submit', async (event) => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    const request = form === caseForm ? fetch(form.action, { method: 'POST', body }) : fetch(`${form.action}?${body}`);
    const address = await show(form, request);
    if (address && address !== location.href) history.pushState(null, '', address);
  });
  addEventListener('popstate', () => void show(caseForm, fetch(location.href)));
}

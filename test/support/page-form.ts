// A form on a page, as a browser would send it.
import type { Answer } from './client.js';
import { unescaped } from './page-text.js';

/** What a user types, ticks or chooses, by the field's name. */
export type Typed = Record<string, string | number | (string | number)[] | File>;

export interface FilledForm {
  action: string;
  body: FormData | URLSearchParams;
}

function attribute(tag: string, name: string): string | undefined {
  const value = new RegExp(`\\s${name}="([^"]*)"`).exec(tag.slice(0, tag.indexOf('>')))?.[1];
  return value && unescaped(value);
}

/** Undefined for a control that sends nothing. */
function valueIn(control: string): string | undefined {
  if (control.startsWith('<textarea')) return unescaped(/>\n?(.*)<\/textarea>/s.exec(control)![1]!);
  if (control.startsWith('<select'))
    return attribute((/<option[^>]* selected>/.exec(control) ?? /<option[^>]*>/.exec(control))?.[0] ?? '>', 'value');
  const type = attribute(control, 'type');
  if (type === 'file' || (/^(checkbox|radio)$/.test(type ?? '') && !/\schecked\b/.test(control))) return undefined;
  return attribute(control, 'value') ?? '';
}

/** The first form with an enabled button whose label starts so, sent by that button. `path` is the page's address. */
export function fillForm(page: Answer, path: string, label: string, typed: Typed = {}): FilledForm {
  for (const form of page.text.match(/<form [^>]*method="post".*?<\/form>/gs) ?? []) {
    const buttons = form.match(/<button(?![^>]* disabled).*?<\/button>/gs) ?? [];
    const button = buttons.find((html) =>
      html
        .replace(/<[^>]*>/g, '')
        .trim()
        .startsWith(label),
    );
    if (!button) continue;
    const body = attribute(form, 'enctype') ? new FormData() : new URLSearchParams();
    const controls = form.match(/<input[^>]*>|<textarea.*?<\/textarea>|<select.*?<\/select>/gs) ?? [];
    for (const control of [...controls, button]) {
      const [name, value] = [attribute(control, 'name'), valueIn(control)];
      if (name && value !== undefined && !(name in typed)) body.append(name, value);
    }
    for (const [name, values] of Object.entries(typed))
      for (const value of [values].flat()) body.append(name, value as string);
    return { action: attribute(button, 'formaction') ?? attribute(form, 'action') ?? path, body };
  }
  throw new Error(`${path} (status ${page.status}) has no form with the button "${label}".`);
}

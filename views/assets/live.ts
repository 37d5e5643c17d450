// Keeps parts of a page up to date. Each child of a `data-live` element is found by its id at that address.
import { parsePage } from './page.js';

const REFRESH_MS = 10_000;
const FOCUSABLE = 'a, button, summary, [tabindex]';

/** The HTML that each child was last given, before any script added to it. */
const served = new WeakMap<Element, string>();

/** Puts the new content in place, and leaves the reader where they were. */
function replaceContent(child: Element, fresh: Element): void {
  const focusable = (): HTMLElement[] => [...child.querySelectorAll<HTMLElement>(FOCUSABLE)];
  const focused = document.activeElement as HTMLElement;
  const position = focusable().indexOf(focused);
  const scrolled = child.querySelector('.scroll')?.scrollLeft;
  const unfolded = child.querySelector('details')?.open;
  child.replaceChildren(...fresh.childNodes);
  if (unfolded) child.querySelector('details')?.toggleAttribute('open', true);
  child.querySelector('.scroll')?.scrollTo({ left: scrolled });
  if (position < 0) return;
  const href = focused.getAttribute('href');
  const sameLink = focusable().find((element) => href && element.getAttribute('href') === href);
  (sameLink ?? focusable()[position])?.focus({ preventScroll: true });
}

/** Gives the id of the notice that says why it failed, if it did. */
async function refreshRegion(region: HTMLElement): Promise<string | undefined> {
  try {
    const response = await fetch(region.dataset.live ?? '', { signal: AbortSignal.timeout(REFRESH_MS) });
    // Only a page that was served to a user has this notice.
    const wasLoggedIn = document.getElementById('live-logged-out');
    if (wasLoggedIn && response.headers.has('Outjudge-Visitor')) return 'live-logged-out';
    if (response.status >= 500) return 'live-unreachable';
    if (!response.ok || response.redirected) return 'live-gone';
    const page = parsePage(await response.text());
    for (const child of region.children) {
      const fresh = page.getElementById(child.id);
      if (!fresh || fresh.innerHTML === served.get(child)) continue;
      served.set(child, fresh.innerHTML);
      replaceContent(child, fresh);
    }
    return undefined;
  } catch {
    return 'live-unreachable';
  }
}

/** Gives the function that refreshes now. */
export function keepLive(onRefresh: () => void): () => Promise<void> {
  const regions = [...document.querySelectorAll<HTMLElement>('[data-live]')];
  for (const child of regions.flatMap((region) => [...region.children])) served.set(child, child.innerHTML);

  async function refresh(): Promise<void> {
    // A hidden tab fetches only what its title can tell of.
    const due = regions.filter((region) => !document.hidden || region.querySelector('[data-watched]'));
    if (due.length === 0) return;
    const fault = (await Promise.all(due.map((region) => refreshRegion(region).finally(onRefresh)))).find(Boolean);
    for (const notice of document.querySelectorAll<HTMLElement>('#live-faults > *'))
      notice.hidden = notice.id !== fault;
    // A deadline may have moved meanwhile, so a page that is out of touch shows no countdown.
    for (const timer of document.querySelectorAll<HTMLElement>('[role=timer]')) timer.hidden = Boolean(fault);
  }

  setInterval(refresh, REFRESH_MS);
  document.addEventListener('visibilitychange', refresh);
  addEventListener('online', refresh);
  return refresh;
}

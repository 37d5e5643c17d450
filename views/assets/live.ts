import { parsePage } from './page.js';

const REFRESH_MS = 10_000;

/** Keeps the region's children, found by id, equal to those at its `data-live` address. Gives the function that refreshes now. */
export function keepLive(region: HTMLElement, onRefresh: () => void): () => Promise<void> {
  const served = new Map([...region.children].map((child) => [child.id, child.innerHTML]));

  async function refresh(): Promise<void> {
    // While the server restarts, the page stays as it is.
    const response = document.hidden ? undefined : await fetch(region.dataset.live ?? '').catch(() => undefined);
    if (!response?.ok) return;
    const page = parsePage(await response.text());
    for (const child of region.children) {
      const fresh = page.getElementById(child.id);
      if (!fresh || fresh.innerHTML === served.get(child.id)) continue;
      served.set(child.id, fresh.innerHTML);
      const scrolled = child.querySelector('.scroll')?.scrollLeft;
      child.replaceChildren(...fresh.childNodes);
      child.querySelector('.scroll')?.scrollTo({ left: scrolled });
    }
    onRefresh();
  }

  setInterval(refresh, REFRESH_MS);
  document.addEventListener('visibilitychange', refresh);
  return refresh;
}

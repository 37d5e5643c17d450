// The server sends the time that is left, so a wrong clock on the user's computer makes no difference.
const deadlines = new WeakMap<Element, number>();

function spell(seconds: number): string {
  const days = Math.floor(seconds / 86_400);
  return `in ${days > 0 ? `${days} d ` : ''}${new Date(seconds * 1000).toISOString().slice(11, 19)}`;
}

/** Gives the function that updates them now. */
export function runCountdowns(onZero: () => void): () => void {
  function tick(): void {
    for (const element of document.querySelectorAll<HTMLElement>('[data-countdown]')) {
      const deadline = deadlines.get(element) ?? performance.now() + Number(element.dataset.countdown);
      deadlines.set(element, deadline);
      const left = Math.max(0, deadline - performance.now());
      element.textContent = spell(Math.floor(left / 1000));
      if (left > 0) continue;
      element.removeAttribute('data-countdown');
      onZero();
    }
  }
  tick();
  setInterval(tick, 200);
  return tick;
}

/** Puts in the element a box that ticks, or clears, every box with the name in its `data-tick-all`. */
export function addTickAll(holder: HTMLElement): void {
  const all = Object.assign(document.createElement('input'), { type: 'checkbox', ariaLabel: 'Tick all' });
  all.addEventListener('change', () => {
    for (const box of document.querySelectorAll<HTMLInputElement>(`[type=checkbox][name=${holder.dataset.tickAll}]`))
      box.checked = all.checked;
  });
  holder.append(all);
}

// Turns the projector's pages, and reveals rows without leaving the page.
import { runCountdowns } from './countdown.js';
import { keepLive } from './live.js';

/** The rows may be revealed from another computer, and the room is waiting. */
const REVEALING_REFRESH_MS = 1000;

/** Each refresh brings the next page. */
function aimAtNextPage(): void {
  const page = document.querySelector('table')?.dataset.nextPage ?? 1;
  document.querySelector('main')?.setAttribute('data-live', `?page=${page}`);
}

const refresh = keepLive(() => {
  aimAtNextPage();
  showCountdowns();
});
const showCountdowns = runCountdowns(refresh);
aimAtNextPage();
setInterval(() => document.querySelector('[data-revealing]') && refresh(), REVEALING_REFRESH_MS);

// The second click of a double click would land on the next step's button.
document.addEventListener('click', (event) => {
  if (event.detail > 1) event.preventDefault();
});
document.addEventListener('submit', async (event) => {
  event.preventDefault();
  const form = event.target as HTMLFormElement;
  const body = new URLSearchParams({ revealed: form.revealed.value });
  // A failure shows in the refresh that follows.
  await fetch(form.action, { method: 'POST', body, redirect: 'manual' }).catch(() => undefined);
  document.querySelector('main')?.setAttribute('data-live', '?page=1');
  await refresh();
});

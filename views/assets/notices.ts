// Brings a round's new announcements and answers to where the reader is looking, and counts them in the tab's title.
const pageTitle = document.title;

function storedKeys(reader: string): string[] | undefined {
  return localStorage.getItem(`read ${reader}`)?.split(' ');
}

function storeKeys(reader: string, keys: string[]): void {
  localStorage.setItem(`read ${reader}`, keys.join(' '));
}

function keyOf(notice: HTMLElement): string {
  return notice.dataset.notice ?? '';
}

function popUp(reader: string, unread: HTMLElement[]): HTMLElement {
  const box = Object.assign(document.createElement('div'), { id: 'unread', role: 'alert', tabIndex: 0 });
  const button = Object.assign(document.createElement('button'), { textContent: 'Mark as read' });
  button.addEventListener('click', () => {
    storeKeys(reader, [...(storedKeys(reader) ?? []), ...unread.map(keyOf)]);
    showNotices();
  });
  box.append(...unread.map((notice) => notice.cloneNode(true)), button);
  return box;
}

/** What was read is kept in the browser, so that it holds for the reader's other tabs and for their next page. */
function unreadBy(reader: string): HTMLElement[] {
  const notices = [...document.querySelectorAll<HTMLElement>('#announcements [data-notice]')];
  // What was there before a first visit is no news.
  if (!storedKeys(reader)) storeKeys(reader, notices.map(keyOf));
  const read = new Set(storedKeys(reader));
  return notices.filter((notice) => !read.has(keyOf(notice)));
}

export function showNotices(): void {
  const reader = document.getElementById('announcements')?.dataset.reader;
  const unread = reader ? unreadBy(reader) : [];
  const count = unread.length || document.querySelector<HTMLElement>('[data-to-answer]')?.dataset.toAnswer;
  document.title = count ? `(${count}) ${unread.length > 0 ? 'New message' : 'To answer'} · ${pageTitle}` : pageTitle;

  const shown = [...document.querySelectorAll<HTMLElement>('#unread [data-notice]')];
  if (shown.map(keyOf).join() === unread.map(keyOf).join()) return;
  document.getElementById('unread')?.remove();
  if (reader && unread.length > 0) document.querySelector('main')?.prepend(popUp(reader, unread));
}

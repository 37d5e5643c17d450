import { parsePage, showRefusal } from './page.js';

/** The whole page takes the drop: a file let go just beside the form would otherwise replace the page. */
function acceptDrops(form: HTMLFormElement): void {
  const first = form.querySelector<HTMLInputElement>('[type=file]');
  if (!first) return;
  document.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    form.classList.add('dragging');
  });
  document.addEventListener('dragleave', () => form.classList.remove('dragging'));
  document.addEventListener('drop', (event) => {
    form.classList.remove('dragging');
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    const field = event.target instanceof HTMLInputElement && event.target.type === 'file' ? event.target : first;
    field.files = event.dataTransfer.files;
    field.focus();
  });
  first.labels?.[0]?.append(Object.assign(document.createElement('small'), { textContent: ' – choose, or drop here' }));
}

/** Sends the form with a progress bar. A refusal is shown in place, so the chosen files stay chosen. */
export function enhanceUpload(form: HTMLFormElement): void {
  acceptDrops(form);
  const progress = Object.assign(document.createElement('progress'), { hidden: true, ariaLabel: 'Upload' });
  form.append(progress);
  // The bar stays, and blocks a second click, until the next page is there. The Back button may bring this one back.
  addEventListener('pageshow', () => {
    progress.hidden = true;
  });

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (!progress.hidden) return;
    progress.hidden = false;
    progress.value = 0;
    const request = new XMLHttpRequest();
    request.upload.addEventListener('progress', ({ loaded, total }) => {
      // Once all is sent, the bar shows that the judge is at work.
      if (loaded < total) progress.value = loaded / total;
      else progress.removeAttribute('value');
    });
    request.addEventListener('loadend', () => {
      const answer = request.status === 0 ? undefined : parsePage(request.responseText);
      if (!answer || request.status >= 400) {
        progress.hidden = true;
        showRefusal(form, answer);
      } else if (request.status === 201) document.body.replaceWith(answer.body);
      else location.assign(request.responseURL);
    });
    request.open('POST', form.action);
    request.send(new FormData(form, event.submitter));
  });
}

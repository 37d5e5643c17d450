// Every page works without this. It adds copy buttons, replays, drag and drop, countdowns and live refresh.
import { addCopyButtons } from './copy.js';
import { runCountdowns } from './countdown.js';
import { keepDraft } from './drafts.js';
import { enhanceFilter } from './filter.js';
import { enhanceLab } from './lab.js';
import { keepLive } from './live.js';
import { showNotices } from './notices.js';
import { enhanceReplays } from './replay.js';
import { sendSignInLink } from './sign-in-link.js';
import { addTickAll } from './tick-all.js';
import { enhanceUpload } from './upload.js';

function enhance(root: ParentNode): void {
  addCopyButtons(root);
  enhanceReplays(root);
}

enhance(document);
const refresh = keepLive(() => {
  showCountdowns();
  showNotices();
});
const showCountdowns = runCountdowns(refresh);
showNotices();
addEventListener('storage', showNotices);
// The Back button may bring this page back as it was. Sending one of its forms from there is a new act, and no repeat.
addEventListener('pageshow', ({ persisted }) => {
  if (persisted) for (const nonce of document.querySelectorAll<HTMLInputElement>('[name=nonce]')) nonce.value += '+';
});
for (const form of document.querySelectorAll<HTMLFormElement>('[data-upload]')) enhanceUpload(form);
for (const lab of document.querySelectorAll<HTMLElement>('[data-lab]')) enhanceLab(lab, enhance);
for (const field of document.querySelectorAll<HTMLElement>('[data-filter]')) enhanceFilter(field);
for (const box of document.querySelectorAll<HTMLTextAreaElement>('[data-keeps-draft]')) keepDraft(box);
for (const holder of document.querySelectorAll<HTMLElement>('[data-tick-all]')) addTickAll(holder);
for (const form of document.querySelectorAll<HTMLFormElement>('[data-sign-in-link]')) sendSignInLink(form);

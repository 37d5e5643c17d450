// Every page works without this. It adds copy buttons, replays, drag and drop, countdowns and live refresh.
import { addCopyButtons } from './copy.js';
import { runCountdowns } from './countdown.js';
import { enhanceLab } from './lab.js';
import { keepLive } from './live.js';
import { enhanceReplays } from './replay.js';
import { enhanceUpload } from './upload.js';

function enhance(root: ParentNode): void {
  addCopyButtons(root);
  enhanceReplays(root);
}

enhance(document);
const refreshers = [...document.querySelectorAll<HTMLElement>('[data-live]')].map((region) =>
  keepLive(region, () => showCountdowns()),
);
const showCountdowns = runCountdowns(() => {
  for (const refresh of refreshers) void refresh();
});
for (const form of document.querySelectorAll<HTMLFormElement>('[data-upload]')) enhanceUpload(form);
for (const form of document.querySelectorAll<HTMLFormElement>('[data-lab]')) enhanceLab(form, enhance);

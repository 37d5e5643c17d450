// A picture's parts carry `data-step`, the index of the step at which they appear. The server sends the last step.

const SLOWEST_STEP_MS = 800;
const FASTEST_STEP_MS = 200;
/** A long replay hurries to end within about this time. */
const REPLAY_MS = 20_000;
const KEY_MOVES: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** Brings the controls of every picture with steps to life. Nothing moves until the user asks. */
export function enhanceReplays(root: ParentNode): void {
  for (const controls of root.querySelectorAll<HTMLElement>('.replay[hidden]')) {
    const figure = controls.closest<HTMLElement>('[data-steps]');
    if (figure) enhanceReplay(figure, controls);
  }
}

function enhanceReplay(figure: HTMLElement, controls: HTMLElement): void {
  const slider = controls.querySelector('input');
  const caption = controls.querySelector('.replay-caption');
  const playButton = controls.querySelector('[data-replay="play"]');
  if (!slider || !caption || !playButton) return;

  const steps: string[] = JSON.parse(figure.dataset.steps ?? '');
  const last = steps.length - 1;
  let step = last;
  let timer: number | undefined;

  const show = (wanted: number): void => {
    step = Math.max(0, Math.min(wanted, last));
    slider.valueAsNumber = step;
    slider.ariaValueText = steps[step] ?? '';
    caption.textContent = steps[step] ?? '';
    revealStep(figure, step);
  };
  const pause = (): void => {
    clearInterval(timer);
    timer = undefined;
    playButton.textContent = 'Play';
  };
  const advance = (): void => {
    show(step + 1);
    if (step === last) pause();
  };
  const play = (): void => {
    if (step === last) show(0);
    timer = setInterval(advance, Math.max(FASTEST_STEP_MS, Math.min(REPLAY_MS / steps.length, SLOWEST_STEP_MS)));
    playButton.textContent = 'Pause';
  };
  const goTo = (wanted: number): void => {
    pause();
    show(wanted);
  };

  playButton.addEventListener('click', () => (timer === undefined ? play() : pause()));
  controls.querySelector('[data-replay="back"]')?.addEventListener('click', () => goTo(step - 1));
  controls.querySelector('[data-replay="forward"]')?.addEventListener('click', () => goTo(step + 1));
  slider.addEventListener('input', () => goTo(slider.valueAsNumber));
  controls.addEventListener('keydown', (event) => {
    const move = KEY_MOVES[event.key];
    if (move === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    goTo(step + move);
  });

  slider.max = String(last);
  show(last);
  controls.hidden = false;
}

function revealStep(figure: HTMLElement, step: number): void {
  for (const part of figure.querySelectorAll<SVGElement>('[data-step]')) {
    part.classList.toggle('future', Number(part.dataset.step) > step);
    part.classList.toggle('current', Number(part.dataset.step) === step);
  }

  // On a narrow screen a large picture scrolls sideways, and the frame follows the step.
  const frame = figure.querySelector('.picture-frame');
  const part = [...figure.querySelectorAll('.current')].at(-1)?.getBoundingClientRect();
  if (!frame || !part?.width) return;
  const view = frame.getBoundingClientRect();
  if (part.left < view.left || part.right > view.right) {
    frame.scrollLeft += (part.left + part.right - view.left - view.right) / 2;
  }
}

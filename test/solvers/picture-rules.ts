import { expect } from 'vitest';

export const descriptionOf = ({ svg }) => /aria-label="([^"]*)"/.exec(svg)![1]!;

/** The texts that appear during a replay, each as `step:text`. */
export function labelsOf({ svg }) {
  const parts = svg.matchAll(/<g data-step="(\d+)"[^>]*>(.*?)<\/g>/g);
  return [...parts].flatMap(([, step, part]) =>
    [...part.matchAll(/>([^<]+)<\/text>/g)].map((text) => `${step}:${text[1]}`),
  );
}

/** What the pages and the replay rely on in every picture. */
export function expectSound({ svg, steps }) {
  expect(svg).toMatch(/^<svg [^>]*role="img" aria-label="[^"]+" viewBox="[-\d. ]+" width="\d+".*<\/svg>$/);
  expect(svg).not.toMatch(/ style=| id=|<(?!\/?(?:svg|g|path|rect|text)\b)/);
  expect(svg + steps.join()).not.toMatch(/NaN|undefined/);
  for (const [, step] of svg.matchAll(/data-step="(\d+)"/g)) expect(Number(step)).toBeLessThan(steps.length);
}

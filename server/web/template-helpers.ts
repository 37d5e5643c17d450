// What templates can call.
import Handlebars from 'handlebars';
import type { Verdict } from '../judging/judgement.js';
import { VERDICT_LABELS } from '../judging/receipt.js';
import { formatTime } from '../rounds/time.js';

const { SafeString, escapeExpression } = Handlebars;

const NUMBER = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });
/** Rounded down, so that nothing short of a full score reads as 1. */
const SCORE = new Intl.NumberFormat('en', { maximumFractionDigits: 6, roundingMode: 'floor' });

/** A form may have thousands of boxes with one name, so each list of values is made into a set once. */
const setOfList = new WeakMap<unknown[], Set<string>>();

function isChosen(options: Handlebars.HelperOptions, name: string, value: unknown): boolean {
  const values = options.data.root.values[name];
  if (!Array.isArray(values)) return String(values) === String(value);
  return setOfList.getOrInsertComputed(values, () => new Set(values.map(String))).has(String(value));
}

export const HELPERS: Handlebars.HelperDeclareSpec = {
  eq: (first, second) => first === second,
  either: (first, second) => first || second,
  not: (value) => !value,
  next: (index) => index + 1,
  join: (...parts) => parts.slice(0, -1).join(''),
  encode: (text) => encodeURIComponent(text),
  refillable: (type) => type !== 'password' && type !== 'file',
  tabLink(this: { tab?: string }, url, label, tab) {
    return new SafeString(
      `<a href="${escapeExpression(url)}"${tab === this.tab ? ' aria-current="page"' : ''}>${escapeExpression(label)}</a>`,
    );
  },
  json: (value) => JSON.stringify(value),
  time: (at, zone) => formatTime(at, typeof zone === 'string' ? zone : undefined),
  count: (number, noun) => `${NUMBER.format(number)} ${noun}${number === 1 ? '' : 's'}`,
  rounded: (points) => Math.round(points * 100) / 100,
  partScore: (verdict: Verdict, score) => (verdict === 'accepted' && score < 1 ? `score ${SCORE.format(score)}` : ''),
  verdict: (verdict: Verdict) => new SafeString(`<span class="verdict ${verdict}">${VERDICT_LABELS[verdict]}</span>`),
  chosen: (name, value, options) => isChosen(options, name, value),
  option: (name, value, label, options) =>
    new SafeString(
      `<option value="${escapeExpression(value)}"${isChosen(options, name, value) ? ' selected' : ''}>${escapeExpression(label)}</option>`,
    ),
};

import type { Request } from 'express';
import type { Problem } from '../problems/problems.js';
import { optionalText, parse } from './fields.js';
import { numberedPager, PAGE_QUERY, type Pager } from './request.js';

/** A longer list has a search box and pages. */
export const PROBLEMS_AT_ONCE = 12;

const QUERY = PAGE_QUERY.extend({ q: optionalText('The search', 200) });

/** For the partials `problem-search` and `pager`. */
export interface ProblemSearch {
  words: string;
  found: number;
  pager: Pager;
}

function plain(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

/** One page of the items whose title or short name has every word searched for, whatever its case and accents. */
export function searchProblems<Item extends { problem: Problem }>(
  req: Request,
  items: Item[],
): { shown: Item[]; search?: ProblemSearch } {
  const { q, page } = parse(QUERY, req.query);
  if (items.length <= PROBLEMS_AT_ONCE && !q) return { shown: items };
  const words = plain(q).split(/\s+/);
  const matches = ({ problem }: Item): boolean => {
    const text = plain(`${problem.title} ${problem.slug}`);
    return words.every((word) => text.includes(word));
  };
  const found = q ? items.filter(matches) : items;
  const end = page * PROBLEMS_AT_ONCE;
  return {
    shown: found.slice(end - PROBLEMS_AT_ONCE, end),
    search: { words: q, found: found.length, pager: numberedPager(req, page, end < found.length) },
  };
}

// A running Hydro to compare with. OUTJUDGE_HYDRO names a JSON file that says where it is, and what to ask of it.
import { readFileSync } from 'node:fs';
import type { Request } from 'autocannon';
import { rateOf } from './load.js';
import { anyOf } from './outputs.js';

export type HydroWork = 'home' | 'problem' | 'record list' | 'record' | 'ranking' | 'scoreboard' | 'submit';

interface Hydro {
  url: string;
  works: { title: HydroWork; status: number; requests: Request[] }[];
}

const file = process.env.OUTJUDGE_HYDRO;
const hydro: Hydro | undefined = file ? JSON.parse(readFileSync(file, 'utf8')) : undefined;

/** Gives what measures its requests a second, or undefined when there is no Hydro. */
export function hydroRate(title: HydroWork, seconds: number): (() => Promise<number>) | undefined {
  if (!hydro) return undefined;
  const { status, requests } = hydro.works.find((work) => work.title === title)!;
  return () => rateOf(hydro.url, { status, variety: 20, request: () => ({ ...anyOf(requests) }) }, seconds);
}

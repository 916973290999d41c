// How the lines of a plot are told apart: by colour, and also by mark, dashes and a name.
import type { SymbolName } from '@observablehq/plot';

export interface Inks {
  paper: string;
  text: string;
  muted: string;
  lines: readonly string[];
}

export interface Look {
  ink: string;
  symbol: SymbolName;
  dashes?: string;
}

export const LIGHT_LINES = [
  '#1f5fa8',
  '#c4510f',
  '#17805a',
  '#9a3fa0',
  '#8a6d00',
  '#0b87a3',
  '#c22f55',
  '#4d5560',
];
export const DARK_LINES = [
  '#86b8f0',
  '#f5a065',
  '#63d0a0',
  '#dba0e6',
  '#e3ca5c',
  '#5fd3e6',
  '#f58ca6',
  '#c3cad2',
];

// The three lists have lengths with no common factor, so no two of the first 280 looks are alike.
const SYMBOLS: SymbolName[] = ['circle', 'square', 'triangle', 'diamond', 'cross', 'star', 'wye'];
const DASHES = [undefined, '7 4', '1 4', '10 4 1 4', '3 4'];

export const lookOf = (arm: number, { lines }: Inks): Look => ({
  ink: lines[arm % lines.length] ?? 'currentColor',
  symbol: SYMBOLS[arm % SYMBOLS.length] ?? 'circle',
  dashes: DASHES[arm % DASHES.length],
});

/** Moves positions from 0 to `end` apart until there is `gap` between them. They keep their order. */
export function spread(wanted: readonly number[], gap: number, end: number): number[] {
  const sorted = wanted.map((at, index) => ({ at, index })).sort((a, b) => a.at - b.at);
  let limit = 0;
  for (const label of sorted) limit = (label.at = Math.max(label.at, limit)) + gap;
  limit = end;
  for (const label of sorted.toReversed()) limit = (label.at = Math.min(label.at, limit)) - gap;
  return sorted.sort((a, b) => a.index - b.index).map(({ at }) => at);
}

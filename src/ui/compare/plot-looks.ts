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

export const LINE_COLOURS = [
  { light: '#1f5fa8', dark: '#86b8f0' },
  { light: '#c4510f', dark: '#f5a065' },
  { light: '#17805a', dark: '#63d0a0' },
  { light: '#9a3fa0', dark: '#dba0e6' },
  { light: '#8a6d00', dark: '#e3ca5c' },
  { light: '#0b87a3', dark: '#5fd3e6' },
  { light: '#c22f55', dark: '#f58ca6' },
  { light: '#4d5560', dark: '#c3cad2' },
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

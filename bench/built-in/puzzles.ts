import { readFileSync } from 'node:fs';
import type { SearchRequest } from '../../src/settings.ts';
import { loadPuzzles } from '../puzzles.ts';

export type Puzzle = Pick<SearchRequest, 'task' | 'taskOptions'> & { problem: string };

export const HAND_RANKS = { test: '901-1000', tuning: '801-900' };
export type Purpose = keyof typeof HAND_RANKS;

/** Four cards that make 24, from Tree of Thoughts' ranked table. */
export const rankedHands = (file: string, purpose: Purpose): Puzzle[] =>
  loadPuzzles(file, HAND_RANKS[purpose]).map((problem) => ({ task: 'game24', problem }));

/** Solvable puzzles whose hands the training script held out. */
export function fiveNumbers(purpose: Purpose): Puzzle[] {
  const lines = readFileSync(new URL('../data/five-numbers.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  return lines
    .map((line) => JSON.parse(line) as { set: string; numbers: string; target: number })
    .filter(({ set }) => set === (purpose === 'test' ? 'fresh' : 'tuning'))
    .map(({ numbers, target }) => ({ task: 'game24', problem: numbers, taskOptions: { count: 5, target } }));
}

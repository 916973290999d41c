import type { Log } from '../search/log.ts';

/** How many other answers the latest probe set beside the chosen one. The same text twice is no second opinion. */
export function agreementIn(log: Log): { agreeing: number; differing: number } {
  const { groups: [largest = [], ...others] = [], inputs = 0 } = log.probe ?? {};
  const distinct = (nodes: number[]): number => new Set(nodes.map((node) => log.node(node).answer)).size;
  return {
    agreeing: inputs > 0 ? Math.max(0, distinct(largest) - 1) : 0,
    differing: distinct(others.flat()),
  };
}

import { wilson } from '../src/compare/statistics.ts';
import { difference } from '../src/compare/summary.ts';
import type { Cell } from '../src/index.ts';
import { markdownTable, percent, points } from './table.ts';

/** The share of one arm's failures that another removes, net of the successes that it loses. */
export function failuresRemoved(cell: Cell, baseline: Cell): string {
  const { value, low, high } = difference(cell, baseline).lead;
  const failing = 1 - baseline.solved.value;
  if (failing === 0) return '';
  return percent({ value: value / failing, low: low / failing, high: Math.min(1, high / failing) });
}

export function taskReport(greedy: Cell, searches: readonly Cell[]): string {
  const header = [
    ...['Method', 'Solved', 'Lead in points', 'Failures removed'],
    ...['Right in the tree', 'Verified but wrong', 'Steps', 'Generated tokens'],
  ];
  const rows = [greedy, ...searches].map((cell) => {
    const { arm, solved, reached, verified, verifiedButWrong, cost } = cell;
    const gain =
      cell === greedy ? ['', ''] : [points(difference(cell, greedy).lead), failuresRemoved(cell, greedy)];
    const wrong =
      verified > 0
        ? `${verifiedButWrong} of ${verified}, ${percent(wilson(verifiedButWrong / verified, verified))}`
        : '';
    return [
      arm,
      percent(solved),
      ...gain,
      `${Math.round(reached * 100)}%`,
      wrong,
      cost.steps.toFixed(1),
      Math.round(cost.generatedTokens).toLocaleString('en'),
    ];
  });
  const [first, ...others] = searches;
  const leads = first
    ? others.map(
        (other) => `${first.arm} leads ${other.arm} by ${points(difference(first, other).lead)} points.`,
      )
    : [];
  return [markdownTable(header, rows), ...leads].join('\n');
}

// Whether a tree of 10,000 nodes pans and grows with 95% of frames taking at most twice an idle frame's time.
import { runCommand } from './flags.ts';
import type { measureFrames } from './frames-page.ts';
import { openInBrowser } from './in-browser.ts';
import { markdownTable } from './table.ts';

const NODES = 10_000;
const TARGET = { share: 0.95, ratio: 2 };
/** Browsers round a frame's time to 0.1 ms, so two idle frames of 16.67 ms may read as 33.4. */
const ROUNDING_MS = 0.1;

const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;

runCommand(async () => {
  const page = await openInBrowser('bench/frames-page.ts');
  try {
    const { idle, spells } = (await page.call('measureFrames')) as Awaited<ReturnType<typeof measureFrames>>;
    const idleMs = quantile(idle, 0.5);
    const rows = spells.map(({ name, nodes, frames, changed }) => {
      if (nodes < NODES) throw new Error(`${name}: the tree has only ${nodes} nodes.`);
      if (!changed) throw new Error(`${name}: the picture did not change.`);
      const within = frames.filter((ms) => ms <= TARGET.ratio * idleMs + ROUNDING_MS).length / frames.length;
      if (within < TARGET.share) process.exitCode = 1;
      return [
        name,
        String(nodes),
        String(frames.length),
        (quantile(frames, TARGET.share) / idleMs).toFixed(2),
        `${(within * 100).toFixed(1)}%`,
        within < TARGET.share ? 'missed' : 'met',
      ];
    });
    console.log(`An idle frame takes ${idleMs.toFixed(1)} ms.\n`);
    console.log(
      markdownTable(
        ['Tree', 'Nodes', 'Frames', '95th percentile ÷ idle', 'Within twice idle', 'Target'],
        rows,
      ),
    );
  } finally {
    await page.close();
  }
});

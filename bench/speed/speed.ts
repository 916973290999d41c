// The same searches through WebLLM's public API and the fast path, one technique more in each row.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import type { EngineReport, SpeedResult } from '../../src/index.ts';
import { estimateSeconds } from '../../src/speed/estimate.ts';
import type { Path } from '../../src/models/fast/paths.ts';
import type { PathTiming } from '../../src/speed/measure.ts';
import { positiveInteger } from '../flags.ts';
import { openInBrowser } from '../in-browser.ts';
import { markdownTable } from '../table.ts';
import { type Recording, RECORDING_FILE, WORKLOADS } from './workloads.ts';

const PATHS: Record<string, Path> = {
  'Public API': 'public',
  'Logits read on the GPU': { sharing: false, skipping: false, batching: false },
  '+ shared prefixes': { sharing: true, skipping: false, batching: false },
  '+ forced tokens skipped': { sharing: true, skipping: true, batching: false },
  '+ batching': { sharing: true, skipping: true, batching: true },
};

function rowsOf(workload: string, rounds: SpeedResult[]): string[][] {
  const timings = Object.keys(PATHS).map((_, path) => {
    const sorted = rounds.flatMap(({ paths }) => paths[path] ?? []).sort((a, b) => a.seconds - b.seconds);
    return sorted[Math.floor(sorted.length / 2)] as PathTiming;
  });
  const [plain] = timings as [PathTiming];
  return timings.map((timing) => [
    timing === plain ? workload : '',
    timing.name,
    (timing.computedPromptTokens / timing.distinctPromptTokens).toFixed(2),
    ...(['computedTokens', 'passes', 'seconds'] as const).map((unit) =>
      timing === plain
        ? plain[unit].toLocaleString('en', { maximumFractionDigits: 1 })
        : `÷ ${(plain[unit] / timing[unit]).toFixed(1)}`,
    ),
  ]);
}

export async function benchSpeed(): Promise<void> {
  const { values: flags } = parseArgs({
    options: {
      speed: { type: 'boolean' },
      gpu: { type: 'boolean' },
      folder: { type: 'string' },
      model: { type: 'string' },
      'cache-tokens': { type: 'string' },
      rounds: { type: 'string', default: '3' },
    },
  });
  const count = positiveInteger(flags.rounds, 'rounds');
  const cacheTokens =
    flags['cache-tokens'] === undefined ? undefined : positiveInteger(flags['cache-tokens'], 'cache-tokens');
  const recording = JSON.parse(readFileSync(RECORDING_FILE, 'utf8')) as Recording;
  const page = await openInBrowser('bench/speed/page.ts', { folder: flags.folder, realGpu: flags.gpu });
  try {
    const report = (await page.call('load', {
      ...(flags.model ? { model: flags.model } : page.source),
      cacheTokens,
    })) as EngineReport;
    const [rows, estimates] = [[] as string[][], [] as string[]];
    for (const [name, workload] of Object.entries(WORKLOADS)) {
      const rounds: SpeedResult[] = [];
      while (rounds.length < count) {
        console.error(`${name}, round ${rounds.length + 1}`);
        rounds.push(
          (await page.call('measure', workload, {
            paths: PATHS,
            replies: recording.replies[name],
          })) as SpeedResult,
        );
      }
      rows.push(...rowsOf(name, rounds));
      const [{ settings, paths }] = rounds as [SpeedResult];
      const estimate = report.path === 'fast' ? estimateSeconds(settings, report.fast) : NaN;
      estimates.push(`${(estimate / (paths.at(-1)?.seconds ?? NaN)).toFixed(1)} on ${name}`);
    }
    console.log(`Steered by recorded replies of ${recording.model}. The median of ${count} rounds.\n`);
    console.log(
      markdownTable(
        [
          'Workload',
          'Path',
          'Prompt tokens computed, over distinct',
          'All tokens computed',
          'Passes',
          'Seconds',
        ],
        rows,
      ),
    );
    console.log(`\nThe estimate over the time taken: ${estimates.join('; ')}.`);
  } finally {
    await page.close();
  }
}

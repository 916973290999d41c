import type { EngineReport } from '../../models/fast/report.ts';
import type { LoadProgress } from '../../models/model.ts';
import type { RunSettings } from '../../runs/run.ts';
import { estimateSeconds } from '../../speed/estimate.ts';
import { wholeNumber } from '../words.ts';

export const PHASE_WORDS: Record<LoadProgress['phase'], string> = {
  starting: 'Getting the model ready',
  downloading: 'Downloading the model',
  reading: 'Moving the model to the GPU',
  compiling: 'Compiling for your GPU',
};

export function pathWords(report: EngineReport): string {
  return report.path === 'fast'
    ? 'On the fast path: its self-check passed.'
    : `On WebLLM’s public API, which is slower. ${report.reason}`;
}

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Number(seconds.toPrecision(1)))} s`;
  return seconds < 5400 ? `${wholeNumber(seconds / 60)} min` : `${wholeNumber(seconds / 3600)} h`;
}

/** Which path a loaded model takes and, from its measured speed, how long the search may run. */
export function forecast(settings: RunSettings, report: EngineReport): string {
  if (report.path !== 'fast') return pathWords(report);
  return `${pathWords(report)} The whole budget would take very roughly ${duration(estimateSeconds(settings, report.fast))}.`;
}

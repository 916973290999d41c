import { html, type TemplateResult } from 'lit';
import type { Models } from '../../workers/api/models.ts';
import type { RunView } from './state/run-view.ts';

const STAND_INS = { simulated: 'Simulated', blind: 'Blind' };

export function standInWords({ model, evaluator }: Models): string[] {
  return Object.entries(STAND_INS)
    .filter(([kind]) => kind === model.kind || kind === evaluator?.kind)
    .map(([kind, word]) => (kind === model.kind ? word : `${word} evaluator`));
}

/** Marks a result that no real model gave, in whole or in part. */
export const standInBadges = (models: Models): TemplateResult[] =>
  standInWords(models).map((word) => html`<span class="badge stand-in">${word}</span>`);

/** Everything that sets a run apart from one that a real model has just made by itself. */
export function runBadges({ head, recorded }: RunView): TemplateResult[] {
  const words = [...(recorded ? ['Recorded'] : []), ...(head.steered ? ['Steered'] : [])];
  return [
    ...standInBadges(head.settings),
    ...words.map((word) => html`<span class="badge stand-in">${word}</span>`),
  ];
}

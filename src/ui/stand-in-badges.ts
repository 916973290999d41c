import { html, type TemplateResult } from 'lit';
import type { Models } from '../../workers/api/models.ts';
import type { RunView } from './state/run-view.ts';

const STAND_INS = { simulated: 'Simulated', blind: 'Blind' };

/** Marks a result that no real model gave, in whole or in part. */
export function standInBadges({ model, evaluator }: Models): TemplateResult[] {
  return Object.entries(STAND_INS)
    .filter(([kind]) => kind === model.kind || kind === evaluator?.kind)
    .map(
      ([kind, word]) =>
        html`<span class="badge stand-in">${word}${kind === model.kind ? '' : ' evaluator'}</span>`,
    );
}

/** Everything that sets a run apart from one that a real model has just made by itself. */
export function runBadges({ head, recorded }: RunView): TemplateResult[] {
  const words = [...(recorded ? ['Recorded'] : []), ...(head.steered ? ['Steered'] : [])];
  return [
    ...standInBadges(head.settings),
    ...words.map((word) => html`<span class="badge stand-in">${word}</span>`),
  ];
}

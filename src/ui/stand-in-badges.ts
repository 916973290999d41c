import { html, type TemplateResult } from 'lit';
import type { Models } from '../../workers/api/models.ts';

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

import { html, type TemplateResult } from 'lit';
import type { Models } from '../../workers/api/models.ts';
import type { RunView } from './state/run-view.ts';

const STAND_INS = { simulated: 'Simulated', blind: 'Blind' };

const badge = (word: string): TemplateResult => html`<span class="badge stand-in">${word}</span>`;

export function standInWords({ model, evaluator }: Models): string[] {
  return Object.entries(STAND_INS)
    .filter(([kind]) => kind === model.kind || kind === evaluator?.kind)
    .map(([kind, word]) => (kind === model.kind ? word : `${word} evaluator`));
}

/** Marks a result that no real model gave, in whole or in part. */
export const standInBadges = (models: Models): TemplateResult[] => standInWords(models).map(badge);

/** Everything that sets a run apart from one that a real model has just made by itself. */
export const runLabels = ({ head, recorded, imported }: RunView): string[] =>
  [
    ...standInWords(head.settings),
    recorded && 'Recorded',
    imported && 'Imported',
    head.steered && 'Steered',
  ].filter((word) => typeof word === 'string');

export const runBadges = (view: RunView): TemplateResult[] => runLabels(view).map(badge);

import { html, type TemplateResult } from 'lit';
import { wordingOf } from '../../settings.ts';
import { TASKS } from '../../tasks/registry.ts';
import '../run/result-card.ts';
import type { ResultCard } from '../run/result-card.ts';
import type { RunView } from '../state/run-view.ts';
import '../tree/run-explorer.ts';

/** A run's result above its tree. */
export function runPane(
  view: RunView,
  { compact = false, remarks, writing }: Partial<Pick<ResultCard, 'compact' | 'remarks' | 'writing'>> = {},
): TemplateResult {
  const { task, taskOptions } = view.head.settings;
  const claim = TASKS[task] && wordingOf(TASKS[task], taskOptions).verified;
  return html`<bw-result-card
      ?compact=${compact}
      .view=${view}
      .claim=${claim}
      .remarks=${remarks}
      .writing=${writing}
    ></bw-result-card>
    <bw-run-explorer ?compact=${compact} .view=${view}></bw-run-explorer>`;
}

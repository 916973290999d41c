import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { wordingOf } from '../../settings.ts';
import { TASKS } from '../../tasks/registry.ts';
import '../code/test-offer.ts';
import { agreementNotice } from '../run/answer-views.ts';
import '../run/result-card.ts';
import { sharedStyles } from '../shared-styles.ts';
import { lacksTests } from '../state/test-suggestions.ts';
import '../steer/steering.ts';
import { StoreElement } from '../store-element.ts';
import '../tree/run-explorer.ts';
import { runControls } from './run-controls.ts';
import './welcome.ts';

@customElement('bw-solve-panel')
export class SolvePanel extends StoreElement {
  static override styles = sharedStyles;

  override render(): TemplateResult {
    const { store } = this;
    const { view } = store.runs;
    if (!view) return html`<bw-welcome></bw-welcome>`;
    const { task, taskOptions } = view.head.settings;
    const claim = TASKS[task] && wordingOf(TASKS[task], taskOptions).verified;
    const remarks = html`${agreementNotice(store.problemSets.agreementOf(view))}
    ${lacksTests(view) ? html`<bw-test-offer .about=${view}></bw-test-offer>` : nothing}`;
    return html`<div class="stack">
      <bw-result-card
        .view=${view}
        .claim=${claim}
        .controls=${runControls(store, view)}
        .remarks=${remarks}
      ></bw-result-card>
      <bw-run-explorer
        .view=${view}
        .nodeActions=${html`<bw-steering .view=${view}></bw-steering>`}
      ></bw-run-explorer>
    </div>`;
  }
}

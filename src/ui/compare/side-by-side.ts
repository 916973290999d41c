import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { smallButton } from '../buttons.ts';
import { FocusKeeper } from '../focus-keeper.ts';
import { referenceNotice } from '../run/reference-notice.ts';
import { withPairTicked } from '../state/form/compare-form.ts';
import type { RunView } from '../state/run-view.ts';
import { StoreElement } from '../store-element.ts';
import { budgetName, methodName, shortened } from '../words.ts';
import { howTheyDiffer } from './pair-words.ts';
import { runPane } from './run-pane.ts';

/** Two methods on one problem, with the same model, seed and budget. */
@customElement('bw-side-by-side')
export class SideBySide extends StoreElement {
  static override styles = css`
    .side > h3 {
      font-size: 1rem;
    }
    .panel.stack {
      gap: 6px;
    }
    @container (min-width: 700px) {
      .sides {
        grid-template: auto auto 1fr / repeat(2, minmax(0, 1fr));
      }
      .side {
        grid-row: span 3;
        grid-template-rows: subgrid;
      }
    }
  `;

  readonly focusKeeper = new FocusKeeper(this);

  override render(): TemplateResult {
    const { store } = this;
    const { pair } = store;
    const [first, second] = pair.views;
    const intro = 'Two methods get the same problem, model, seed and budget. Choose them, and press Compare.';
    const words =
      !first || !second
        ? intro
        : pair.running
          ? 'They take turns, so that each has the model to itself.'
          : howTheyDiffer(first.head, second.head);
    return html`<div class="stack">
      <section class="panel stack" aria-label="Comparison">
        <div class="row between">
          <h2 tabindex="-1">Side by side</h2>
          ${pair.running ? html`<button @click=${() => pair.stop()}>Stop both</button>` : nothing}
        </div>
        <p role="status">${words}</p>
        ${first ? this.renderSetup(first) : nothing}
        <div class="row between">
          <p class="muted">One problem proves little: another seed can turn the result round.</p>
          ${smallButton('Compare them on a set', () => store.setup.edit(withPairTicked(store.form)))}
        </div>
      </section>
      <div class="stack sides">${pair.views.map((view, side) => this.renderSide(view, side))}</div>
    </div>`;
  }

  private renderSetup({ head: { settings } }: RunView): TemplateResult {
    const { problem, budget, seed } = settings;
    return html`<p class="muted">${shortened(problem, 200)} · ${budgetName(budget)} each · seed ${seed}</p>`;
  }

  private renderSide(view: RunView, side: number): TemplateResult {
    const { store } = this;
    const remarks = html`${referenceNotice(view.referenceGrade)}`;
    const waiting = store.pair.running ? 'It starts when the first has ended.' : 'It did not start.';
    const hasStarted = view.log.nodes.length > 0 || view.head.status !== 'running';
    return html`<section class="side stack" aria-labelledby="side-${side}">
      <h3 id="side-${side}">${methodName(view.head.settings)}</h3>
      ${hasStarted ? runPane(view, { compact: true, remarks }) : html`<p class="panel muted">${waiting}</p>`}
    </section>`;
  }
}

import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { LoadProgress } from '../../models/webllm/engine.ts';
import '../compare/compare-panel.ts';
import { sharedStyles } from '../shared-styles.ts';
import '../speed/speed-panel.ts';
import { StoreElement } from '../store-element.ts';
import './node-inspector.ts';
import { LOOKS } from './node-look.ts';
import './result-card.ts';
import './tree-map.ts';
import './tree-outline.ts';
import './welcome.ts';

const PHASE_WORDS: Record<LoadProgress['phase'], string> = {
  starting: 'Getting the model ready',
  downloading: 'Downloading the model',
  reading: 'Moving the model to the GPU',
  compiling: 'Compiling for your GPU',
};

@customElement('bw-run-panel')
export class RunPanel extends StoreElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        container-type: inline-size;
      }
      .stack {
        gap: 14px;
      }
      bw-result-card,
      bw-compare-panel,
      bw-speed-panel,
      .loading {
        scroll-margin: 16px;
      }
      .views {
        display: grid;
        gap: 14px;
        grid-template-columns: minmax(0, 1fr) 300px;
      }
      .tree {
        gap: 8px;
      }
      .legend {
        gap: 2px 12px;
        font-size: 0.78rem;
      }
      @container (max-width: 860px) {
        .views {
          grid-template-columns: minmax(0, 1fr);
        }
      }
    `,
  ];

  private wasBusy = false;

  override render(): TemplateResult {
    const { view, mode } = this.store;
    const { activity } = this.store.jobs;
    if (activity.kind === 'loading') return this.renderLoading(activity.progress);
    if (mode === 'compare') return html`<bw-compare-panel></bw-compare-panel>`;
    if (mode === 'speed') return html`<bw-speed-panel></bw-speed-panel>`;
    return html`<div class="stack">
      ${view ? html`<bw-result-card></bw-result-card>` : html`<bw-welcome></bw-welcome>`}
      ${view?.log.nodes.length ? this.renderViews() : nothing}
    </div>`;
  }

  /** On a narrow or scrolled page, the run would otherwise start out of sight. */
  override updated(): void {
    const { busy } = this.store;
    if (this.store.jobs.activity.kind === 'suggesting') return;
    const panel = this.renderRoot.querySelector('bw-result-card, bw-compare-panel, bw-speed-panel, .loading');
    if (busy && !this.wasBusy) panel?.scrollIntoView({ block: 'nearest' });
    this.wasBusy = busy && panel !== null;
  }

  private renderViews(): TemplateResult {
    return html`
      <div class="views">
        <section class="panel stack tree" aria-labelledby="title">
          <div class="row between">
            <h2 id="title">Search tree</h2>
            <p class="row muted legend">
              ${Object.values(LOOKS).map(({ mark, word }) => html`<span>${mark} ${word}</span>`)}
            </p>
          </div>
          <bw-tree-map></bw-tree-map>
          <bw-tree-outline></bw-tree-outline>
        </section>
        <bw-node-inspector></bw-node-inspector>
      </div>
    `;
  }

  private renderLoading({ phase, fraction }: LoadProgress): TemplateResult {
    return html`
      <section class="panel stack loading" aria-labelledby="phase">
        <div class="row between">
          <h2 id="phase" aria-live="polite">${PHASE_WORDS[phase]}</h2>
          <button @click=${() => this.store.jobs.cancelLoading()}>Cancel</button>
        </div>
        <progress aria-labelledby="phase" value=${phase === 'starting' ? nothing : fraction}></progress>
        <p class="muted">
          ${phase === 'starting' ? '' : `${Math.floor(fraction * 100)}%. `}If you cancel, the parts already
          downloaded are kept.
        </p>
      </section>
    `;
  }
}

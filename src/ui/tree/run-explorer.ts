import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { sharedStyles } from '../shared-styles.ts';
import { ViewElement } from '../view-element.ts';
import './node-inspector.ts';
import { LOOKS } from './node-look.ts';
import './tree-map.ts';
import './tree-outline.ts';

/** A run's tree beside its selected node. */
@customElement('bw-run-explorer')
export class RunExplorer extends ViewElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        container-type: inline-size;
      }
      .views {
        display: grid;
        gap: 14px;
        grid-template-columns: minmax(0, 1fr) 300px;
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

  /** Shown under the selected node's heading. */
  @property({ attribute: false }) nodeActions?: TemplateResult;

  override render(): TemplateResult | typeof nothing {
    const { view } = this;
    if (view.log.nodes.length === 0) return nothing;
    return html`
      <div class="views">
        <section class="panel stack" aria-labelledby="title">
          <div class="row between">
            <h2 id="title">Search tree</h2>
            <p class="row muted legend">
              ${Object.values(LOOKS).map(({ mark, word }) => html`<span>${mark} ${word}</span>`)}
            </p>
          </div>
          <bw-tree-map .view=${view}></bw-tree-map>
          <bw-tree-outline .view=${view}></bw-tree-outline>
        </section>
        <bw-node-inspector .view=${view} .actions=${this.nodeActions}></bw-node-inspector>
      </div>
    `;
  }
}

import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { sharedStyles } from '../shared-styles.ts';
import { ViewElement } from '../view-element.ts';

@customElement('bw-steering')
export class Steering extends ViewElement {
  static override styles = sharedStyles;

  override render(): TemplateResult | typeof nothing {
    return this.view.head.status === 'running' ? html`<p class="muted">Pause to steer.</p>` : nothing;
  }
}
